package oddsmith.experiments.results;

import java.util.OptionalDouble;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.Summary;

/** What each key of a yes-or-no report would get if all were alike, where they compete. */
public final class FairShare {
  /** Keys compete for one prize if their chances add up to 1, within this. Games can be tied. */
  private static final double ONE_WINNER = 0.1;

  private FairShare() {}

  /** Whether keys compete for one prize, given how many of them are true in an average trial. */
  public static boolean isOnePrize(double winners) {
    return Math.abs(winners - 1) <= ONE_WINNER;
  }

  /** Empty unless the report has several keys, and about one of them is true in a trial. */
  public static OptionalDouble of(Run run, String report) {
    double winners = 0;
    double rivals = 0;
    int keys = 0;
    for (Summary one : run.summaries()) {
      if (one.figure().report().name().equals(report)
          && one.figure().report().type().equals(Type.BOOL)
          && one.reached()) {
        winners += one.share().value() * one.mean().value();
        rivals += one.share().value();
        keys++;
      }
    }
    return keys > 1 && isOnePrize(winners)
        ? OptionalDouble.of(winners / rivals)
        : OptionalDouble.empty();
  }
}
