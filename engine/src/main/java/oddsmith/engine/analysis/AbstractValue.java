package oddsmith.engine.analysis;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.StridedInterval;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a number at one point of a program.
 *
 * @param range holds every value that it can take
 * @param typical an estimate of its mean, which for a truth is the chance that it holds. NaN marks
 *     a sentinel, such as the 9999 that the search for a minimum starts from
 * @param step how far one random event can move it; 0 if luck has no say
 * @param summands the variables and regions whose value it is, plus something
 * @param offsets for a sum of indexes, the values that it can take, more closely than the range
 */
record AbstractValue(
    StridedInterval range,
    double typical,
    double step,
    Set<Object> summands,
    @Nullable Offsets offsets) {
  static final AbstractValue ZERO = constant(0);
  static final AbstractValue UNKNOWN = of(StridedInterval.ANY, 0, 1);

  /** No branch that can be taken gets a weight of zero. */
  private static final double LEAST_CHANCE = 1e-12;

  /** A range any wider than this is taken to be open, and says nothing of what is likely. */
  private static final long WIDEST_INFORMATIVE = 1_000_000_000;

  static AbstractValue constant(long value) {
    return of(StridedInterval.of(value), (double) value, 0);
  }

  static AbstractValue of(StridedInterval range, double typical, double step) {
    return of(range, typical, step, Set.of());
  }

  private static AbstractValue of(
      StridedInterval any, double typical, double step, Set<Object> summands) {
    StridedInterval range = any.within(Integer.MIN_VALUE, Integer.MAX_VALUE);
    return new AbstractValue(
        range,
        summands.isEmpty() ? clamp(typical, range) : typical,
        Math.min(step, (double) (range.high() - range.low())),
        summands,
        null);
  }

  /** Any value of the range, as likely as any other. */
  static AbstractValue uniform(StridedInterval range, double step) {
    return of(range, isOpen(range) ? 0 : (range.low() + range.high()) / 2.0, step);
  }

  static boolean isOpen(StridedInterval range) {
    return range.high() - range.low() > WIDEST_INFORMATIVE;
  }

  private static double clamp(double value, StridedInterval range) {
    return Math.max((double) range.low(), Math.min((double) range.high(), value));
  }

  boolean isRandom() {
    return step > 0;
  }

  boolean isSentinel() {
    return Double.isNaN(typical);
  }

  /** The typical value, with a sentinel counted as the number that it is. */
  double mean() {
    return isSentinel() ? (double) range.low() : typical;
  }

  AbstractValue within(long low, long high) {
    return range.liesWithin(low, high) ? this : withRange(range.within(low, high));
  }

  AbstractValue withRange(StridedInterval other) {
    return new AbstractValue(other, typical, step, summands, other.equals(range) ? offsets : null);
  }

  AbstractValue withTypical(double other) {
    return new AbstractValue(range, other, step, summands, offsets);
  }

  AbstractValue withStepOfAtLeast(double least) {
    return new AbstractValue(range, typical, Math.max(step, least), summands, offsets);
  }

  AbstractValue withSummands(Set<Object> others) {
    return others.isEmpty() && summands.isEmpty()
        ? this
        : new AbstractValue(range, typical, step, others, offsets);
  }

  private AbstractValue withOffsets(Offsets others) {
    return new AbstractValue(range, typical, step, summands, others);
  }

  Offsets asOffsets() {
    return offsets != null ? offsets : Offsets.of(range);
  }

  /**
   * This value or the other. Where luck chooses, the gap between them is itself a step.
   *
   * @param share the chance of this one
   */
  AbstractValue join(AbstractValue other, double share, boolean byChance) {
    if (equals(other)) {
      return this;
    }
    StridedInterval both = range.join(other.range);
    if (isSentinel() || other.isSentinel()) {
      return (isSentinel() ? other : this).withRange(both);
    }
    double widest = Math.max(step, other.step);
    double gap = Math.abs(typical - other.typical);
    double jump = byChance ? Math.max(1, gap + Math.min(gap, widest / 2)) : 0;
    Set<Object> common = summands;
    if (!other.summands.containsAll(summands)) {
      common = new HashSet<>(summands);
      common.retainAll(other.summands);
    }
    return of(both, share * typical + (1 - share) * other.typical, Math.max(widest, jump), common);
  }

  /** The range, opened on each side on which the later one passes it (Cousot's widening). */
  static StridedInterval widen(StridedInterval earlier, StridedInterval later) {
    if (later.liesWithin(earlier.low(), earlier.high())) {
      return earlier.join(later);
    }
    return StridedInterval.between(
        later.low() < earlier.low() ? Integer.MIN_VALUE : earlier.low(),
        later.high() > earlier.high() ? Integer.MAX_VALUE : earlier.high());
  }

  static AbstractValue apply(Op op, AbstractValue a, AbstractValue b) {
    StridedInterval range = StridedInterval.of(op, a.range, b.range);
    double x = a.mean();
    double y = b.mean();
    double step = Math.max(a.step, b.step);
    return switch (op) {
      case ADD -> of(range, x + y, step, union(a.summands, b.summands));
      case SAFE_ADD ->
          of(range, x + y, step, union(a.summands, b.summands))
              .withOffsets(a.asOffsets().plus(b.asOffsets()));
      case SUBTRACT, SAFE_SUBTRACT -> of(range, x - y, step, a.summands);
      case MULTIPLY, SAFE_MULTIPLY ->
          of(
              range,
              x * y,
              Math.max(a.step * (Math.abs(y) + b.step), b.step * (Math.abs(x) + a.step)));
      case DIVIDE, DIVIDE_UP -> quotient(range, a, b);
      case MOD -> of(range, y / 2, step > 0 ? Math.abs(y) + b.step : 0);
      case MIN -> of(range, extreme(a, b, Math.min(x, y)), step);
      case MAX -> of(range, extreme(a, b, Math.max(x, y)), step);
      case AND -> of(range, x * y, step);
      case OR -> of(range, x + y - x * y, step);
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
          of(range, chance(op, a, b), step > 0 ? 1 : 0);
    };
  }

  private static double extreme(AbstractValue a, AbstractValue b, double ofMeans) {
    return a.isSentinel() ? b.typical : b.isSentinel() ? a.typical : ofMeans;
  }

  private static Set<Object> union(Set<Object> first, Set<Object> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<Object> all = new HashSet<>(first);
    all.addAll(second);
    return all;
  }

  private static AbstractValue quotient(StridedInterval range, AbstractValue a, AbstractValue b) {
    double floor = (double) Math.max(1, Math.max(b.range.low(), -b.range.high()));
    double usual = Math.max(floor, Math.abs(b.mean()));
    double least = Math.max(floor, usual - b.step);
    double step = Math.max(a.step / least, Math.abs(a.mean()) * (1 / least - 1 / usual));
    return of(
        range,
        a.mean() / Math.copySign(usual, b.mean()),
        a.isRandom() || b.isRandom() ? Math.max(1, step) : 0);
  }

  /**
   * How likely a comparison is, if the difference of its sides is uniform over their ranges
   * (Patterson, "Accurate static branch prediction by value range propagation", 1995).
   */
  private static double chance(Op op, AbstractValue a, AbstractValue b) {
    if (a.range.equals(StridedInterval.TRUTH) && b.range.low() == b.range.high()) {
      int fixed = (int) b.range.low();
      return a.mean() * op.apply(1, fixed) + (1 - a.mean()) * op.apply(0, fixed);
    }
    double low = a.plausible(-1) - b.plausible(1);
    double values = a.plausible(1) - b.plausible(-1) - low + 1;
    double below = Math.max(0, Math.min(1, -low / values));
    double atMost = Math.max(0, Math.min(1, (1 - low) / values));
    double chance =
        below * op.apply(0, 1) + (atMost - below) * op.apply(0, 0) + (1 - atMost) * op.apply(1, 0);
    return Math.max(LEAST_CHANCE, Math.min(1 - LEAST_CHANCE, chance));
  }

  /** One end of the range, or of the values near the typical one where the range is open. */
  private double plausible(int side) {
    return isOpen(range)
        ? clamp(mean() + side * (Math.abs(mean()) + step + 1), range)
        : (double) (side < 0 ? range.low() : range.high());
  }

  // Written out, here and in the records that it holds: the analysis compares millions of values,
  // and
  // the methods that a record is given are slow until C2 has compiled them.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof AbstractValue that
            && Double.compare(typical, that.typical) == 0
            && Double.compare(step, that.step) == 0
            && range.equals(that.range)
            && summands.equals(that.summands)
            && Objects.equals(offsets, that.offsets));
  }

  @Override
  public int hashCode() {
    return (range.hashCode() * 31 + Double.hashCode(typical)) * 31 + Double.hashCode(step);
  }

  /** For a truth, the chance that it comes out this way; 0 only if it can't. */
  double chanceOf(boolean truth) {
    boolean possible = truth ? range.high() > 0 : range.low() < 1;
    return possible ? Math.max(LEAST_CHANCE, Math.min(1, truth ? mean() : 1 - mean())) : 0;
  }
}
