package oddsmith.engine.exact.circuit;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import oddsmith.engine.exact.circuit.Gate.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Joins the values that a variable has on two paths. It works harder than {@link Circuit#select} to
 * find what the branch was for: a count becomes a sum, and a sort becomes a network of minima and
 * maxima, in which the highest two dice depend on nothing but the highest two so far.
 */
public final class Joins {
  /** How far into two gates an assumption is followed. A step of an insertion sort needs 2. */
  private static final int DEPTH = 2;

  /** Says that one gate is at most another. */
  private record Order(Gate lesser, Gate greater) {}

  private final Circuit circuit;

  /** What each comparison says if it holds. If it doesn't, the reverse is so. */
  private final Map<Gate, Order> meanings = new HashMap<>();

  private final Map<Long, Boolean> proved = new HashMap<>();

  public Joins(Circuit circuit) {
    this.circuit = circuit;
  }

  /** Whether one value is less than another, or at most that if it isn't strict. */
  public Gate less(Gate left, Gate right, boolean strict) {
    if (isNegation(left) && isNegation(right)) {
      return less(circuit.negated(right), circuit.negated(left), strict);
    }
    Gate holds = strict ? circuit.not(circuit.atMost(right, left)) : circuit.atMost(left, right);
    if (!holds.isConstant()) {
      meanings.put(holds, new Order(left, right));
    }
    return holds;
  }

  /** One of two values, by a truth. */
  public Gate select(Gate condition, Gate whenTrue, Gate whenFalse) {
    if (condition.isConstant() || whenTrue == whenFalse) {
      return circuit.select(condition, whenTrue, whenFalse);
    }
    if (isNegation(whenTrue) && isNegation(whenFalse)) {
      return circuit.negated(
          select(condition, circuit.negated(whenTrue), circuit.negated(whenFalse)));
    }
    Gate extreme = asExtreme(meanings.get(condition), whenTrue, whenFalse);
    if (extreme != null) {
      return extreme;
    }
    WeightedSum otherwise = WeightedSum.of(whenFalse);
    WeightedSum common = WeightedSum.of(whenTrue).inCommonWith(otherwise);
    if (common.size() == 0) {
      return circuit.select(condition, whenTrue, whenFalse);
    }
    Gate both = circuit.sum(common.plus(otherwise.constant));
    return circuit.plus(
        both,
        circuit.select(condition, circuit.minus(whenTrue, both), circuit.minus(whenFalse, both)));
  }

  /** A sort by {@code -die} compares these, and moves the dice themselves. */
  private static boolean isNegation(Gate gate) {
    boolean negative = gate.kind == Kind.SUM;
    for (long factor : gate.numbers) {
      negative &= factor < 0;
    }
    return negative;
  }

  private @Nullable Gate asExtreme(@Nullable Order holds, Gate whenTrue, Gate whenFalse) {
    if (holds == null) {
      return null;
    }
    Order fails = new Order(/* lesser= */ holds.greater, /* greater= */ holds.lesser);
    Kind kind;
    if (follows(holds, whenTrue, whenFalse, DEPTH) && follows(fails, whenFalse, whenTrue, DEPTH)) {
      kind = Kind.MIN;
    } else if (follows(holds, whenFalse, whenTrue, DEPTH)
        && follows(fails, whenTrue, whenFalse, DEPTH)) {
      kind = Kind.MAX;
    } else {
      return null;
    }
    if (isAtMost(whenTrue, whenFalse)) {
      return kind == Kind.MIN ? whenTrue : whenFalse;
    }
    if (isAtMost(whenFalse, whenTrue)) {
      return kind == Kind.MIN ? whenFalse : whenTrue;
    }
    return circuit.extreme(kind, whenTrue, whenFalse);
  }

  /** Whether {@code a} can be shown to be at most {@code b}, given an order. */
  private boolean follows(Order given, Gate a, Gate b, int depth) {
    return isAtMost(a, b)
        || (isAtMost(a, given.lesser) && isAtMost(given.greater, b))
        || (depth > 0 && byParts(a, b, (x, y) -> follows(given, x, y, depth - 1)));
  }

  /** Whether {@code a} can be shown to be at most {@code b}, whatever is rolled. */
  private boolean isAtMost(Gate a, Gate b) {
    circuit.budget.spend(2);
    if (a == b || a.high <= b.low) {
      return true;
    }
    if (a.low > b.high) {
      return false;
    }
    if (a.kind == Kind.DIE && b.kind == Kind.DIE) {
      return UnseenDie.of(a).isBelow(UnseenDie.of(b));
    }
    // Multiplied by an odd number, which keeps pairs apart and scatters their hashes.
    long pair = ((long) a.id << 32 | b.id) * 0x9E37_79B9_7F4A_7C15L;
    circuit.budget.spend(8);
    Boolean known = proved.get(pair);
    if (known == null) {
      circuit.budget.spend(30);
      known = byParts(a, b, this::isAtMost);
      proved.put(pair, known);
    }
    return known;
  }

  /** Whitman's conditions for one term of a lattice to be below another ("Free Lattices", 1941). */
  private static boolean byParts(Gate a, Gate b, BiPredicate<Gate, Gate> atMost) {
    return (a.kind == Kind.MAX && atMost.test(a.inputs[0], b) && atMost.test(a.inputs[1], b))
        || (b.kind == Kind.MIN && atMost.test(a, b.inputs[0]) && atMost.test(a, b.inputs[1]))
        || (a.kind == Kind.MIN && (atMost.test(a.inputs[0], b) || atMost.test(a.inputs[1], b)))
        || (b.kind == Kind.MAX && (atMost.test(a, b.inputs[0]) || atMost.test(a, b.inputs[1])));
  }
}
