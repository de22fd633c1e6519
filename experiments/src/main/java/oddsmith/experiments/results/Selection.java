package oddsmith.experiments.results;

import oddsmith.experiments.stats.IntervalEstimate;

/**
 * The trials that a run's figures are over, where that isn't all.
 *
 * @param trials how many meet the condition; 0 where the run is exact
 * @param share their part of all trials or, for a group, of those that were split
 */
public record Selection(String condition, long trials, IntervalEstimate share) {
  public boolean isEmpty() {
    return share.value() == 0;
  }
}
