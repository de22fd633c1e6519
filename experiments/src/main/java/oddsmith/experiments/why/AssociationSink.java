package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.TrialSink;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.why.Associations.Association;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Sorts trials into those that pull the measure up and down, and sets the two side by side. */
final class AssociationSink implements TrialSink {
  /** A typical trial is typical in so many of the clearest associations. */
  private static final int TYPICAL_IN = 5;

  /** With fewer trials on a side, a figure could tell the sides apart by luck. */
  private static final int FEWEST_TO_RESTATE = 30;

  private static final double STRAIGHT_LINE = 1 - 1e-6;

  private final Pull pull;

  /** The figures that the measure reads. */
  private final List<Figure> read;

  private final Function<Figure, Support> supports;
  private final TrialGroup high = new TrialGroup();
  private final TrialGroup low = new TrialGroup();
  private final Map<Figure, SimpleRegression> lines = new HashMap<>();
  private long trials;

  /** One figure in each group. */
  private record Sides(SampledSummary high, SampledSummary low) {}

  AssociationSink(Pull pull, List<FigureRef> read, Function<Figure, Support> supports) {
    this.pull = pull;
    this.read = read.stream().flatMap(one -> one.at(0).stream()).toList();
    this.supports = supports;
  }

  @Override
  public boolean accept(PlayedTrials block) {
    trials += block.rows();
    double[] pulls = pull.of(block);
    boolean[] up = new boolean[pulls.length];
    boolean[] down = new boolean[pulls.length];
    for (int row = 0; row < pulls.length; row++) {
      // Neither holds for a trial that doesn't count, whose pull is not a number.
      up[row] = pulls[row] > 0;
      down[row] = pulls[row] <= 0;
    }
    high.add(block, pulls, up);
    low.add(block, pulls, down);
    for (int place = 0; place < block.figures().size(); place++) {
      SimpleRegression line =
          lines.computeIfAbsent(block.figures().get(place), unused -> new SimpleRegression());
      long[] column = block.column(place);
      for (int row = 0; row < pulls.length; row++) {
        if (column[row] != PlayedTrials.ABSENT && !Double.isNaN(pulls[row])) {
          line.addData((double) column[row], pulls[row]);
        }
      }
    }
    return true;
  }

  /** Any of the bounds misses with at most the chance {@code alpha}. */
  Associations result(double alpha) {
    List<String> restatements = new ArrayList<>();
    List<List<Metric>> pairs = new ArrayList<>();
    if (high.trials() > 0 && low.trials() > 0) {
      sides()
          .forEach(
              (figure, sides) -> {
                if (read.stream().anyMatch(one -> one.compareTo(figure) == 0)) {
                  return;
                } else if (restates(figure, sides)) {
                  restatements.add(figure.name());
                } else {
                  pairs.addAll(numbers(sides));
                }
              });
    }
    // Each number shows three bounds: on either side, and on the difference.
    double each = alpha / 3 / Math.max(1, pairs.size());
    List<Association> found =
        pairs.stream()
            .map(pair -> contrast(pair.get(0), pair.get(1), each))
            .filter(one -> !one.difference().covers(0))
            .sorted(Comparator.comparingDouble(Association::clarity).reversed())
            .toList();
    List<Association> clearest = found.subList(0, Math.min(TYPICAL_IN, found.size()));
    return new Associations(
        trials,
        high.result(clearest, Association::high),
        low.result(clearest, Association::low),
        found,
        pairs.size(),
        List.copyOf(restatements));
  }

  private SortedMap<Figure, Sides> sides() {
    SortedMap<Figure, Sides> sides = new TreeMap<>();
    for (SampledSummary one : high.summaries(supports)) {
      sides.put(one.figure(), new Sides(one, SampledSummary.unreached(one.figure(), low.trials())));
    }
    for (SampledSummary one : low.summaries(supports)) {
      sides.merge(
          one.figure(),
          new Sides(SampledSummary.unreached(one.figure(), high.trials()), one),
          (known, more) -> new Sides(known.high, more.low));
    }
    return sides;
  }

  /**
   * Whether a figure is the measure in other words: a straight line through it; or one side's only
   * value, or its being reported at all, which the other side never has; or a rival for its prize.
   */
  private boolean restates(Figure figure, Sides sides) {
    if (Math.min(high.trials(), low.trials()) < FEWEST_TO_RESTATE) {
      return false;
    }
    boolean rival =
        read.stream().anyMatch(one -> one.report().index() == figure.report().index())
            && figure.report().type().equals(Type.BOOL)
            && (neverHas(sides.high, 1) || neverHas(sides.low, 1));
    SimpleRegression line = lines.getOrDefault(figure, new SimpleRegression());
    return rival
        || marks(sides.high, sides.low)
        || marks(sides.low, sides.high)
        || (Math.min(sides.high.count(), sides.low.count()) >= FEWEST_TO_RESTATE
            && line.getRSquare() > STRAIGHT_LINE);
  }

  private static boolean marks(SampledSummary own, SampledSummary other) {
    return !own.isConditional()
        && (!other.reached() || (own.size() == 1 && neverHas(other, own.value(0))));
  }

  private static boolean neverHas(SampledSummary side, int value) {
    return side.weightOf(other -> other == value).signum() == 0;
  }

  /** The figure's headline numbers, each in the high group and in the low. */
  private static List<List<Metric>> numbers(Sides sides) {
    List<List<Metric>> pairs = new ArrayList<>();
    if (sides.high.reached() && sides.low.reached()) {
      List<Metric> values = Metric.valuesOf(sides.high);
      // The second of two members only mirrors the first.
      for (Metric metric : values.size() == 2 ? values.subList(0, 1) : values) {
        pairs.add(List.of(metric, new Metric(sides.low, metric.kind(), metric.member())));
      }
    }
    if (sides.high.isConditional() || sides.low.isConditional()) {
      pairs.add(List.of(Metric.shareOf(sides.high), Metric.shareOf(sides.low)));
    }
    return pairs;
  }

  /** The groups are independent, so their margins add in squares (Zou and Donner, 2008). */
  private static Association contrast(Metric inHigh, Metric inLow, double alpha) {
    IntervalEstimate up = new Reading(inHigh.summary(), inHigh.measure()).estimate(alpha);
    IntervalEstimate down = new Reading(inLow.summary(), inLow.measure()).estimate(alpha);
    double gap = up.value() - down.value();
    IntervalEstimate difference =
        IntervalEstimate.sampled(
            up.unit() == Unit.CHANCE ? Unit.POINTS : Unit.AMOUNT,
            gap,
            gap - StrictMath.hypot(up.value() - up.low(), down.high() - down.value()),
            gap + StrictMath.hypot(up.high() - up.value(), down.value() - down.low()));
    double within = (variance(inHigh, up) + variance(inLow, down)) / 2;
    return new Association(inHigh, up, down, difference, Math.sqrt(within + gap * gap / 4));
  }

  private static double variance(Metric metric, IntervalEstimate mean) {
    return mean.unit() == Unit.CHANCE
        ? mean.value() * (1 - mean.value())
        : ((SampledSummary) metric.summary()).moments().second();
  }
}
