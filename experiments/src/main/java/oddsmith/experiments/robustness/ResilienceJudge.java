package oddsmith.experiments.robustness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.robustness.Resilience.Extent;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;

/** Judges one {@code expect} on the runs of every mix. */
final class ResilienceJudge {
  /** With fewer mixes than this, a fit can't tell luck from a true spread. */
  private static final int FEWEST_TO_FIT = 10;

  private final MixDesign design;
  private final Expectation expectation;
  private final ExpectationCheck check;
  private final double alpha;

  /** The chance that every key so far is within bounds, in each mix that has any. */
  private final Map<Integer, Double> holds = new HashMap<>();

  /** Its verdict errs with about this chance at most, and so does its list of drivers. */
  ResilienceJudge(MixDesign design, Expectation expectation, double alpha) {
    this.design = design;
    this.expectation = expectation;
    this.alpha = alpha;
    check = new ExpectationCheck(expectation, alpha);
  }

  /** The runs are by the place of their mix. One that the rules refused has none. */
  Resilience judge(Run usual, Map<Integer, Run> runs) {
    Map<Figure, SortedMap<Integer, Finding>> byKey = new TreeMap<>();
    runs.forEach(
        (mix, run) ->
            check.judge(run).findings().stream()
                .filter(one -> Double.isFinite(one.estimate().error()))
                .forEach(
                    one ->
                        byKey.computeIfAbsent(one.figure(), key -> new TreeMap<>()).put(mix, one)));
    Map<Figure, IntervalEstimate> usually = new TreeMap<>();
    check.judge(usual).findings().forEach(one -> usually.put(one.figure(), one.estimate()));
    List<Swing> swings = new ArrayList<>();
    byKey.forEach((key, found) -> swings.add(swing(key, found, usually, alpha / byKey.size())));

    Collection<Double> chances = holds.values();
    double doubt = alpha / 2 / Math.max(1, chances.size());
    int sureOf = (int) chances.stream().filter(chance -> chance > 1 - doubt).count();
    int sureNot = (int) chances.stream().filter(chance -> chance < doubt).count();
    int likely = (int) Math.round(chances.stream().mapToDouble(chance -> chance).sum());
    return new Resilience(
        expectation,
        sureOf > 0 && sureNot > 0 ? Extent.DEPENDS : extent(chances, sureNot),
        likely,
        sureOf,
        sureNot,
        chances.size(),
        List.copyOf(swings));
  }

  /** The expected number of exceptions bounds the chance that there is any. */
  private Extent extent(Collection<Double> chances, int sureNot) {
    double expected = chances.stream().mapToDouble(chance -> chance).sum();
    if (chances.isEmpty()) {
      return Extent.UNDECIDED;
    } else if (chances.size() - expected < alpha / 2) {
      return Extent.THROUGHOUT;
    } else if (expected < alpha / 2) {
      return Extent.NOWHERE;
    }
    return sureNot > 0 ? Extent.BROKEN : Extent.UNDECIDED;
  }

  private Swing swing(
      Figure key,
      SortedMap<Integer, Finding> found,
      Map<Figure, IntervalEstimate> usually,
      double alphaOfKey) {
    List<Integer> places = List.copyOf(found.keySet());
    List<IntervalEstimate> estimates = found.values().stream().map(Finding::estimate).toList();
    List<List<Integer>> mixes = places.stream().map(design.mixes()::get).toList();
    double[] values = estimates.stream().mapToDouble(IntervalEstimate::value).toArray();
    double[] deviations =
        estimates.stream().mapToDouble(one -> one.error() / IntervalEstimate.Z_95).toArray();
    double alphaOfFactor = alphaOfKey / Math.max(1, design.factors().size());

    List<Belief> beliefs;
    List<MainEffects.Effect> effects;
    if (design.exhaustive() || values.length < FEWEST_TO_FIT) {
      beliefs =
          IntStream.range(0, values.length)
              .mapToObj(at -> new Belief(values[at], deviations[at]))
              .toList();
      effects = MainEffects.paired(mixes, values, deviations, alphaOfFactor);
    } else {
      MainEffects model = MainEffects.selected(mixes, values, alphaOfFactor);
      beliefs = Belief.shrunk(values, deviations, model);
      effects = model.effects();
    }

    int outside = 0;
    SortedMap<Integer, IntervalEstimate> measured = new TreeMap<>();
    for (int at = 0; at < places.size(); at++) {
      double chance =
          chanceWithin(Objects.requireNonNull(found.get(places.get(at))), beliefs.get(at));
      holds.merge(places.get(at), chance, (a, b) -> a * b);
      outside += chance < 0.5 ? 1 : 0;
      measured.put(places.get(at), estimates.get(at));
    }
    Unit unit = estimates.get(0).unit();
    return new Swing(
        expectation.measure().nameAt(key),
        key,
        usually.get(key),
        measured,
        percentiles(beliefs, Arrays.stream(values).summaryStatistics(), unit),
        outside,
        effects.stream()
            .sorted(Comparator.comparingDouble(one -> -Math.abs(one.size())))
            .map(one -> driver(one, unit))
            .toList());
  }

  private double chanceWithin(Finding finding, Belief belief) {
    return switch (finding.verdict()) {
      case PASS -> 1;
      case FAIL -> 0;
      case UNDECIDED -> {
        boolean isChance = finding.estimate().unit() == Unit.CHANCE;
        double low =
            expectation.low() == null ? -Double.MAX_VALUE : Fractions.quotient(expectation.low());
        double high =
            expectation.high() == null ? Double.MAX_VALUE : Fractions.quotient(expectation.high());
        // No trials can settle an `==`, and a chance can't pass its own ends.
        yield finding.estimate().exact() || low == high
            ? 0.5
            : (isChance && high >= 1 ? 1 : belief.chanceBelow(high))
                - (isChance && low <= 0 ? 0 : belief.chanceBelow(low));
      }
    };
  }

  /** Each is about as sure as one mix is, or as the scatter of so few mixes allows. */
  private List<IntervalEstimate> percentiles(
      List<Belief> beliefs, DoubleSummaryStatistics seen, Unit unit) {
    boolean known = design.exhaustive() && beliefs.stream().allMatch(one -> one.deviation() == 0);
    double noise = beliefs.stream().mapToDouble(Belief::deviation).average().orElseThrow();
    List<IntervalEstimate> percentiles = new ArrayList<>();
    for (int percent : Swing.PERCENTS) {
      double part = percent / 100.0;
      double reach =
          design.exhaustive()
              ? 0
              : IntervalEstimate.Z_95 * Math.sqrt(part * (1 - part) / beliefs.size());
      // A normal belief has tails where the figure may have none, as below a ratio of 0.
      double value =
          Math.max(seen.getMin(), Math.min(seen.getMax(), Belief.quantile(beliefs, part)));
      percentiles.add(
          known
              ? IntervalEstimate.solved(unit, value)
              : IntervalEstimate.sampled(
                  unit,
                  value,
                  within(
                      unit,
                      Math.min(value, Belief.quantile(beliefs, Math.max(0.001, part - reach)))
                          - noise),
                  within(
                      unit,
                      Math.max(value, Belief.quantile(beliefs, Math.min(0.999, part + reach)))
                          + noise)));
    }
    return List.copyOf(percentiles);
  }

  private static double within(Unit unit, double value) {
    return unit == Unit.CHANCE ? Math.max(0, Math.min(1, value)) : value;
  }

  private Swing.Driver driver(MainEffects.Effect effect, Unit unit) {
    Unit ofChange = unit == Unit.CHANCE ? Unit.POINTS : unit;
    double size = effect.size();
    return new Swing.Driver(
        design.factors().get(effect.factor()).get(effect.level()),
        effect.error() <= 1e-9 * Math.abs(size)
            ? IntervalEstimate.solved(ofChange, size)
            : IntervalEstimate.sampled(
                ofChange, size, size - effect.error(), size + effect.error()));
  }
}
