package oddsmith.engine.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.ir.Walk;
import org.jspecify.annotations.Nullable;

/**
 * Takes a state through one loop. The first turn is peeled off. It shows which variables are sums,
 * and these are extrapolated over the other turns. Then the body is repeated until the ranges hold.
 */
final class LoopAnalysis {
  /** How many turns a loop is taken to last when nothing in it says. */
  static final double USUAL_TURNS = 20;

  /** Doubling more often than this overflows. */
  private static final int MOST_ROUNDS = 31;

  /**
   * A starting value at least this large, of a variable that seeks an extreme, is no real value.
   */
  private static final int LEAST_SENTINEL = 99;

  private final UnaryOperator<@Nullable AbstractState> turn;
  private final BooleanSupplier mayEndByChance;
  private final AbstractValue turns;
  private final Variables variables;
  private final Map<Local, Double> gains = new HashMap<>();
  private final Map<Region, Double> gainsInMemory = new HashMap<>();

  /** The variables that a body sets, and those of them that keep a least or greatest so far. */
  record Variables(Set<Local> set, Set<Local> extremes) {
    static Variables of(List<Stmt> body) {
      Set<Local> extremes = new HashSet<>();
      Walk.statements(
          body,
          statement -> {
            if (statement instanceof Stmt.Assign assign
                && assign.value() instanceof Expr.Binary call
                && (call.op() == Op.MIN || call.op() == Op.MAX)
                && (call.left() == assign.target() || call.right() == assign.target())) {
              extremes.add(assign.target());
            } else if (statement instanceof Stmt.If branch) {
              Set<Local> set = Walk.timesSet(branch.then()).keySet();
              Walk.parts(branch.condition(), part -> addCompared(part, set, extremes));
            }
          });
      return new Variables(Walk.timesSet(body).keySet(), extremes);
    }

    private static void addCompared(Expr part, Set<Local> set, Set<Local> extremes) {
      if (part instanceof Expr.Binary test
          && test.op().isComparison()
          && !(test.left() instanceof Expr.Const || test.right() instanceof Expr.Const)) {
        set.stream().filter(v -> v == test.left() || v == test.right()).forEach(extremes::add);
      }
    }
  }

  LoopAnalysis(
      UnaryOperator<@Nullable AbstractState> turn,
      BooleanSupplier mayEndByChance,
      AbstractValue turns,
      Variables variables) {
    this.turn = turn;
    this.mayEndByChance = mayEndByChance;
    this.turns = turns;
    this.variables = variables;
  }

  /** The state after at least one whole turn. */
  @Nullable AbstractState after(AbstractState entry) {
    AbstractState start = entry.fork(1);
    for (Local local : variables.set()) {
      AbstractValue value = start.locals.get(local);
      if (value != null) {
        start.locals.put(local, tagged(local, value));
      }
    }
    AbstractState head = turn.apply(start);
    if (head == null || turns.range().high() <= 1) {
      return head == null ? null : untagged(head, entry);
    }
    double goesOn = Math.min(1, head.weight / entry.weight);
    extrapolate(entry, head, Math.max(0, Math.min(turns.mean(), 1 / (1 - goesOn)) - 2));
    for (int round = 1; ; round++) {
      boolean jittered = jitter(head);
      AbstractState next = turn.apply(head.fork(1));
      if (next == null) {
        return untagged(head, entry);
      }
      boolean more = round + 1 < Math.min(MOST_ROUNDS, turns.range().high());
      boolean unsettled = carry(head, next, round > 1) || (more && isGrowing(head, next));
      head = next;
      if (!unsettled && (jittered || !mayEndByChance.getAsBoolean())) {
        return untagged(head, entry);
      }
    }
  }

  private AbstractValue tagged(Local local, AbstractValue value) {
    StridedInterval range = value.range();
    if (variables.extremes().contains(local)
        && range.low() == range.high()
        && Math.abs(range.low()) >= LEAST_SENTINEL) {
      return value.withTypical(Double.NaN);
    }
    Set<Object> summands = new HashSet<>(value.summands());
    summands.add(List.of(this, local));
    return value.withSummands(summands);
  }

  private AbstractState untagged(AbstractState state, AbstractState entry) {
    for (Local local : variables.set()) {
      AbstractValue value = state.locals.get(local);
      if (value != null) {
        state.locals.put(
            local,
            value.withSummands(gains.containsKey(local) ? entry.of(local).summands() : Set.of()));
      }
    }
    return state;
  }

  /** Adds to each sum what so many more turns would. */
  private void extrapolate(AbstractState entry, AbstractState head, double more) {
    for (Local local : variables.set()) {
      AbstractValue before = entry.locals.get(local);
      AbstractValue now = head.locals.get(local);
      if (before != null && now != null && now.summands().contains(List.of(this, local))) {
        double gain = now.mean() - before.mean();
        gains.put(local, gain);
        StridedInterval open = AbstractValue.widen(before.range(), now.range()).join(now.range());
        head.locals.put(local, now.withRange(open).withTypical(now.mean() + more * gain));
      }
    }
    head.added.replaceAll(
        (region, now) -> {
          double gain = now.mean() - entry.added.getOrDefault(region, AbstractValue.ZERO).mean();
          gainsInMemory.put(region, gain);
          return now.withTypical(now.mean() + more * gain);
        });
  }

  /** Where luck decides how many turns there are, a turn more or less is a step of each sum. */
  private boolean jitter(AbstractState head) {
    boolean byChance = mayEndByChance.getAsBoolean();
    double extraTurns = Math.max(turns.step(), byChance ? 1 : 0);
    gains.forEach(
        (local, gain) ->
            head.locals.put(local, head.of(local).withStepOfAtLeast(extraTurns * Math.abs(gain))));
    head.added.replaceAll(
        (region, sum) ->
            sum.withStepOfAtLeast(extraTurns * Math.abs(gainsInMemory.getOrDefault(region, 0.0))));
    return byChance;
  }

  /** Makes the next state cover the last, and says whether it holds anything new. */
  private boolean carry(AbstractState head, AbstractState next, boolean widen) {
    boolean changed = false;
    for (Local local : variables.set()) {
      AbstractValue before = head.locals.get(local);
      AbstractValue now = next.locals.get(local);
      if (before != null && now != null) {
        StridedInterval range =
            widen
                ? AbstractValue.widen(before.range(), now.range())
                : before.range().join(now.range());
        changed |= !range.equals(before.range()) || (now.isRandom() && !before.isRandom());
        // Any turn may be the last, so a value that changes with the turn is as random as their
        // number.
        double step = turns.isRandom() ? Math.abs(now.mean() - before.mean()) : 0;
        next.locals.put(
            local, now.withRange(range).withStepOfAtLeast(Math.max(step, before.step())));
      }
    }
    return changed;
  }

  /** Whether a variable multiplies faster than the chance of another turn falls, as a stake may. */
  private boolean isGrowing(AbstractState head, AbstractState next) {
    double needed = Math.max(1.5, 0.99 * head.weight / next.weight);
    for (Local local : variables.set()) {
      AbstractValue before = head.locals.get(local);
      if (before != null
          && !before.isSentinel()
          && size(next.of(local)) >= needed * Math.max(1, size(before))) {
        return true;
      }
    }
    return false;
  }

  private static double size(AbstractValue value) {
    return Math.abs(value.mean()) + value.step();
  }
}
