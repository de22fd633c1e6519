/** The search behind {@code tune}: the smallest change of some settings that meets some targets. */
package oddsmith.experiments.tuning;
