/** One scenario under every combination of some settings. */
package oddsmith.experiments.sweep;
