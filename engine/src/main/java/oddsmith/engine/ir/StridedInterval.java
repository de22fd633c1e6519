package oddsmith.engine.ir;

import oddsmith.engine.types.Range;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one interval domain of every analysis: the numbers from low to high, a stride apart. The
 * stride tells which cells an index can reach, such as one field of each record in an array. A
 * single number has stride 0.
 *
 * <p>See Reps, Balakrishnan and Lim, "Intermediate-Representation Recovery from Low-Level Code",
 * 2006.
 */
public record StridedInterval(long low, long high, long stride) {
  public static final StridedInterval ANY = between(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final StridedInterval TRUTH = between(0, 1);

  public static StridedInterval of(long only) {
    return new StridedInterval(only, only, 0);
  }

  public static StridedInterval of(Range range) {
    return between(range.low(), range.high());
  }

  /** An empty interval arises only in unreachable code, where any value will do. */
  public static StridedInterval between(long low, long high) {
    return high <= low ? of(low) : new StridedInterval(low, high, 1);
  }

  /**
   * The true results of an operation on ints, which may not {@link #fits fit}. Division by zero has
   * none.
   */
  public static StridedInterval of(Op op, StridedInterval a, StridedInterval b) {
    return switch (op) {
      case ADD, SAFE_ADD -> new StridedInterval(a.low + b.low, a.high + b.high, commonStride(a, b));
      case SUBTRACT, SAFE_SUBTRACT ->
          new StridedInterval(a.low - b.high, a.high - b.low, commonStride(a, b));
      case MULTIPLY, SAFE_MULTIPLY -> product(a, b);
      case MIN, MAX, AND, OR -> between(apply(op, a.low, b.low), apply(op, a.high, b.high));
      case LESS, AT_MOST, GREATER, AT_LEAST -> corners(op, a, b);
      case DIVIDE, DIVIDE_UP ->
          b.spansZero() ? between(Integer.MIN_VALUE, 1L << 31) : corners(op, a, b);
      case MOD -> between(Math.min(0, b.low + 1), Math.max(0, b.high - 1));
      case EQUAL, NOT_EQUAL -> {
        boolean disjoint = a.high < b.low || b.high < a.low;
        yield disjoint || (a.low == a.high && b.low == b.high) ? corners(op, a, b) : TRUTH;
      }
    };
  }

  /** Whether the operation may overflow, or divide by zero. */
  public static boolean mayFail(Op op, StridedInterval a, StridedInterval b) {
    return op.canFail() && ((op.divides() && b.spansZero()) || !of(op, a, b).fits());
  }

  private static long commonStride(StridedInterval a, StridedInterval b) {
    return a.stride == 1 || b.stride == 1 ? 1 : ArithmeticUtils.gcd(a.stride, b.stride);
  }

  private static StridedInterval product(StridedInterval a, StridedInterval b) {
    StridedInterval bounds = corners(Op.MULTIPLY, a, b);
    long stride = a.stride == 0 ? a.low * b.stride : b.stride == 0 ? b.low * a.stride : 1;
    return bounds.stride == 0
        ? bounds
        : new StridedInterval(bounds.low, bounds.high, Math.abs(stride));
  }

  /** For an operator that is monotonic in each operand, whose extremes lie at the corners. */
  private static StridedInterval corners(Op op, StridedInterval a, StridedInterval b) {
    long first = apply(op, a.low, b.low);
    long second = apply(op, a.low, b.high);
    long third = apply(op, a.high, b.low);
    long fourth = apply(op, a.high, b.high);
    return between(
        Math.min(Math.min(first, second), Math.min(third, fourth)),
        Math.max(Math.max(first, second), Math.max(third, fourth)));
  }

  private static long apply(Op op, long a, long b) {
    return op.apply((int) a, (int) b);
  }

  private boolean spansZero() {
    return low <= 0 && 0 <= high;
  }

  /** Whether every value fits in an int. */
  public boolean fits() {
    return liesWithin(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  public boolean liesWithin(long least, long most) {
    return least <= low && high <= most;
  }

  /** The values within some bounds. If there are none, the code is unreachable and any will do. */
  public StridedInterval within(long least, long most) {
    if (liesWithin(least, most)) {
      return this;
    }
    long step = Math.max(stride, 1);
    long first = low >= least ? low : least + Math.floorMod(low - least, step);
    long last = high <= most ? high : most - Math.floorMod(most - high, step);
    if (first >= last) {
      return of(first == last ? first : least);
    }
    return new StridedInterval(first, last, stride);
  }

  public StridedInterval join(StridedInterval other) {
    return between(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** The bounds of the values that fit in an int. */
  public Range toRange() {
    return new Range(clamped(low), clamped(high));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StridedInterval that
        && low == that.low
        && high == that.high
        && stride == that.stride;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(low * 31 + high);
  }

  private static int clamped(long value) {
    return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
  }
}
