package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.sampling.Histogram;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.Tally;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.why.Associations.Association;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/** The trials that pull the measure one way: a tally of them all, and the first few in full. */
final class TrialGroup {
  /** A typical trial is picked from so many. */
  private static final int MOST_KEPT = 200;

  private final Tally tally = new Tally();
  private final SummaryStatistics pulls = new SummaryStatistics();
  private final List<Kept> kept = new ArrayList<>();

  private record Kept(long trial, double pull, Map<Figure, Integer> values) {}

  long trials() {
    return pulls.getN();
  }

  /** Counts the rows of a block that are marked as this group's. */
  void add(PlayedTrials block, double[] pullOfRow, boolean[] own) {
    int before = kept.size();
    for (int row = 0; row < block.rows(); row++) {
      if (own[row]) {
        pulls.addValue(pullOfRow[row]);
        if (kept.size() < MOST_KEPT) {
          kept.add(new Kept(block.first() + row, pullOfRow[row], new HashMap<>()));
        }
      }
    }
    for (int place = 0; place < block.figures().size(); place++) {
      Figure figure = block.figures().get(place);
      long[] column = block.column(place);
      Histogram histogram = tally.histogram(figure);
      for (int row = 0; row < block.rows(); row++) {
        if (own[row] && column[row] != PlayedTrials.ABSENT) {
          histogram.add((int) column[row], 1);
        }
      }
      for (Kept one : kept.subList(before, kept.size())) {
        long value = column[(int) (one.trial - block.first())];
        if (value != PlayedTrials.ABSENT) {
          one.values.put(figure, (int) value);
        }
      }
    }
  }

  List<SampledSummary> summaries(Function<Figure, Support> supports) {
    return tally.summaries(trials(), supports);
  }

  /** With the kept trial that is nearest the group's averages, in its pull and in these numbers. */
  Associations.Group result(
      List<Association> numbers, Function<Association, IntervalEstimate> own) {
    long typical =
        kept.stream()
            .min(Comparator.comparingDouble(trial -> distance(trial, numbers, own)))
            .map(Kept::trial)
            .orElse(0L);
    return new Associations.Group(trials(), typical);
  }

  private double distance(
      Kept trial, List<Association> numbers, Function<Association, IntervalEstimate> own) {
    double spread = pulls.getStandardDeviation();
    double sum = spread > 0 ? Math.abs(trial.pull - pulls.getMean()) / spread : 0;
    for (Association number : numbers) {
      Metric metric = number.metric();
      Integer value = trial.values.get(metric.summary().figure());
      if (metric.kind() == Metric.Kind.SHARE || value != null) {
        sum += Math.abs(taken(metric, value) - own.apply(number).value()) / number.deviation();
      } else {
        sum += 1;
      }
    }
    return sum;
  }

  private static double taken(Metric metric, @Nullable Integer value) {
    if (value == null || metric.kind() == Metric.Kind.SHARE) {
      return value == null ? 0 : 1;
    }
    return metric.unit() == IntervalEstimate.Unit.AMOUNT
        ? value
        : metric.outcomes().test(value) ? 1 : 0;
  }
}
