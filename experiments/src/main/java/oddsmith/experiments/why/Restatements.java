package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.Question;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.FairShare;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.stats.SampledSummary;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Tells which figures are the measure in other words, so that their association is no news. */
final class Restatements {
  /** With fewer trials, a figure could match the measure by luck. */
  private static final int FEWEST_TRIALS = 30;

  private static final double STRAIGHT_LINE = 1 - 1e-6;

  private final List<FigureRef> inputs;
  private final Run base;

  /** For each figure: its line through the pull, and then through each of the inputs. */
  private final Map<Figure, List<SimpleRegression>> lines = new HashMap<>();

  Restatements(Question question, Run base) {
    inputs = question.terms().stream().flatMap(term -> term.reads().stream()).distinct().toList();
    this.base = base;
  }

  void add(PlayedTrials block, double[] pulls) {
    List<double[]> against = new ArrayList<>(List.of(pulls));
    for (FigureRef input : inputs) {
      against.add(
          Arrays.stream(block.column(input))
              .mapToDouble(cell -> cell == PlayedTrials.ABSENT ? Double.NaN : (double) cell)
              .toArray());
    }
    for (int place = 0; place < block.figures().size(); place++) {
      List<SimpleRegression> own =
          lines.computeIfAbsent(
              block.figures().get(place),
              unused -> Stream.generate(SimpleRegression::new).limit(against.size()).toList());
      for (int line = 0; line < own.size(); line++) {
        fit(own.get(line), block.column(place), against.get(line));
      }
    }
  }

  private static void fit(SimpleRegression line, long[] xs, double[] ys) {
    for (int row = 0; row < ys.length; row++) {
      if (xs[row] != PlayedTrials.ABSENT && !Double.isNaN(ys[row])) {
        line.addData((double) xs[row], ys[row]);
      }
    }
  }

  /** Whether the measure itself reads it. */
  boolean isInput(Figure figure) {
    return inputs.stream()
        .flatMap(input -> input.at(0).stream())
        .anyMatch(input -> input.compareTo(figure) == 0);
  }

  /** Takes one figure as the high trials and the low trials have it. */
  boolean restates(SampledSummary high, SampledSummary low) {
    Figure figure = high.figure();
    if (Math.min(high.trials(), low.trials()) < FEWEST_TRIALS) {
      return false;
    }
    boolean rival =
        figure.report().type().equals(Type.BOOL)
            && inputs.stream().anyMatch(one -> one.report().index() == figure.report().index())
            && (FairShare.of(base, figure.report().name()).isPresent()
                || (high.count() >= FEWEST_TRIALS && neverHas(high, 1) && !neverHas(low, 1)));
    return rival
        || marks(high, low)
        || marks(low, high)
        || lines.getOrDefault(figure, List.of()).stream()
            .anyMatch(line -> line.getN() >= FEWEST_TRIALS && line.getRSquare() > STRAIGHT_LINE);
  }

  /** Whether one side always has a value, or the figure at all, and the other never does. */
  private static boolean marks(SampledSummary own, SampledSummary other) {
    return !own.isConditional()
        && (!other.reached() || (own.size() == 1 && neverHas(other, own.value(0))));
  }

  private static boolean neverHas(SampledSummary side, int value) {
    return side.weightOf(other -> other == value).signum() == 0;
  }
}
