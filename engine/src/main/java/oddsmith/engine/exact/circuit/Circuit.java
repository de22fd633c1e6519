package oddsmith.engine.exact.circuit;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.exact.circuit.Gate.Kind;
import oddsmith.engine.exact.weights.Budget;

/**
 * Makes gates in a normal form, so that what is left of the rules after different rolls is often
 * the very same gate. Each rule here is an identity on whole numbers, given the gates' bounds.
 */
public final class Circuit {
  private static final int SMALL_CONSTANTS = 128;

  final Budget budget;
  final GateTable table;
  final List<RandomSource> sources = new ArrayList<>();
  private final Gate[] small = new Gate[SMALL_CONSTANTS];

  public Circuit(Budget budget) {
    this.budget = budget;
    table = new GateTable(budget);
    for (int value = 0; value < small.length; value++) {
      small[value] = interned(value);
    }
  }

  /** Tells the budget that the gates are no longer needed. */
  public void release() {
    table.release();
  }

  /** Forgets every gate that these don't lead to. */
  void keepOnly(List<Gate> roots) {
    List<Gate> kept = new ArrayList<>(List.of(small));
    kept.addAll(roots);
    table.keepOnly(kept);
  }

  public Gate constant(long value) {
    return value >= 0 && value < small.length ? small[(int) value] : interned(value);
  }

  private Gate interned(long value) {
    return table.intern(
        Kind.CONSTANT, value, Gate.NO_INPUTS, Gate.NO_NUMBERS, Bounds.only(value), 0);
  }

  /** Some values side by side, whose joint odds can be asked for. */
  public Gate row(Gate... values) {
    return table.intern(Kind.ROW, 0, values, Gate.NO_NUMBERS, Bounds.TRUTH, 0);
  }

  Gate die(UnseenDie die) {
    RandomSource source = sources.get(die.source());
    Bounds bounds = source.boundsOf(die);
    return bounds.isSingle()
        ? constant(bounds.low())
        : table.intern(Kind.DIE, 0, Gate.NO_INPUTS, die.numbers(), bounds, source.stage + 1);
  }

  public Gate plus(Gate left, Gate right) {
    return sum(WeightedSum.of(left).add(right, 1));
  }

  public Gate minus(Gate left, Gate right) {
    return sum(WeightedSum.difference(left, right));
  }

  public Gate negated(Gate value) {
    return sum(WeightedSum.of(value).negate());
  }

  Gate sum(WeightedSum form) {
    if (form.size() == 0) {
      return constant(form.constant);
    }
    if (form.size() == 1 && form.factor(0) == 1 && form.constant == 0) {
      return form.term(0);
    }
    return table.intern(Kind.SUM, form.constant, form.terms(), form.factors(), form.bounds(), 0);
  }

  public Gate times(Gate left, Gate right) {
    if (left.isConstant()) {
      return sum(new WeightedSum(right.inputs.length).add(right, left.constant));
    }
    return right.isConstant()
        ? times(right, left)
        : gate(Kind.PRODUCT, Bounds.of(left).times(Bounds.of(right)), left, right);
  }

  /** Rounded down. Dividing by 0 gives 0. */
  public Gate quotient(Gate left, Gate right) {
    return right == small[0]
        ? right
        : gate(Kind.QUOTIENT, Bounds.of(left).dividedBy(Bounds.of(right)), left, right);
  }

  /** With the divisor's sign. Dividing by 0 leaves 0. */
  public Gate remainder(Gate left, Gate right) {
    if (left.isConstant() && right.isConstant() && right.constant != 0) {
      return constant(Math.floorMod(left.constant, right.constant));
    }
    Bounds bounds = new Bounds(Math.min(0, right.low + 1), Math.max(0, right.high - 1));
    return gate(Kind.REMAINDER, bounds, left, right);
  }

  public Gate atMost(Gate left, Gate right) {
    return compared(Kind.AT_MOST_ZERO, WeightedSum.difference(left, right));
  }

  public Gate equal(Gate left, Gate right) {
    return compared(Kind.IS_ZERO, WeightedSum.difference(left, right));
  }

  /** Whether a value isn't 0. */
  public Gate truth(Gate value) {
    return value.isTruth() ? value : not(equal(value, small[0]));
  }

  /** The opposite of a truth. */
  public Gate not(Gate truth) {
    return truth.kind == Kind.AT_MOST_ZERO
        ? compared(Kind.AT_MOST_ZERO, WeightedSum.inside(truth).negate().plus(1))
        : minus(small[1], truth);
  }

  Gate compared(Kind kind, WeightedSum form) {
    Bounds answers = form.bounds().compared(kind);
    if (answers.isSingle()) {
      return constant(answers.low());
    }
    if (kind == Kind.IS_ZERO && form.factor(0) < 0) {
      form.negate();
    }
    if (form.size() > 1) {
      return table.intern(kind, form.constant, form.terms(), form.factors(), answers, 0);
    }
    Gate term = form.term(0);
    long factor = form.factor(0);
    if (kind == Kind.IS_ZERO && form.constant % factor != 0) {
      return small[0];
    }
    if (term.high - term.low == 1) {
      // The bounds leave it open, so it holds for just one of the term's two values.
      boolean atLow = kind == Kind.IS_ZERO ? factor * term.low + form.constant == 0 : factor > 0;
      return atLow ? minus(constant(term.high), term) : minus(term, constant(term.low));
    }
    long constant = -Math.floorDiv(-form.constant, Math.abs(factor));
    return table.intern(kind, constant, form.terms(), new long[] {Long.signum(factor)}, answers, 0);
  }

  /** The lesser, which for truths is "and". */
  public Gate min(Gate left, Gate right) {
    return extreme(Kind.MIN, left, right);
  }

  /** The greater, which for truths is "or". */
  public Gate max(Gate left, Gate right) {
    return extreme(Kind.MAX, left, right);
  }

  /** A constant goes last and outermost, so that a chain holds only the one that counts. */
  Gate extreme(Kind kind, Gate left, Gate right) {
    boolean least = kind == Kind.MIN;
    if (left == right || left.high <= right.low) {
      return least ? left : right;
    }
    if (right.high <= left.low) {
      return least ? right : left;
    }
    if (left.kind == Kind.DIE && right.kind == Kind.DIE) {
      UnseenDie one = UnseenDie.of(left);
      UnseenDie other = UnseenDie.of(right);
      if (one.isBelow(other) || other.isBelow(one)) {
        return one.isBelow(other) == least ? left : right;
      }
    }
    if (left.isConstant()) {
      return extreme(kind, right, left);
    }
    if (endsInConstant(kind, right)) {
      return extreme(kind, extreme(kind, left, right.inputs[0]), right.inputs[1]);
    }
    if (endsInConstant(kind, left)) {
      return right.isConstant()
          ? extreme(kind, left.inputs[0], extreme(kind, left.inputs[1], right))
          : extreme(kind, extreme(kind, left.inputs[0], right), left.inputs[1]);
    }
    Bounds bounds =
        least
            ? new Bounds(Math.min(left.low, right.low), Math.min(left.high, right.high))
            : new Bounds(Math.max(left.low, right.low), Math.max(left.high, right.high));
    return gate(kind, bounds, left, right);
  }

  private static boolean endsInConstant(Kind kind, Gate gate) {
    return gate.kind == kind && gate.inputs[1].isConstant();
  }

  /** One of two values, by a truth. */
  public Gate select(Gate condition, Gate whenTrue, Gate whenFalse) {
    if (condition.isConstant() || whenTrue == whenFalse) {
      return condition == small[0] ? whenFalse : whenTrue;
    }
    if (whenTrue.isConstant() && whenFalse.isConstant()) {
      long step = Math.subtractExact(whenTrue.constant, whenFalse.constant);
      return sum(WeightedSum.of(whenFalse).add(condition, step));
    }
    if (whenTrue.isTruth() && whenFalse.isTruth()) {
      if (whenTrue.isConstant()) {
        return whenTrue == small[1] ? max(condition, whenFalse) : min(not(condition), whenFalse);
      }
      if (whenFalse.isConstant()) {
        return whenFalse == small[0] ? min(condition, whenTrue) : max(not(condition), whenTrue);
      }
    }
    Bounds bounds =
        new Bounds(Math.min(whenTrue.low, whenFalse.low), Math.max(whenTrue.high, whenFalse.high));
    return gate(Kind.SELECT, bounds, condition, whenTrue, whenFalse);
  }

  private Gate gate(Kind kind, Bounds bounds, Gate... inputs) {
    return bounds.isSingle()
        ? constant(bounds.low())
        : table.intern(kind, 0, inputs, Gate.NO_NUMBERS, bounds, 0);
  }
}
