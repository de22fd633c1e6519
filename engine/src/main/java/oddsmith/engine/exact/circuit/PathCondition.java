package oddsmith.engine.exact.circuit;

import oddsmith.engine.exact.circuit.Gate.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The branches that symbolic execution has taken to reach some point, as a path in a tree of them,
 * and the bounds that they put on gates.
 */
public final class PathCondition {
  /** A bound on a gate that is no multiple of another, and the bounds found before it. */
  private record Known(Gate gate, Bounds bounds, @Nullable Known earlier) {}

  /** A sum, as a multiple of a gate that a bound can be filed under, plus a constant. */
  private record Multiple(Gate base, long factor, long constant) {}

  private final Circuit circuit;
  private final PathCondition parent;
  private final int depth;
  private final Gate condition;
  private final boolean holds;
  private final @Nullable Known known;

  /** The path that has taken no branch. */
  public PathCondition(Circuit circuit) {
    this.circuit = circuit;
    parent = this;
    depth = 0;
    condition = circuit.constant(1);
    holds = true;
    known = null;
  }

  private PathCondition(PathCondition parent, Gate condition, boolean holds) {
    circuit = parent.circuit;
    this.parent = parent;
    depth = parent.depth + 1;
    this.condition = condition;
    this.holds = holds;
    known = learn(parent.known, condition, Bounds.only(holds ? 1 : 0));
  }

  /** This path, continued where a truth does or doesn't hold. */
  public PathCondition and(Gate truth, boolean isSo) {
    return new PathCondition(this, truth, isSo);
  }

  public int depth() {
    return depth;
  }

  /** The path before its last branch. */
  public PathCondition parent() {
    return parent;
  }

  /** The longest path that both begin with. */
  public PathCondition sharedWith(PathCondition other) {
    PathCondition one = cutTo(other.depth);
    PathCondition two = other.cutTo(depth);
    while (one != two) {
      circuit.budget.spend(1);
      one = one.parent;
      two = two.parent;
    }
    return one;
  }

  private PathCondition cutTo(int length) {
    circuit.budget.spend(1L + Math.max(0, depth - length));
    PathCondition start = this;
    while (start.depth > length) {
      start = start.parent;
    }
    return start;
  }

  /** Whether the dice lead here, given that they lead along the first so many branches. */
  public Gate isTakenAfter(int length) {
    Gate all = circuit.constant(1);
    for (PathCondition step = this; step.depth > length; step = step.parent) {
      all = circuit.min(step.holds ? step.condition : circuit.not(step.condition), all);
    }
    return all;
  }

  /** Tells two paths apart: the first was taken if the truth does, or doesn't, hold. */
  public record Fork(Gate truth, boolean holds) {}

  /** What tells this path from another, given that one of them was taken and not both. */
  public Fork forkFrom(PathCondition other) {
    int shared = sharedWith(other).depth;
    PathCondition mine = cutTo(shared + 1);
    PathCondition theirs = other.cutTo(shared + 1);
    return Math.min(depth, other.depth) > shared
            && mine.condition == theirs.condition
            && mine.holds != theirs.holds
        ? new Fork(mine.condition, mine.holds)
        : new Fork(isTakenAfter(shared), true);
  }

  /** The values that a gate can have on this path. */
  public Bounds boundsOf(Gate gate) {
    return boundsOf(known, gate);
  }

  /** A gate, no more complex, that has the same value on this path. */
  public Gate narrowed(Gate gate) {
    if (known == null || gate.isConstant()) {
      return gate;
    }
    Bounds bounds = boundsOf(gate);
    if (bounds.isSingle()) {
      return circuit.constant(bounds.low());
    }
    if (gate.kind == Kind.SELECT) {
      Bounds truth = boundsOf(gate.inputs[0]);
      if (truth.isSingle()) {
        return narrowed(gate.inputs[truth.low() == 1 ? 1 : 2]);
      }
    }
    return pruned(gate, bounds);
  }

  /**
   * Whether a gate is a choice among constants, of which the one chosen is at most another gate.
   */
  public boolean isPlaceWithin(Gate choice, Gate limit) {
    if (choice.isConstant()) {
      return choice.constant <= boundsOf(limit).low();
    }
    if (isTwoValued(choice)) {
      return and(choice.inputs[0], true)
              .isPlaceWithin(circuit.constant(choice.constant + choice.numbers[0]), limit)
          && and(choice.inputs[0], false).isPlaceWithin(circuit.constant(choice.constant), limit);
    }
    return isChain(choice)
        && and(choice.inputs[0], true).isPlaceWithin(choice.inputs[1], limit)
        && and(choice.inputs[0], false).isPlaceWithin(choice.inputs[2], limit);
  }

  private static boolean isTwoValued(Gate gate) {
    return gate.kind == Kind.SUM && gate.inputs.length == 1 && gate.inputs[0].isTruth();
  }

  private static boolean isChain(Gate gate) {
    return gate.kind == Kind.SELECT && (gate.inputs[1].isConstant() || gate.inputs[2].isConstant());
  }

  /** Drops the constants that are out of bounds from a choice among them, as a search gives. */
  private Gate pruned(Gate gate, Bounds bounds) {
    if (bounds.low() <= gate.low && gate.high <= bounds.high()) {
      return gate;
    }
    if (isTwoValued(gate)) {
      return circuit.constant(gate.low < bounds.low() ? gate.high : gate.low);
    }
    if (gate.kind != Kind.SELECT) {
      return gate;
    }
    Gate whenTrue = gate.inputs[1];
    Gate whenFalse = gate.inputs[2];
    if (bounds.misses(whenTrue) || bounds.misses(whenFalse)) {
      return pruned(bounds.misses(whenTrue) ? whenFalse : whenTrue, bounds);
    }
    return isChain(gate)
        ? circuit.select(gate.inputs[0], pruned(whenTrue, bounds), pruned(whenFalse, bounds))
        : gate;
  }

  private Bounds boundsOf(@Nullable Known facts, Gate gate) {
    if (facts == null || gate.isConstant()) {
      return Bounds.of(gate);
    }
    if (gate.kind == Kind.SUM) {
      return boundsOf(facts, multiple(gate));
    }
    Bounds own = lookUp(facts, gate);
    return gate.isComparison() && !own.isSingle()
        ? boundsOf(facts, multiple(gate)).compared(gate.kind)
        : own;
  }

  private Bounds boundsOf(Known facts, Multiple sum) {
    Bounds base = sum.base.kind == Kind.SUM ? lookUp(facts, sum.base) : boundsOf(facts, sum.base);
    return base.times(Bounds.only(sum.factor)).plus(sum.constant);
  }

  private Bounds lookUp(@Nullable Known facts, Gate gate) {
    circuit.budget.spend(4L + depth);
    for (Known fact = facts; fact != null; fact = fact.earlier) {
      if (fact.gate == gate) {
        return fact.bounds;
      }
    }
    return Bounds.of(gate);
  }

  private Multiple multiple(Gate sum) {
    if (sum.inputs.length == 1) {
      return new Multiple(sum.inputs[0], sum.numbers[0], sum.constant);
    }
    WeightedSum terms = WeightedSum.inside(sum);
    terms.constant = 0;
    boolean negative = sum.numbers[0] < 0;
    return new Multiple(
        circuit.sum(negative ? terms.negate() : terms), negative ? -1 : 1, sum.constant);
  }

  /** Adds that a gate lies within some bounds, and what follows for its inputs. */
  private @Nullable Known learn(@Nullable Known facts, Gate gate, Bounds bounds) {
    if (gate.kind == Kind.SUM) {
      return learn(facts, multiple(gate), bounds.low(), bounds.high());
    }
    Bounds before = lookUp(facts, gate);
    Bounds after = before.within(bounds.low(), bounds.high());
    if (after.equals(before)) {
      return facts;
    }
    Known more = new Known(gate, after, facts);
    boolean isSo = after.low() > 0;
    if (gate.isComparison()) {
      Multiple sum = multiple(gate);
      Bounds now = boundsOf(more, sum);
      if (gate.kind == Kind.AT_MOST_ZERO) {
        return isSo ? learn(more, sum, now.low(), 0) : learn(more, sum, 1, now.high());
      }
      return isSo
          ? learn(more, sum, 0, 0)
          : learn(more, sum, now.low() == 0 ? 1 : now.low(), now.high() == 0 ? -1 : now.high());
    }
    boolean settlesBoth =
        gate.kind == (isSo ? Kind.MIN : Kind.MAX)
            && gate.inputs[0].isTruth()
            && gate.inputs[1].isTruth();
    return settlesBoth ? learn(learn(more, gate.inputs[0], after), gate.inputs[1], after) : more;
  }

  private @Nullable Known learn(@Nullable Known facts, Multiple sum, long low, long high) {
    long size = Math.abs(sum.factor);
    long from = -Math.floorDiv(Math.subtractExact(sum.constant, low), size);
    long to = Math.floorDiv(Math.subtractExact(high, sum.constant), size);
    Bounds bounds = sum.factor > 0 ? new Bounds(from, to) : new Bounds(-to, -from);
    return sum.base.kind == Kind.SUM
        ? new Known(sum.base, lookUp(facts, sum.base).within(bounds.low(), bounds.high()), facts)
        : learn(facts, sum.base, bounds);
  }
}
