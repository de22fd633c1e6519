package oddsmith.experiments.compare;

import java.util.List;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.stats.Margin;

/** How a measure moves between two arms that played the same trials: after, minus before. */
public final class MeasureDifference {
  private MeasureDifference() {}

  /**
   * The difference at each key that both runs have a value for. Both are exact, or both are read
   * from these tallies: {@code before} from the first arm, and {@code after} from the one numbered.
   *
   * @param alpha the chance that any of the verdicts is wrong
   */
  public static List<Difference> of(
      Measure measure,
      Run before,
      Run after,
      Tallies tallies,
      int arm,
      Margin margin,
      double alpha) {
    FigureMatcher matcher =
        new FigureMatcher(before, after, false, tallies, arm)
            .withMeasures(before.readings(measure), after.readings(measure));
    return matcher.judge("", margin, alpha / Math.max(1, matcher.uncertainCount())).measures();
  }
}
