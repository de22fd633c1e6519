package oddsmith.engine.exact.circuit;

/**
 * The least and greatest that a gate can be. They are longs, since a gate holds the true result of
 * an operation that overflows. One that passes even those throws {@link ArithmeticException}.
 */
public record Bounds(long low, long high) {
  static final Bounds TRUTH = new Bounds(0, 1);

  static Bounds of(Gate gate) {
    return new Bounds(gate.low, gate.high);
  }

  static Bounds only(long value) {
    return new Bounds(value, value);
  }

  public boolean isSingle() {
    return low == high;
  }

  /** The values that both allow. If there are none the code can't be reached, and any will do. */
  public Bounds within(long least, long most) {
    long from = Math.max(low, least);
    return new Bounds(from, Math.max(from, Math.min(high, most)));
  }

  boolean misses(Gate gate) {
    return gate.high < low || high < gate.low;
  }

  Bounds plus(long amount) {
    return new Bounds(Math.addExact(low, amount), Math.addExact(high, amount));
  }

  Bounds times(Bounds other) {
    return around(
        Math.multiplyExact(low, other.low),
        Math.multiplyExact(low, other.high),
        Math.multiplyExact(high, other.low),
        Math.multiplyExact(high, other.high));
  }

  Bounds dividedBy(Bounds other) {
    if (other.low <= 0 && 0 <= other.high) {
      long largest = Math.max(Math.absExact(low), Math.absExact(high));
      return new Bounds(low >= 0 && other.low == 0 ? 0 : -largest, largest);
    }
    return around(
        Math.floorDiv(low, other.low),
        Math.floorDiv(low, other.high),
        Math.floorDiv(high, other.low),
        Math.floorDiv(high, other.high));
  }

  /** What a comparison with zero of a number within these bounds can give. */
  Bounds compared(Gate.Kind comparison) {
    boolean equality = comparison == Gate.Kind.IS_ZERO;
    if (low > 0 || (equality && high < 0)) {
      return only(0);
    }
    return high <= 0 && (!equality || low == 0) ? only(1) : TRUTH;
  }

  private static Bounds around(long a, long b, long c, long d) {
    return new Bounds(
        Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
  }
}
