package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import oddsmith.engine.exact.circuit.Bounds;
import oddsmith.engine.exact.circuit.Circuit;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.circuit.RandomSource;
import oddsmith.engine.exact.dice.LikeDice;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import org.jspecify.annotations.Nullable;

/**
 * Makes the gates of rolls and calls. One whose odds depend on earlier dice becomes a choice among
 * sources, one for each value that its operands may have, so that all sources are independent.
 */
public final class SymbolicRolls {
  /** Knows the odds of what a region rolls and calls. */
  public interface Odds {
    /** Outcomes are lumped if the operands go on to the edges. */
    Distribution ofRoll(RandomInstruction roll, int[] operands);

    /** Null unless the roll is a pool that can be gone through face by face. */
    @Nullable LikeDice ofPool(RandomInstruction roll, int[] operands);

    Distribution ofCall(CallInstruction call, int[] values);
  }

  /** Rules that roll more often than this, alternatives included, are a game and not a pool. */
  private static final int MOST_SOURCES = 160;

  private final Circuit circuit;
  private final Odds odds;
  private final Budget budget;
  private final IdentityHashMap<Object, Integer> turns = new IdentityHashMap<>();
  private int sources;

  SymbolicRolls(Circuit circuit, Odds odds, Budget budget) {
    this.circuit = circuit;
    this.odds = odds;
    this.budget = budget;
  }

  /** What a roll gives, and then any dice that it lists. */
  Gate[] roll(SymbolicPath path, RandomInstruction roll, CellExpr[] written) {
    Gate[] all = gates(path, written);
    boolean knowsEdges =
        Arrays.stream(all).skip(roll.oddsOperandCount()).allMatch(Gate::isConstant);
    Gate[] operands = knowsEdges ? all : Arrays.copyOf(all, roll.oddsOperandCount());
    Bounds[] bounds = bounds(path, operands, written);
    for (int i = 0; i < roll.oddsOperandCount(); i++) {
      bounds[i] = bounds[i].within(roll.leastOperand(i), Integer.MAX_VALUE);
    }
    int turn = turns.merge(roll.source(), 1, Integer::sum);
    return chosen(
        operands,
        bounds,
        new int[operands.length],
        0,
        values -> {
          LikeDice pool = roll.listsDice() ? odds.ofPool(roll, values) : null;
          return pool == null
              ? table(odds.ofRoll(roll, values), operands, turn)
              : listed(pool, operands, turn);
        });
  }

  /** What a call gives, which may be nothing. */
  Gate[] call(SymbolicPath path, CallInstruction call, CellExpr[] written) {
    Gate[] operands = gates(path, written);
    int turn = turns.merge(call.span(), 1, Integer::sum);
    return chosen(
        operands,
        bounds(path, operands, written),
        new int[operands.length],
        0,
        values -> table(odds.ofCall(call, values), operands, turn));
  }

  private static Gate[] gates(SymbolicPath path, CellExpr[] exprs) {
    return Arrays.stream(exprs).map(expr -> expr.gate(path)).toArray(Gate[]::new);
  }

  private static Bounds[] bounds(SymbolicPath path, Gate[] operands, CellExpr[] written) {
    Bounds[] bounds = new Bounds[operands.length];
    double alternatives = 1;
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] =
          path.condition
              .boundsOf(operands[i])
              .within(written[i].interval().low(), written[i].interval().high());
      alternatives *= (double) bounds[i].high() - (double) bounds[i].low() + 1;
    }
    if (alternatives > MOST_SOURCES) {
      throw new SymbolicRun.Unsuited();
    }
    return bounds;
  }

  /** Goes through the values of the operands from one on, and chooses among the outcomes. */
  private Gate[] chosen(
      Gate[] operands, Bounds[] bounds, int[] values, int next, Function<int[], Gate[]> outcome) {
    if (next == operands.length) {
      budget.spend(200);
      if (++sources > MOST_SOURCES) {
        throw new SymbolicRun.Unsuited();
      }
      return outcome.apply(values);
    }
    Gate[] result = null;
    for (long value = bounds[next].high(); result == null || value >= bounds[next].low(); value--) {
      values[next] = Math.toIntExact(value);
      Gate[] own = chosen(operands, bounds, values, next + 1, outcome);
      result =
          result == null
              ? own
              : select(circuit.equal(operands[next], circuit.constant(value)), own, result);
    }
    return result;
  }

  /** A list's unused cells are zero. */
  private Gate[] select(Gate truth, Gate[] whenTrue, Gate[] whenFalse) {
    Gate[] both = new Gate[Math.max(whenTrue.length, whenFalse.length)];
    for (int i = 0; i < both.length; i++) {
      both[i] =
          circuit.select(
              truth,
              i < whenTrue.length ? whenTrue[i] : circuit.constant(0),
              i < whenFalse.length ? whenFalse[i] : circuit.constant(0));
    }
    return both;
  }

  private Gate[] table(Distribution rows, Gate[] operands, int turn) {
    if (rows.size() == 0) {
      throw new SymbolicRun.Unsuited();
    }
    RandomSource source = new RandomSource(circuit, rows, 1, operands, turn);
    Gate[] columns = new Gate[rows.width()];
    Arrays.setAll(columns, source::at);
    return columns;
  }

  private Gate[] listed(LikeDice pool, Gate[] operands, int turn) {
    RandomSource source = new RandomSource(circuit, pool.die(), pool.count(), operands, turn);
    pool.die().release();
    List<Gate> list = new ArrayList<>(List.of(circuit.constant(pool.to() - pool.from())));
    for (int rank = pool.from(); rank < pool.to(); rank++) {
      list.add(source.at(rank));
    }
    Gate[] own = list.toArray(new Gate[0]);
    Distribution above = pool.above();
    return above == null ? own : below(table(above, operands, turn), own);
  }

  /** One list of dice after another, whose size varies. */
  private Gate[] below(Gate[] upper, Gate[] lower) {
    Gate[] joined = null;
    for (int size = upper.length - 1; size >= 0; size--) {
      Gate[] own = Arrays.copyOf(upper, size + lower.length);
      System.arraycopy(lower, 1, own, size + 1, lower.length - 1);
      joined =
          joined == null
              ? own
              : select(circuit.equal(upper[0], circuit.constant(size)), own, joined);
    }
    Objects.requireNonNull(joined)[0] = circuit.plus(upper[0], lower[0]);
    return joined;
  }
}
