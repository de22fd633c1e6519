package oddsmith.experiments.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.types.Type;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference.Call;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.sampling.JointTally;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import org.apache.commons.math3.fraction.BigFraction;

/** Lines up the figures of two runs by name, and gives each number that they share a verdict. */
final class FigureMatcher {
  /** Bounds that only just clear the change would settle it only half of the time. */
  private static final double SPARE = 0.75;

  private final Run before;
  private final Run after;
  private final boolean untouched;
  private final Tallies tallies;
  private final int arm;
  private final List<Pair> pairs = new ArrayList<>();
  private final List<Pair> measures = new ArrayList<>();
  private final List<String> onlyBefore = new ArrayList<>();
  private final List<String> onlyAfter = new ArrayList<>();

  private record Pair(Metric before, Metric after) {}

  /** Where the runs were sampled and differ, they are the first arm of the tallies and this one. */
  FigureMatcher(Run before, Run after, boolean untouched, Tallies tallies, int arm) {
    this.before = before;
    this.after = after;
    this.untouched = untouched;
    this.tallies = tallies;
    this.arm = arm;
  }

  /** Lines up every figure, and every measure that the runs list. */
  FigureMatcher withEverything() {
    Map<String, Summary> unmatched = new LinkedHashMap<>();
    after.summaries().forEach(summary -> unmatched.put(summary.figure().name(), summary));
    for (Summary first : before.summaries()) {
      Summary second = unmatched.remove(first.figure().name());
      line(first, second != null ? second : after.unreached(first.figure()));
    }
    unmatched.values().forEach(second -> line(before.unreached(second.figure()), second));
    return withMeasures(before.answers().listed(), after.answers().listed());
  }

  /** Lines up these readings of the two runs. */
  FigureMatcher withMeasures(List<Reading> firsts, List<Reading> seconds) {
    Map<String, Reading> unmatched = new LinkedHashMap<>();
    seconds.stream()
        .filter(Reading::hasValue)
        .forEach(one -> unmatched.putIfAbsent(one.name(), one));
    Set<String> met = new HashSet<>();
    for (Reading first : firsts) {
      if (first.hasValue() && met.add(first.name())) {
        Reading second = unmatched.remove(first.name());
        if (second == null) {
          onlyBefore.add(first.name());
        } else {
          measures.add(new Pair(Metric.of(first), Metric.of(second)));
        }
      }
    }
    onlyAfter.addAll(unmatched.keySet());
    return this;
  }

  private void line(Summary first, Summary second) {
    String report = first.figure().report().name();
    boolean comparable =
        !before.answers().keptNothing()
            && !after.answers().keptNothing()
            && before.report(report).isPresent()
            && after.report(report).isPresent()
            && JointTally.fits(first.figure().report().type(), second.figure().report().type());
    if (comparable && first.reached() && second.reached()) {
      Set<String> members = new HashSet<>();
      for (Summary side : List.of(first, second)) {
        for (Metric metric : Metric.valuesOf(side)) {
          if (members.add(metric.member())) {
            pairs.add(
                new Pair(
                    new Metric(first, metric.kind(), metric.member()),
                    new Metric(second, metric.kind(), metric.member())));
          }
        }
      }
    } else {
      if (first.reached()) {
        onlyBefore.add(first.figure().name());
      }
      if (second.reached()) {
        onlyAfter.add(second.figure().name());
      }
    }
    if (comparable && (first.isConditional() || second.isConditional())) {
      pairs.add(new Pair(Metric.shareOf(first), Metric.shareOf(second)));
    }
  }

  /** How many of its verdicts luck could spoil. */
  int uncertainCount() {
    return untouched || after.isExact() ? 0 : pairs.size() + measures.size();
  }

  /** Gives the verdicts, each of which is wrong with at most the chance {@code alpha}. */
  Variant judge(String name, Margin margin, double alpha) {
    List<Difference> differences = new ArrayList<>();
    pairs.forEach(pair -> differences.add(judge(pair, margin, alpha)));
    differences.sort(Difference.BIGGEST_FIRST);
    return new Variant(
        name,
        after,
        List.copyOf(differences),
        measures.stream().map(pair -> judge(pair, margin, alpha)).toList(),
        List.copyOf(onlyBefore),
        List.copyOf(onlyAfter),
        untouched);
  }

  private Difference judge(Pair pair, Margin asked, double alpha) {
    IntervalEstimate was = pair.before.estimate().orElseThrow();
    IntervalEstimate now = pair.after.estimate().orElseThrow();
    Unit unit = was.unit() == Unit.CHANCE ? Unit.POINTS : Unit.AMOUNT;
    // The variant's arm names the number where it alone knows the enum's member.
    boolean isNew =
        pair.before.asked() == null
            && pair.before.summary().figure().report().type() instanceof Type.EnumType type
            && type.indexOf(pair.before.member()) < 0;
    Metric metric = isNew ? pair.after : pair.before;
    double margin = asked.around(was.value(), pair.before.scale(), was.unit());
    if (untouched || after.isExact() || (was.exact() && now.exact())) {
      IntervalEstimate change = exactChange(pair, was, now, unit);
      int sign =
          change.fraction() != null
              ? change.fraction().getNumerator().signum()
              : (int) Math.signum(change.value());
      Call call = sign > 0 ? Call.HIGHER : sign < 0 ? Call.LOWER : Call.SAME;
      boolean small = Math.abs(change.value()) <= margin;
      return new Difference(
          metric, was, now, change, change, call, margin, small, 0, 0, 0, Double.POSITIVE_INFINITY);
    }
    PairedDifference paired = PairedDifference.of(pair.before, pair.after, tallies, arm);
    IntervalEstimate sure = paired.bounds(unit, alpha);
    // No trials can support a tenth of nothing, nor less than one differing trial would show.
    boolean nothing = was.covers(0) || (unit == Unit.POINTS && was.covers(1));
    double finest = 2 * (nothing ? sure.error() : paired.finestReach(alpha));
    margin = Math.max(margin, Math.min(finest, asked.ofChance() * pair.before.scale()));
    boolean small = -margin <= sure.low() && sure.high() <= margin;
    Call unmoved =
        small ? Call.SAME : paired.isIdentical() ? Call.NO_TRIAL_DIFFERED : Call.TOO_CLOSE_TO_CALL;
    Call call = sure.low() > 0 ? Call.HIGHER : sure.high() < 0 ? Call.LOWER : unmoved;
    // Whatever the truth is, an interval that reaches half the margin each way gives a verdict.
    double seen = Math.abs(paired.value());
    double likely = Math.max(margin / 2, SPARE * Math.max(seen, margin - seen));
    boolean open = call == unmoved && !small;
    long needed = open ? trialsToReach(paired, margin / 2, alpha) : 0;
    long toTry = open ? trialsToReach(paired, likely, alpha) : 0;
    IntervalEstimate change = paired.estimate(unit);
    return new Difference(
        metric,
        was,
        now,
        change,
        sure,
        call,
        margin,
        small,
        needed,
        toTry,
        paired.differing(),
        paired.gain());
  }

  private IntervalEstimate exactChange(
      Pair pair, IntervalEstimate was, IntervalEstimate now, Unit unit) {
    if (untouched) {
      return IntervalEstimate.exactly(unit, BigFraction.ZERO);
    } else if (was.fraction() != null && now.fraction() != null) {
      return IntervalEstimate.exactly(unit, now.fraction().subtract(was.fraction()));
    }
    double change = now.value() - was.value();
    double blur =
        pair.before.reading().tailError()
            + pair.after.reading().tailError()
            + 4 * Math.ulp(was.value());
    boolean noise = Math.abs(change) <= blur;
    return IntervalEstimate.solved(unit, noise ? 0 : change);
  }

  private long trialsToReach(PairedDifference paired, double reach, double alpha) {
    return PrecisionRule.roundUp(after.trials() * paired.growthToReach(reach, alpha));
  }
}
