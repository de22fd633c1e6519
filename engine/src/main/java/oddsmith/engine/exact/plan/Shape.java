package oddsmith.engine.exact.plan;

import java.util.Arrays;
import oddsmith.engine.ir.Op;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * The values that a number may take: from low to high, a stride apart. It tells which cells an
 * index can reach, so that one field of an array of records can be dropped while another is kept.
 */
record Shape(long low, long high, long stride) {
  static final Shape ANY = new Shape(Integer.MIN_VALUE, Integer.MAX_VALUE, 1);
  static final Shape TRUTH = between(0, 1);

  static Shape of(long only) {
    return new Shape(only, only, 0);
  }

  static Shape between(long low, long high) {
    return high <= low ? of(low) : new Shape(low, high, 1);
  }

  /** The true results of an operation, which may lie beyond what a number can hold. */
  static Shape of(Op op, Shape a, Shape b) {
    long stride = ArithmeticUtils.gcd(a.stride, b.stride);
    return switch (op) {
      case ADD, SAFE_ADD -> new Shape(a.low + b.low, a.high + b.high, stride);
      case SUBTRACT, SAFE_SUBTRACT -> new Shape(a.low - b.high, a.high - b.low, stride);
      case MULTIPLY, SAFE_MULTIPLY -> product(a, b);
      case MIN -> between(Math.min(a.low, b.low), Math.min(a.high, b.high));
      case MAX -> between(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case MOD -> b.low > 0 ? between(0, b.high - 1) : beyondAnyNumber();
      case DIVIDE, DIVIDE_UP ->
          b.low > 0 ? between(Math.min(a.low, 0), Math.max(a.high, 0)) : beyondAnyNumber();
      default -> TRUTH;
    };
  }

  private static Shape beyondAnyNumber() {
    return between(ANY.low - 1, ANY.high + 1);
  }

  private static Shape product(Shape a, Shape b) {
    long[] corners = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Arrays.sort(corners);
    if (corners[0] == corners[3]) {
      return of(corners[0]);
    }
    long stride = a.stride == 0 ? a.low * b.stride : b.stride == 0 ? b.low * a.stride : 1;
    return new Shape(corners[0], corners[3], Math.abs(stride));
  }

  boolean liesWithin(long least, long most) {
    return least <= low && high <= most;
  }

  /** The values within some bounds. Where there are none, any value will do: it is never used. */
  Shape within(long least, long most) {
    if (liesWithin(least, most)) {
      return this;
    }
    long step = Math.max(stride, 1);
    long first = low >= least ? low : least + Math.floorMod(low - least, step);
    long last = high <= most ? high : most - Math.floorMod(most - high, step);
    if (first >= last) {
      return of(first == last ? first : least);
    }
    return new Shape(first, last, stride);
  }

  Shape or(Shape other) {
    return between(Math.min(low, other.low), Math.max(high, other.high));
  }
}
