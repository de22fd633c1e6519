package oddsmith.engine.ir;

import oddsmith.engine.types.Range;

/**
 * The guess that every cell holds a small number, as JavaScript engines guess of their integers
 * (Hölzle, Chambers and Ungar, "Debugging Optimized Code with Dynamic Deoptimization", 1992, for
 * the method). Most sums and products of cells then can't overflow, and need no check. A number is
 * checked once, as it is stored, and a trial that breaks the guess is played again without it.
 */
public final class SmallIntegers {
  /** Room for a few million, and for a factor of 500 on top of that. */
  public static final int BITS = 22;

  public static final Range RANGE = new Range(-1 << BITS, (1 << BITS) - 1);

  private static final Fault TOO_LARGE =
      values -> {
        throw new IllegalStateException("a failed guess is no error of the pack's");
      };

  private SmallIntegers() {}

  public static boolean holds(int value) {
    return (value - RANGE.low()) >>> (BITS + 1) == 0;
  }

  /** The value, which breaks the guess unless it is small. */
  public static Expr guard(Expr value) {
    return new Expr.RangeCheck(
        value, FoldingBuilder.number(RANGE.low()), FoldingBuilder.number(RANGE.high()), TOO_LARGE);
  }

  public static boolean isGuard(Expr.RangeCheck check) {
    return check.fault().equals(TOO_LARGE);
  }
}
