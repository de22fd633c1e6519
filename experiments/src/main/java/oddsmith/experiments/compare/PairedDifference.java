package oddsmith.experiments.compare;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.JointSums;
import oddsmith.experiments.sampling.JointTally;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Intervals;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;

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
 */
record PairedDifference(
    double value, double variance, long count, double unseen, long differing, double gain) {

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

  static PairedDifference of(Metric before, Metric after, Optional<JointTally> pairing) {
    Sums a = Sums.of(before);
    Sums b = Sums.of(after);
    JointSums both =
        switch (before.kind()) {
          case MEAN -> pairing.map(JointTally::ofValues).orElse(JointSums.NONE);
          case OUTCOME -> pairing.map(p -> p.ofMember(before.member())).orElse(JointSums.NONE);
          case SHARE ->
              JointSums.ofEvents(
                  a.count.longValueExact(),
                  a.sum.longValueExact(),
                  b.sum.longValueExact(),
                  pairing.map(JointTally::trials).orElse(0L));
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
    return new PairedDifference(
        Fractions.quotient(b.sum.multiply(a.count).subtract(a.sum.multiply(b.count)), counts),
        Fractions.quotient(variance, counts.pow(3)),
        a.count.min(b.count).longValueExact(),
        widest * widest + (spread * spread - widest * widest) / (1 + differing) + jackpot * jackpot,
        differing,
        variance.signum() == 0 ? Double.POSITIVE_INFINITY : Fractions.quotient(apart, variance));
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
    return within(unit, t * StrictMath.sqrt(variance * n / (n - 1) + t * t * unseen / (n * n)));
  }

  /** With the interval that a verdict rests on. */
  IntervalEstimate bounds(Unit unit, double alpha) {
    return within(unit, reachOfBounds(count, variance, Intervals.student(alpha)));
  }

  /** How far those bounds would reach if no trial differed, and none could by more than 1. */
  double finestReach(double alpha) {
    return new PairedDifference(0, 0, count, 1, 0, 1)
        .reachOfBounds(count, 0, Intervals.student(alpha));
  }

  /** About how many times the trials it would take for the bounds to reach no further than this. */
  double growthToReach(double wanted, double alpha) {
    LongToDoubleFunction student = Intervals.student(alpha);
    double growth = 1.1;
    while (growth * count < RunOptions.MOST_TRIALS
        && reachOfBounds((long) (count * growth), variance / growth, student) > wanted) {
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
