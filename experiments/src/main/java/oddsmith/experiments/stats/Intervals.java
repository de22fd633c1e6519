package oddsmith.experiments.stats;

import java.util.function.LongToDoubleFunction;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/**
 * Fixed-sample 95% confidence intervals, which docs/statistics.md explains. For repeated looks, see
 * {@link ConfidenceSequence}.
 */
public final class Intervals {
  /** The normal quantile that leaves 2.5% above it. */
  public static final double Z = 1.959963984540054;

  public static final double ALPHA = 0.05;

  /** From here on a series gives Student's quantile to six digits, and far sooner. */
  private static final long MANY_DEGREES = 200;

  /**
   * The latest quantile found for each smaller number of degrees. Finding one is a search, and a
   * comparison asks for the same few many thousands of times. A race only repeats the work.
   */
  private static final @Nullable Quantile[] RECENT = new Quantile[2 * (int) MANY_DEGREES];

  private record Quantile(double alpha, double value) {}

  private Intervals() {}

  /** Wilson's interval. Commons Math's takes ints, and overflows from about 2^30 trials. */
  public static IntervalEstimate wilson(long hits, long trials) {
    double n = (double) trials;
    double centre = (hits + Z * Z / 2) / (n + Z * Z);
    double half = Z * StrictMath.sqrt(hits * ((trials - hits) / n) + Z * Z / 4) / (n + Z * Z);
    double low = hits == 0 ? 0 : centre - half;
    double high = hits == trials ? 1 : centre + half;
    return IntervalEstimate.sampled(Unit.CHANCE, hits / n, low, high);
  }

  /**
   * Student's interval, stretched towards a long tail as Wilson's is: a higher true mean would come
   * with a variance that is higher by the third moment over the second.
   *
   * <p>Values past those seen may have a chance of up to t^2/n, as Wilson's interval says of any
   * event that never came. Each half takes in that chance times the room on its side, in
   * quadrature. No half is shorter than for an unseen value one away, so the interval never has no
   * width.
   */
  public static IntervalEstimate mean(long count, Moments moments, long roomBelow, long roomAbove) {
    if (count < 2) {
      return unbounded(moments.mean(), Double.NEGATIVE_INFINITY);
    }
    double t = student(ALPHA, count - 1);
    double plain = t * StrictMath.sqrt(moments.second() / (count - 1));
    double lean = moments.second() == 0 ? 0 : t * t * moments.third() / moments.second() / count;
    double root = StrictMath.sqrt(plain * plain + lean * lean / 4);
    double unseen = t * t / count;
    return IntervalEstimate.sampled(
        Unit.AMOUNT,
        moments.mean(),
        moments.mean() - half(Math.max(plain, root - lean / 2), unseen, roomBelow),
        moments.mean() + half(Math.max(plain, root + lean / 2), unseen, roomAbove));
  }

  /** An option's worth: a chance if the goal is a bool. Nothing is known of an amount's range. */
  public static IntervalEstimate of(OptionWorth worth) {
    boolean isChance = worth.goal().report().type().equals(Type.BOOL);
    if (worth.isExact()) {
      return IntervalEstimate.solved(isChance ? Unit.CHANCE : Unit.AMOUNT, worth.mean());
    }
    return isChance
        ? wilson(Math.round(worth.mean() * worth.rollouts()), worth.rollouts())
        : mean(worth.rollouts(), new Moments(worth.mean(), worth.second(), worth.third(), 0), 1, 1);
  }

  private static double half(double ofSeen, double unseen, long room) {
    // The stretch has already allowed for a value one past those seen.
    return Math.max(unseen, StrictMath.hypot(ofSeen, unseen * (double) Math.max(0, room - 1)));
  }

  /** From the spread of the squared distances, on a log scale, so it assumes no bell curve. */
  public static IntervalEstimate sd(long count, Moments moments, long surprise) {
    if (count < 2) {
      return unbounded(0, 0);
    }
    double t = student(ALPHA, count - 1);
    double second = moments.second();
    double unseen = t * t / count * Math.max(1, (double) surprise * surprise);
    if (second == 0) {
      return IntervalEstimate.sampled(Unit.AMOUNT, 0, 0, StrictMath.sqrt(unseen));
    }
    double variance = second * count / (count - 1);
    double kurtosis = moments.fourth() / (second * second);
    double logError = StrictMath.sqrt((kurtosis - (count - 3.0) / (count - 1)) / (count - 1));
    double factor = StrictMath.exp(t * logError);
    // A variance that is owed to a few trials is as unsure as their count: Byar's lower limit.
    double poisson = Math.max(0, 1 - logError * logError / 9 - t * logError / 3);
    return IntervalEstimate.sampled(
        Unit.AMOUNT,
        StrictMath.sqrt(variance),
        StrictMath.sqrt(variance * Math.min(1 / factor, poisson * poisson * poisson)),
        StrictMath.sqrt(Math.max(variance * factor, variance + unseen)));
  }

  /** How many standard errors an interval needs on each side to miss with this chance. */
  public static double student(double alpha, long degrees) {
    if (degrees < MANY_DEGREES) {
      return studentBySearch(alpha, degrees);
    }
    return student(alpha).applyAsDouble(degrees);
  }

  /** The same by the degrees of freedom, for a caller that tries many. */
  public static LongToDoubleFunction student(double alpha) {
    double z = alpha == ALPHA ? Z : StrictMath.sqrt(2) * Erf.erfcInv(alpha);
    return degrees ->
        degrees < MANY_DEGREES ? student(alpha, degrees) : studentBySeries(z, degrees);
  }

  private static double studentBySearch(double alpha, long degrees) {
    int place = 2 * (int) degrees + (alpha == ALPHA ? 0 : 1);
    Quantile known = RECENT[place];
    if (known == null || known.alpha() != alpha) {
      TDistribution student = new TDistribution(null, (double) degrees, 1e-12);
      known = new Quantile(alpha, -student.inverseCumulativeProbability(alpha / 2));
      RECENT[place] = known;
    }
    return known.value();
  }

  private static double studentBySeries(double z, long degrees) {
    double square = z * z;
    double second = ((5 * square + 16) * square + 3) / 96;
    return z * (1 + ((square + 1) / 4 + second / degrees) / degrees);
  }

  private static IntervalEstimate unbounded(double value, double low) {
    return IntervalEstimate.sampled(Unit.AMOUNT, value, low, Double.POSITIVE_INFINITY);
  }
}
