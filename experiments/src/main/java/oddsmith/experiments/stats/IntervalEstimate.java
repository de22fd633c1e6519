package oddsmith.experiments.stats;

import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A number and how well it is known. An exact one has both ends at its value. Where too few trials
 * have been played to say anything, the ends are infinite.
 *
 * @param fraction null where it is sampled, irrational, or had an endless tail cut off
 * @param unvaried the number of trials, where all gave this very value but nothing proves that they
 *     must; otherwise 0
 */
public record IntervalEstimate(
    Unit unit,
    double value,
    double low,
    double high,
    boolean exact,
    @Nullable BigFraction fraction,
    long unvaried) {
  /** How many standard errors a 95% interval reaches each way. */
  public static final double Z_95 = 1.96;

  /** What the number is, which decides how it is written. */
  public enum Unit {
    /** From 0 to 1, written as a percentage. */
    CHANCE,
    /** A difference between two chances, written in percentage points. */
    POINTS,
    /** Anything else. */
    AMOUNT
  }

  public static IntervalEstimate sampled(Unit unit, double value, double low, double high) {
    return new IntervalEstimate(
        unit, value, Math.min(low, value), Math.max(high, value), false, null, 0);
  }

  public static IntervalEstimate exactly(Unit unit, BigFraction fraction) {
    double value = Fractions.quotient(fraction);
    return new IntervalEstimate(unit, value, value, value, true, fraction, 0);
  }

  /** Worked out rather than sampled, but with no fraction to show for it. */
  public static IntervalEstimate solved(Unit unit, double value) {
    return new IntervalEstimate(unit, value, value, value, true, null, 0);
  }

  /** The same, where each of so many trials gave this value. */
  public IntervalEstimate unvariedIn(long trials) {
    return new IntervalEstimate(unit, value, low, high, exact, fraction, trials < 2 ? 0 : trials);
  }

  /** How far the interval reaches from the value, on its longer side. */
  public double error() {
    return Math.max(value - low, high - value);
  }

  public boolean covers(double number) {
    return low <= number && number <= high;
  }
}
