/**
 * One scenario under many settings: all of them side by side, or a search for the best. Internal:
 * it may change in any release.
 */
package oddsmith.experiments.sweep;
