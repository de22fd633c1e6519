package oddsmith.engine.exact.cfg;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import oddsmith.engine.exact.circuit.Circuit;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/** The instructions that roll nothing and call nothing. */
final class Deterministic {
  private Deterministic() {}

  static final class NoOp extends Instruction {
    NoOp() {
      super(true);
    }

    @Override
    void follow(SymbolicPath path, int here) {
      path.goTo(here + 1);
    }

    @Override
    boolean onlyBranches() {
      return true;
    }
  }

  static final class Write extends Instruction {
    final CellExpr address;
    final CellExpr value;

    /** What replaces the instruction if its cell is dead although it can fail; null to keep it. */
    private final @Nullable Instruction unread;

    /** Set if the cell may be a counter whose additions are dropped elsewhere. */
    private @Nullable Assumptions watch;

    /** The amount, if all that it does is add one to its cell or take one away. */
    @Nullable CellExpr step;

    Write(CellRange target, CellExpr value, @Nullable Instruction unread) {
      super(true);
      this.address = target.address();
      this.value = value;
      this.unread = unread;
      passesOn(value);
      writesTo(target, true);
    }

    @Override
    public int take(int[] memory, int here) {
      int cell = address.value(memory);
      memory[cell] = value.value(memory);
      if (watch != null) {
        watch.checkCounter(memory[cell]);
      }
      return here + 1;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      Gate cell = address.gate(path);
      if (cell.isConstant() && writes.cardinality() == 1) {
        path.store(writes.nextSetBit(0), written(path));
      } else {
        path.store(cell, path.circuit.constant(1), writes, (there, address) -> written(there));
      }
      path.goTo(here + 1);
    }

    private Gate written(SymbolicPath path) {
      Gate written = value.gate(path);
      if (watch != null) {
        Assumptions.requireSmall(written, path);
      }
      return written;
    }

    /** Checks that no dropped counter starts so high that it might overflow unseen. */
    void watchFor(BitSet counters, Assumptions assumptions) {
      if (writes.intersects(counters)) {
        watch = assumptions;
        if (value instanceof CellExpr.Fixed fixed) {
          assumptions.checkCounter(fixed.value);
        }
      }
    }

    boolean isWatched() {
      return watch != null;
    }

    boolean isDroppedCounter(BitSet liveAfter) {
      return unread instanceof DroppedCounter && simplified(liveAfter) == unread;
    }

    @Override
    Instruction simplified(BitSet liveAfter) {
      if (writes.intersects(liveAfter)) {
        return this;
      }
      if (!value.mayFail() && !address.mayFail()) {
        return new NoOp();
      }
      return unread == null ? this : unread;
    }
  }

  /**
   * What is left of {@code counter += amount} when nothing reads the counter: a check that the
   * amount is small.
   */
  static final class DroppedCounter extends Instruction {
    private final CellExpr address;
    private final CellExpr amount;
    private final Assumptions assumptions;

    DroppedCounter(CellRange counter, CellExpr amount, Assumptions assumptions) {
      super(true);
      this.address = counter.address().mayFail() ? counter.address() : new CellExpr.Fixed(0);
      this.amount = amount;
      this.assumptions = assumptions;
      dependsOn(address);
      passesOn(amount);
    }

    @Override
    public int take(int[] memory, int here) {
      address.value(memory);
      assumptions.checkCounter(amount.value(memory));
      return here + 1;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      address.gate(path);
      Assumptions.requireSmall(amount.gate(path), path);
      path.goTo(here + 1);
    }

    @Override
    boolean onlyBranches() {
      return !address.mayFail() && !amount.mayFail() && Assumptions.isSmall(amount.interval());
    }
  }

  static final class Copy extends Instruction {
    private final CellRange target;
    private final CellRange source;
    private final CellExpr size;

    Copy(CellRange target, CellRange source, CellExpr size) {
      super(true);
      this.target = target;
      this.source = source;
      this.size = size;
      dependsOn(size);
      readsAll(source);
      writesTo(target, size instanceof CellExpr.Fixed);
    }

    @Override
    public int take(int[] memory, int here) {
      int to = target.address().value(memory);
      int from = source.address().value(memory);
      System.arraycopy(memory, from, memory, to, size.value(memory));
      return here + 1;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      Gate to = target.address().gate(path);
      Gate distance = path.circuit.minus(source.address().gate(path), to);
      path.store(
          to,
          size.gate(path),
          writes,
          (there, cell) ->
              there.load(path.circuit.plus(distance, path.circuit.constant(cell)), reads));
      path.goTo(here + 1);
    }

    /** A field that is dead in the copy is not made live in the original. */
    @Override
    void liveBefore(BitSet live) {
      int to = target.fixedStart();
      if (to < 0 || !(size instanceof CellExpr.Fixed)) {
        boolean wanted = writes.intersects(live);
        live.or(wanted ? reads : controlInputs);
        return;
      }
      BitSet wanted = live.get(to, to + target.longest());
      live.andNot(overwrites);
      live.or(controlInputs);
      StridedInterval starts = source.address().interval();
      for (long start = starts.low();
          start <= starts.high();
          start += Math.max(1, starts.stride())) {
        for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
          if (start + i < source.end()) {
            live.set((int) start + i);
          }
        }
      }
    }
  }

  static final class Clear extends Instruction {
    private final CellExpr address;
    private final CellExpr size;

    Clear(CellRange target, CellExpr size) {
      super(true);
      this.address = target.address();
      this.size = size;
      dependsOn(size);
      writesTo(target, size instanceof CellExpr.Fixed);
    }

    @Override
    public int take(int[] memory, int here) {
      int from = address.value(memory);
      Arrays.fill(memory, from, from + size.value(memory), 0);
      return here + 1;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      path.store(
          address.gate(path), size.gate(path), writes, (there, cell) -> path.circuit.constant(0));
      path.goTo(here + 1);
    }
  }

  static final class Jump extends Instruction {
    private final JumpTarget target;

    Jump(JumpTarget target) {
      super(true);
      this.target = target;
    }

    @Override
    public int take(int[] memory, int here) {
      return target.step;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      path.goTo(target.step);
    }

    @Override
    int[] successors(int here) {
      return new int[] {target.step};
    }

    @Override
    boolean onlyBranches() {
      return true;
    }
  }

  /** Goes on if a condition holds, and elsewhere if it doesn't. */
  static final class BranchUnless extends Instruction {
    private final CellExpr condition;
    private final JumpTarget otherwise;

    BranchUnless(CellExpr condition, JumpTarget otherwise) {
      super(true);
      this.condition = condition;
      this.otherwise = otherwise;
      dependsOn(condition);
    }

    @Override
    public int take(int[] memory, int here) {
      return condition.value(memory) != 0 ? here + 1 : otherwise.step;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      condition.tighten(path);
      path.branch(condition.gate(path), so -> so.goTo(here + 1), not -> not.goTo(otherwise.step));
    }

    @Override
    int[] successors(int here) {
      return new int[] {here + 1, otherwise.step};
    }

    @Override
    boolean onlyBranches() {
      return !condition.mayFail();
    }
  }

  static final class Switch extends Instruction {
    record Case(Range range, JumpTarget target) {}

    private final CellExpr value;
    private final int[] lows;
    private final int[] highs;
    private final JumpTarget[] targets;
    private final JumpTarget otherwise;

    /** The cases are filed under their lowest values. */
    Switch(CellExpr value, SortedMap<Integer, Case> cases, JumpTarget otherwise) {
      super(true);
      this.value = value;
      this.otherwise = otherwise;
      lows = new int[cases.size()];
      highs = new int[lows.length];
      targets = new JumpTarget[lows.length];
      int next = 0;
      for (Case each : cases.values()) {
        lows[next] = each.range().low();
        highs[next] = each.range().high();
        targets[next++] = each.target();
      }
      dependsOn(value);
    }

    @Override
    public int take(int[] memory, int here) {
      int number = value.value(memory);
      int found = Arrays.binarySearch(lows, number);
      int range = found >= 0 ? found : -found - 2;
      return range >= 0 && number <= highs[range] ? targets[range].step : otherwise.step;
    }

    @Override
    void follow(SymbolicPath path, int here) {
      dispatch(path, value.gate(path), 0);
    }

    /** Tries the ranges from one on, the value being above all those before. */
    private void dispatch(SymbolicPath path, Gate number, int range) {
      if (range == lows.length) {
        path.goTo(otherwise.step);
        return;
      }
      Circuit circuit = path.circuit;
      path.branch(
          circuit.atMost(number, circuit.constant(highs[range])),
          upTo ->
              upTo.branch(
                  circuit.atMost(circuit.constant(lows[range]), number),
                  within -> within.goTo(targets[range].step),
                  below -> below.goTo(otherwise.step)),
          above -> dispatch(above, number, range + 1));
    }

    @Override
    int[] successors(int here) {
      int[] next = new int[targets.length + 1];
      for (int i = 0; i < next.length; i++) {
        next[i] = i < targets.length ? targets[i].step : otherwise.step;
      }
      return next;
    }

    @Override
    boolean onlyBranches() {
      return !value.mayFail();
    }
  }

  static final class Fail extends Instruction {
    private final Fault fault;
    private final CellExpr[] values;

    Fail(Fault fault, CellExpr[] values) {
      super(true);
      this.fault = fault;
      this.values = values;
      dependsOn(values);
    }

    @Override
    public int take(int[] memory, int here) {
      int[] numbers = new int[values.length];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = values[i].value(memory);
      }
      throw PathFault.of(fault.describe(numbers));
    }

    @Override
    void follow(SymbolicPath path, int here) {
      path.require(path.circuit.constant(0));
    }

    @Override
    int[] successors(int here) {
      return new int[0];
    }
  }
}
