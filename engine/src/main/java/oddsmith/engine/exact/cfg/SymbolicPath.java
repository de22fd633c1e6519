package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.Function;
import oddsmith.engine.exact.circuit.Bounds;
import oddsmith.engine.exact.circuit.Circuit;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.circuit.PathCondition;
import oddsmith.engine.ir.Op;

/** One path of a {@link SymbolicRun}: the branches that it took, and a gate for each cell. */
final class SymbolicPath {
  final SymbolicRun run;
  final Circuit circuit;
  final PathCondition condition;

  /** By {@link ListRegion#slotOf}. */
  final Gate[] cells;

  SymbolicPath(SymbolicRun run, PathCondition condition, Gate[] cells) {
    this.run = run;
    this.circuit = run.circuit;
    this.condition = condition;
    this.cells = cells;
  }

  /** The same cells, seen where a truth does or doesn't hold. */
  private SymbolicPath given(Gate truth, boolean holds) {
    run.budget.spend(20);
    return truth.isConstant() ? this : new SymbolicPath(run, condition.and(truth, holds), cells);
  }

  void goTo(int step) {
    run.send(this, step);
  }

  /** Goes on along each way that can be taken. */
  void branch(Gate value, Consumer<SymbolicPath> whenTrue, Consumer<SymbolicPath> whenFalse) {
    Gate truth = decided(value);
    if (truth.isConstant()) {
      (truth.low() != 0 ? whenTrue : whenFalse).accept(this);
      return;
    }
    run.budget.spend(40L + cells.length / 2);
    whenTrue.accept(new SymbolicPath(run, condition.and(truth, true), cells.clone()));
    whenFalse.accept(new SymbolicPath(run, condition.and(truth, false), cells));
  }

  /** One of two values, each worked out only for where it is chosen. */
  Gate either(
      Gate value, Function<SymbolicPath, Gate> whenTrue, Function<SymbolicPath, Gate> whenFalse) {
    Gate truth = decided(value);
    if (truth.isConstant()) {
      return (truth.low() != 0 ? whenTrue : whenFalse).apply(this);
    }
    return run.joins.select(
        truth, whenTrue.apply(given(truth, true)), whenFalse.apply(given(truth, false)));
  }

  /** Whether a value isn't 0, as a constant if this path settles that. */
  private Gate decided(Gate value) {
    Gate truth = circuit.truth(value);
    Bounds bounds = condition.boundsOf(truth);
    return bounds.isSingle() ? circuit.constant(bounds.low() != 0 ? 1 : 0) : truth;
  }

  /** Notes that the circuit is of no use if this path can be taken without a truth holding. */
  void require(Gate truth) {
    Gate broken = circuit.not(decided(truth));
    if (broken.high() > 0) {
      run.doubt(circuit.min(condition.isTakenAfter(0), broken));
    }
  }

  void requireWithin(Gate value, long least, long most) {
    if (value.low() < least || value.high() > most) {
      requireWithin(value, circuit.constant(least), circuit.constant(most));
    }
  }

  void requireWithin(Gate value, Gate least, Gate most) {
    require(circuit.atMost(least, value));
    require(circuit.atMost(value, most));
  }

  Gate load(int cell) {
    int slot = run.region.slotOf(cell);
    return slot < 0 ? circuit.constant(run.memory[cell]) : condition.narrowed(cells[slot]);
  }

  /** The cell at an address, which is one of those possible wherever this path is really taken. */
  Gate load(Gate address, BitSet possible) {
    Bounds bounds = condition.boundsOf(address).within(-1, possible.length());
    Gate value = null;
    for (int cell = possible.previousSetBit((int) Math.min(bounds.high(), possible.length()));
        cell >= Math.max(0, bounds.low());
        cell = possible.previousSetBit(cell - 1)) {
      Gate isHere = decided(circuit.equal(address, circuit.constant(cell)));
      if (isHere.high() > 0) {
        Gate here = given(isHere, true).load(cell);
        value = value == null ? here : circuit.select(isHere, here, value);
      }
    }
    return value == null ? circuit.constant(0) : value;
  }

  void store(int cell, Gate value) {
    cells[run.region.slotOf(cell)] = value;
  }

  /**
   * If one cell holds the place at which a search of a list ended, and another the list's size,
   * makes the size the greater of the two. It is that already, but its bounds then show that taking
   * the item out leaves those before it alone.
   */
  void tighten(int placeCell, int sizeCell) {
    int place = run.region.slotOf(placeCell);
    int size = run.region.slotOf(sizeCell);
    if (place >= 0
        && size >= 0
        && !cells[place].isConstant()
        && condition.isPlaceWithin(cells[place], cells[size])) {
      cells[size] = circuit.max(cells[size], load(placeCell));
    }
  }

  /** What is written to a cell, worked out on the path where it is. */
  interface Contents {
    Gate of(SymbolicPath path, int cell);
  }

  /** Writes a run of cells, all of which are among those possible. */
  void store(Gate start, Gate size, BitSet possible, Contents contents) {
    Gate[] written = new Gate[possible.cardinality()];
    int[] addresses = new int[written.length];
    int count = 0;
    long first = Math.max(0, Math.min(condition.boundsOf(start).low(), possible.length()));
    Gate end = circuit.plus(start, size);
    long beyond = condition.boundsOf(end).high();
    for (int cell = possible.nextSetBit((int) first);
        cell >= 0 && cell < beyond;
        cell = possible.nextSetBit(cell + 1)) {
      run.budget.spend(20);
      int here = cell;
      addresses[count] = cell;
      written[count++] =
          either(
              isAmong(circuit.constant(cell), start, size, end),
              inside -> contents.of(inside, here),
              outside -> cells[run.region.slotOf(here)]);
    }
    for (int i = 0; i < count; i++) {
      store(addresses[i], written[i]);
    }
  }

  private Gate isAmong(Gate cell, Gate start, Gate size, Gate end) {
    return size.low() == 1 && size.high() == 1
        ? circuit.equal(start, cell)
        : circuit.min(
            decided(circuit.atMost(start, cell)), decided(circuit.not(circuit.atMost(end, cell))));
  }

  /** As {@link Op#apply}, with its faults required not to happen. */
  Gate apply(Op op, Gate left, Gate right) {
    if (op.divides()) {
      require(circuit.truth(right));
    }
    Gate result =
        switch (op) {
          case ADD, SAFE_ADD -> circuit.plus(left, right);
          case SUBTRACT, SAFE_SUBTRACT -> circuit.minus(left, right);
          case MULTIPLY, SAFE_MULTIPLY -> circuit.times(left, right);
          case DIVIDE -> circuit.quotient(left, right);
          case DIVIDE_UP -> circuit.negated(circuit.quotient(circuit.negated(left), right));
          case MOD -> circuit.remainder(left, right);
          case MIN, AND -> circuit.min(left, right);
          case MAX, OR -> circuit.max(left, right);
          case EQUAL -> circuit.equal(left, right);
          case NOT_EQUAL -> circuit.not(circuit.equal(left, right));
          case LESS -> run.joins.less(left, right, true);
          case AT_MOST -> run.joins.less(left, right, false);
          case GREATER -> run.joins.less(right, left, true);
          case AT_LEAST -> run.joins.less(right, left, false);
        };
    if (op.canFail() && run.region.totals.isEmpty()) {
      requireWithin(result, Integer.MIN_VALUE, Integer.MAX_VALUE);
    } else if (op.canFail()) {
      requireWithin(result, -AdditiveCells.LIMIT, AdditiveCells.LIMIT);
    }
    return result;
  }
}
