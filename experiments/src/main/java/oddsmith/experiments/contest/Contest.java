package oddsmith.experiments.contest;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * Every value of a setting against every other, each playing as often from one side as from the
 * other. For a yes-or-no goal a score is the share of games won, where a draw counts half. For an
 * amount it is the average lead. All intervals hold together, and no claim goes beyond them.
 *
 * @param where the other settings of the sweep, as they stand for this contest
 * @param standings the highest score first
 * @param scores of each standing against each, in the same order
 * @param firstSide the score of the first side, over all pairings
 * @param floor the least that the mix surely scores against any one value
 */
public record Contest(
    Sides sides,
    Settings where,
    List<Standing> standings,
    List<List<IntervalEstimate>> scores,
    IntervalEstimate firstSide,
    IntervalEstimate floor) {

  /**
   * How one value fares.
   *
   * @param score its average against the other values
   * @param highestRank with {@code lowestRank}, the places that it may hold; tied values share one
   * @param dominatedBy those that surely do as well against every value, and better against one
   * @param weight its part of the mix, within the parts that it may have in any unbeatable mix
   */
  public record Standing(
      Datum value,
      IntervalEstimate score,
      int highestRank,
      int lowestRank,
      List<Datum> dominatedBy,
      IntervalEstimate weight) {}

  public boolean isExact() {
    return firstSide.exact();
  }

  /** What a value scores against itself. */
  public double even() {
    return scores.get(0).get(0).value();
  }

  /** Whether the mix is the only one that can't be beaten, as far as exact figures show. */
  public boolean hasOneMix() {
    return standings.stream().allMatch(one -> one.weight().error() == 0);
  }
}
