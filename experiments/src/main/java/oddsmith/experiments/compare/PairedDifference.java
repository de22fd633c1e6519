package oddsmith.experiments.compare;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongToDoubleFunction;
import oddsmith.engine.program.Query;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.JointTally;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.JointSums;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.stats.TermReading;

/**
 * The difference between two means that were sampled with common random numbers. Each mean is over
 * the trials that reach it on its own arm, and the trials that reach both give their covariance
 * (the delta method for a difference of ratios).
 *
 * @param variance of the difference between the means
 * @param count the trials behind the arm that has fewer
 * @param unseen the square of the difference that a trial not yet played might show
 * @param differing in how many trials the arms differ, in value or in reaching the figure
 * @param gain the variance that independent runs would have, over this one
 * @param other at a chance of missing, the error that the variance leaves out
 */
record PairedDifference(
    double value,
    double variance,
    long count,
    double unseen,
    long differing,
    double gain,
    DoubleUnaryOperator other) {
  /** What to try where the error has no bound, and so no rate of falling. */
  private static final double BLIND_GROWTH = 10;

  /** One arm's count, sum and sum of squares. */
  private record Sums(BigInteger count, BigInteger sum, BigInteger squares) {
    static Sums of(Metric metric) {
      Summary summary = metric.summary();
      if (metric.kind() == Metric.Kind.SHARE) {
        BigInteger trials = BigInteger.valueOf(((SampledSummary) summary).trials());
        return new Sums(trials, summary.totalWeight(), summary.totalWeight());
      } else if (summary.isInt()) {
        return new Sums(summary.totalWeight(), summary.sumOfPowers(1), summary.sumOfPowers(2));
      }
      BigInteger hits = summary.weightOf(metric.outcomes());
      return new Sums(summary.totalWeight(), hits, hits);
    }

    /** The variance of the mean, times the cube of the count. */
    BigInteger scaledVariance() {
      return squares.multiply(count).subtract(sum.pow(2));
    }
  }

  /** The difference in a number between the first arm of these tallies and a later one. */
  static PairedDifference of(Metric before, Metric after, Tallies tallies, int arm) {
    return before.asked() == null
        ? ofMeans(before, after, tallies, arm)
        : of(before.reading(), after.reading(), tallies, arm);
  }

  /** The delta method again, over the terms of a measure on both arms. */
  private static PairedDifference of(Reading before, Reading after, Tallies tallies, int arm) {
    List<PairedDifference> terms = new ArrayList<>();
    for (TermReading term : before.terms()) {
      Metric.Kind kind = term.isShare() ? Metric.Kind.SHARE : Metric.Kind.MEAN;
      terms.add(
          ofMeans(
              new Metric(term.summary(), kind, ""),
              new Metric(after.terms().get(terms.size()).summary(), kind, ""),
              tallies,
              arm));
    }
    if (!before.isArithmetic() && before.terms().get(0).isMean()) {
      return terms.get(0);
    }
    long count = terms.stream().mapToLong(PairedDifference::count).min().orElseThrow();
    double[] was = before.slopes();
    double[] now = after.slopes();
    double gap = 0;
    for (int i = 0; i < was.length; i++) {
      PairedDifference term = terms.get(i);
      double slope =
          before.terms().get(i).isMean() ? Math.max(Math.abs(was[i]), Math.abs(now[i])) : 0;
      gap += slope * StrictMath.sqrt(term.unseen) * count / term.count;
    }
    double apart = before.variance() + after.variance();
    long differing = terms.stream().mapToLong(PairedDifference::differing).max().orElseThrow();
    boolean alike = differing == 0 && Arrays.equals(was, now);
    double variance =
        alike ? 0 : Math.max(0, apart - 2 * before.covariance(after, tallies.acrossTerms(arm)));
    return new PairedDifference(
        after.estimate().value() - before.estimate().value(),
        variance,
        count,
        gap * gap,
        differing,
        variance == 0 ? Double.POSITIVE_INFINITY : apart / variance,
        alpha -> before.otherError(alpha) + after.otherError(alpha));
  }

  /**
   * Under a condition each arm keeps its own trials. As many of those that reach the figure as can
   * be are taken to be among those that both keep, which gives the least covariance.
   */
  private static JointSums reaching(
      Sums a, Sums b, Optional<JointTally> pairing, Optional<JointTally> kept) {
    long shared = kept.map(JointTally::trials).orElse(a.count.longValueExact());
    return JointSums.ofEvents(
        shared,
        Math.min(shared, a.sum.longValueExact()),
        Math.min(shared, b.sum.longValueExact()),
        pairing.map(JointTally::trials).orElse(0L));
  }

  private static PairedDifference ofMeans(Metric before, Metric after, Tallies tallies, int arm) {
    Optional<JointTally> pairing = tallies.pairing(arm, before.figureName());
    Sums a = Sums.of(before);
    Sums b = Sums.of(after);
    JointSums both =
        switch (before.kind()) {
          case MEAN -> pairing.map(JointTally::ofValues).orElse(JointSums.NONE);
          case OUTCOME -> pairing.map(p -> p.ofMember(before.member())).orElse(JointSums.NONE);
          case SHARE -> reaching(a, b, pairing, tallies.pairing(arm, Query.KEPT));
        };
    // Whole numbers until the last step, so that arms which never differ cancel exactly.
    BigInteger counts = a.count.multiply(b.count);
    BigInteger covariance =
        both.products()
            .multiply(counts)
            .subtract(a.sum.multiply(both.sumAfter()).multiply(b.count))
            .subtract(b.sum.multiply(both.sumBefore()).multiply(a.count))
            .add(a.sum.multiply(b.sum).multiply(BigInteger.valueOf(both.trials())));
    BigInteger apart =
        a.scaledVariance()
            .multiply(b.count.pow(3))
            .add(b.scaledVariance().multiply(a.count.pow(3)));
    BigInteger variance = apart.subtract(covariance.multiply(counts).shiftLeft(1));
    long oneSided = a.count.add(b.count).longValueExact() - 2 * both.trials();
    long differing = both.differing() + oneSided;
    double spread = before.unit() == Unit.AMOUNT ? spread(before.summary(), after.summary()) : 1;
    double widest = oneSided > 0 ? spread : Math.min(spread, (double) both.widestGap());
    double jackpot = Math.max(surprise(before), surprise(after));
    // Many small differences say nothing of whether a rare large value ever differs.
    long reassuring = isOwedToFew(before) || isOwedToFew(after) ? 0 : differing;
    return new PairedDifference(
        Fractions.quotient(b.sum.multiply(a.count).subtract(a.sum.multiply(b.count)), counts),
        Fractions.quotient(variance, counts.pow(3)),
        a.count.min(b.count).longValueExact(),
        widest * widest
            + (spread * spread - widest * widest) / (1 + reassuring)
            + jackpot * jackpot,
        differing,
        variance.signum() == 0 ? Double.POSITIVE_INFINITY : Fractions.quotient(apart, variance),
        unused -> 0);
  }

  private static boolean isOwedToFew(Metric metric) {
    return PrecisionRule.isQuiet((SampledSummary) metric.summary());
  }

  private static double surprise(Metric metric) {
    return metric.unit() == Unit.AMOUNT
        ? (double) ((SampledSummary) metric.summary()).surprise()
        : 0;
  }

  private static double spread(Summary a, Summary b) {
    double highest = Math.max(a.value(a.size() - 1), b.value(b.size() - 1));
    return Math.max(1, highest - Math.min(a.value(0), b.value(0)));
  }

  /** With a 95% interval that leaves room for differences too rare to have been seen. */
  IntervalEstimate estimate(Unit unit) {
    if (count < 2) {
      return within(unit, Double.POSITIVE_INFINITY);
    }
    double t = Intervals.student(Intervals.ALPHA, count - 1);
    double n = (double) count;
    double rest = other.applyAsDouble(Intervals.ALPHA);
    IntervalEstimate change =
        within(unit, t * StrictMath.sqrt(variance * n / (n - 1) + t * t * unseen / (n * n)) + rest);
    boolean unvaried = variance == 0 && (isIdentical() || (rest == 0 && differing == count));
    return unvaried ? change.unvariedIn(count) : change;
  }

  /** Whether the arms gave the same in every trial. */
  boolean isIdentical() {
    return differing == 0 && value == 0;
  }

  /** With the interval that a verdict rests on. */
  IntervalEstimate bounds(Unit unit, double alpha) {
    return within(
        unit,
        reachOfBounds(count, variance, Intervals.student(alpha)) + other.applyAsDouble(alpha));
  }

  /** How far those bounds would reach if no trial differed, and none could by more than 1. */
  double finestReach(double alpha) {
    return new PairedDifference(0, 0, count, 1, 0, 1, unused -> 0)
        .reachOfBounds(count, 0, Intervals.student(alpha));
  }

  /** About how many times the trials it would take for the bounds to reach no further than this. */
  double growthToReach(double wanted, double alpha) {
    LongToDoubleFunction student = Intervals.student(alpha);
    double rest = other.applyAsDouble(alpha);
    if (Double.isInfinite(rest)) {
      return BLIND_GROWTH;
    }
    double growth = 1.1;
    while (growth * count < RunOptions.MOST_TRIALS
        && reachOfBounds((long) (count * growth), variance / growth, student)
                + rest / StrictMath.sqrt(growth)
            > wanted) {
      growth *= 1.1;
    }
    return growth;
  }

  /**
   * Far out in the tails skew matters more, so both ends get the longer half of Wilson's interval.
   */
  private double reachOfBounds(long trials, double ofMeans, LongToDoubleFunction student) {
    if (trials < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double t = student.applyAsDouble(trials - 1);
    double n = (double) trials;
    double lean = t * t * StrictMath.sqrt(unseen) / (2 * n);
    return lean + StrictMath.sqrt(t * t * ofMeans * n / (n - 1) + lean * lean);
  }

  private IntervalEstimate within(Unit unit, double error) {
    double limit = unit == Unit.POINTS ? 1 : Double.POSITIVE_INFINITY;
    return IntervalEstimate.sampled(
        unit, value, Math.max(-limit, value - error), Math.min(limit, value + error));
  }
}
