/**
 * A run or sweep split over machines, and joined again into the very same results. Internal: it may
 * change in any release.
 */
package oddsmith.experiments.shard;
