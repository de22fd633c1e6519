package oddsmith.experiments.stats;

import java.math.BigInteger;

/**
 * Two figures' values, or one figure's on two arms, over the trials in which both have one.
 *
 * @param products the sum of one arm's value times the other's
 * @param differing in how many of these trials the two differ
 * @param widestGap the most that they differ by
 */
public record JointSums(
    long trials,
    BigInteger sumBefore,
    BigInteger sumAfter,
    BigInteger products,
    long differing,
    long widestGap) {

  public static final JointSums NONE = ofEvents(0, 0, 0, 0);

  /** For something that either happens or doesn't: how often it did on each arm, and on both. */
  public static JointSums ofEvents(long trials, long before, long after, long both) {
    return new JointSums(
        trials,
        BigInteger.valueOf(before),
        BigInteger.valueOf(after),
        BigInteger.valueOf(both),
        before + after - 2 * both,
        1);
  }

  /** Finds the sums of two derived figures, by their names. */
  @FunctionalInterface
  public interface Source {
    Source NONE = (before, after) -> JointSums.NONE;

    JointSums of(String before, String after);
  }
}
