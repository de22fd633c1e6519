package oddsmith.experiments.why;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.TermReading;

/** How far each trial pulls a measure up or down: its influence function (Hampel, 1974). */
final class Pull {
  private final Measure measure;
  private final List<LongToDoubleFunction> ofTerms;
  private final double[] slopes;

  Pull(Reading reading) {
    measure = reading.measure();
    ofTerms = reading.terms().stream().map(Pull::of).toList();
    slopes = reading.slopes();
  }

  /** A median is pulled as a mean is, since most trials may lie on the median itself. */
  private static LongToDoubleFunction of(TermReading term) {
    Measure.Kind kind = term.measure().kind();
    double value = term.estimate().orElseThrow().value();
    double share = term.isShare() ? 1 : term.summary().share().value();
    double mean =
        kind == Measure.Kind.SD || kind == Measure.Kind.MEDIAN
            ? term.summary().mean().value()
            : value;
    if (kind == Measure.Kind.SD && value > 0) {
      return cell -> (Math.pow((double) cell - mean, 2) - value * value) / (2 * value * share);
    }
    return cell -> ((double) cell - mean) / share;
  }

  /** For each row; not a number where no term counts the trial. */
  double[] of(PlayedTrials block) {
    double[] pulls = new double[block.rows()];
    Arrays.fill(pulls, Double.NaN);
    List<long[]> columns = block.columnsOf(measure);
    for (int term = 0; term < slopes.length; term++) {
      long[] cells = columns.get(term);
      for (int row = 0; row < pulls.length; row++) {
        if (cells[row] != PlayedTrials.ABSENT) {
          double pull = slopes[term] * ofTerms.get(term).applyAsDouble(cells[row]);
          pulls[row] = Double.isNaN(pulls[row]) ? pull : pulls[row] + pull;
        }
      }
    }
    return pulls;
  }
}
