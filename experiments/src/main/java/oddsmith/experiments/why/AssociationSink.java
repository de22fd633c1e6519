package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.TrialSink;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.why.Associations.Association;

/** Sorts trials into those that pull the measure up and down, and sets the two side by side. */
final class AssociationSink implements TrialSink {
  /** A typical trial is typical in so many of the clearest associations. */
  private static final int TYPICAL_IN = 5;

  private final Pull pull;
  private final Restatements restatements;
  private final Function<Figure, Support> supports;
  private final TrialGroup high = new TrialGroup();
  private final TrialGroup low = new TrialGroup();
  private long trials;

  /** One figure in each group. */
  private record Sides(SampledSummary high, SampledSummary low) {}

  /** One of its numbers in each group. */
  private record Pair(Metric high, Metric low) {}

  AssociationSink(Pull pull, Restatements restatements, Function<Figure, Support> supports) {
    this.pull = pull;
    this.restatements = restatements;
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
    restatements.add(block, pulls);
    return true;
  }

  /** Any of the bounds misses with at most the chance {@code alpha}. */
  Associations result(double alpha) {
    List<String> folded = new ArrayList<>();
    List<Pair> pairs = new ArrayList<>();
    for (Sides sides : sides().values()) {
      Figure figure = sides.high.figure();
      if (restatements.isInput(figure) || high.trials() == 0 || low.trials() == 0) {
        continue;
      }
      if (restatements.restates(sides.high, sides.low)) {
        folded.add(figure.name());
      } else {
        pairs.addAll(numbers(sides));
      }
    }
    // Each number shows three bounds: on either side, and on the difference.
    double each = alpha / 3 / Math.max(1, pairs.size());
    List<Association> found =
        pairs.stream()
            .map(pair -> contrast(pair.high, pair.low, each))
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
        List.copyOf(folded));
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

  /** The figure's headline numbers, each in the high group and in the low. */
  private static List<Pair> numbers(Sides sides) {
    List<Pair> pairs = new ArrayList<>();
    if (sides.high.reached() && sides.low.reached()) {
      List<Metric> values = Metric.valuesOf(sides.high);
      // The second of two members only mirrors the first.
      for (Metric metric : values.size() == 2 ? values.subList(0, 1) : values) {
        pairs.add(new Pair(metric, new Metric(sides.low, metric.kind(), metric.member())));
      }
    }
    if (sides.high.isConditional() || sides.low.isConditional()) {
      pairs.add(new Pair(Metric.shareOf(sides.high), Metric.shareOf(sides.low)));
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
