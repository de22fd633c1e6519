package oddsmith.experiments.why;

import java.util.List;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * What goes with the measure: how the trials that pull it up differ from those that pull it down.
 *
 * @param trials how many were played, of which some may not reach the measure
 * @param found the numbers that surely differ, the clearest first
 * @param compared how many numbers were looked at
 * @param restatements the figures that were left out for saying what the measure says
 */
public record Associations(
    long trials,
    Group high,
    Group low,
    List<Association> found,
    int compared,
    List<String> restatements) {

  /**
   * The trials on one side.
   *
   * @param typical the number of one that is near the group's averages; 0 if there are none
   */
  public record Group(long trials, long typical) {}

  /**
   * One number in the high trials and in the low.
   *
   * @param difference high minus low
   * @param deviation the number's own, were the groups of one size
   */
  public record Association(
      Metric metric,
      IntervalEstimate high,
      IntervalEstimate low,
      IntervalEstimate difference,
      double deviation) {

    /** The least that the difference can be, in deviations. A lucky rarity ranks low by it. */
    double clarity() {
      return Math.min(Math.abs(difference.low()), Math.abs(difference.high())) / deviation;
    }
  }

  /** Whether the measure varies between trials, so that there are two groups. */
  public boolean isSplit() {
    return high.trials > 0 && low.trials > 0;
  }
}
