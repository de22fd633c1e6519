/**
 * Plays trials on many threads into whole-number tallies, which merge exactly in any order.
 * Internal: it may change in any release.
 */
package oddsmith.experiments.sampling;
