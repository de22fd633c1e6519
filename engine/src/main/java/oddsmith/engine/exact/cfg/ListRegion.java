package oddsmith.engine.exact.cfg;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Storage;

/**
 * The instructions within which a list is filled, read and done with, as one instruction. Its
 * outcomes are found from a circuit, so the list is never part of a state.
 */
public final class ListRegion extends Instruction {
  /** The cell that says which way a region with several exits was left. */
  static final int EXIT = CellAllocator.SCRATCH;

  final Storage list;
  final int from;
  final int to;

  /** The graph as it was, and its live cells. */
  final Instruction[] instructions;

  final BitSet[] live;
  final BitSet inputs = new BitSet();
  final BitSet outputs = new BitSet();

  /** Every cell that it may write, dead or not, in order. */
  final int[] written;

  /** Its {@link AdditiveCells}. They start from 0 in the circuit, and are no inputs of it. */
  final BitSet totals = new BitSet();

  private int[] inputCells = {};
  private int[] targets = {};
  private final NavigableSet<Integer> exits = new TreeSet<>();

  /** No instruction from outside may jump to any but the first of these. */
  ListRegion(Storage list, int from, int to, Instruction[] instructions, BitSet[] live) {
    super(false);
    this.list = list;
    this.from = from;
    this.to = to;
    this.instructions = instructions;
    this.live = live;
    BitSet changed = new BitSet();
    for (int step = from; step < to; step++) {
      inputs.or(instructions[step].reads);
      changed.or(instructions[step].writes);
      for (int next : instructions[step].successors(step)) {
        if (!holds(next) && exits.add(next)) {
          outputs.or(live[next]);
        }
      }
    }
    outputs.and(changed);
    inputs.or(outputs);
    inputs.and(live[from]);
    outputs.set(EXIT, exits.size() > 1);
    changed.set(EXIT);
    written = StateTable.columns(changed);
  }

  /** The list that it is for. */
  public Storage list() {
    return list;
  }

  public int[] inputCells() {
    return inputCells;
  }

  /** The cells that an outcome is written to. */
  public int[] targets() {
    return targets;
  }

  boolean holds(int step) {
    return from <= step && step < to;
  }

  boolean hasExit() {
    return !exits.isEmpty();
  }

  /** Where a cell is among those {@link #written}; negative if it is only read. */
  int slotOf(int cell) {
    return Arrays.binarySearch(written, cell);
  }

  /** Takes the place of its instructions in a copy of the graph. */
  void replaceIn(
      Instruction[] graph, BitSet[] liveInGraph, CellAllocator frame, CfgOptions options) {
    totals.or(
        AdditiveCells.of(
            List.of(instructions).subList(from, to), inputs, outputs, options.budget()));
    inputs.andNot(totals);
    inputCells = StateTable.columns(inputs);
    int[] sums = StateTable.columns(totals);
    int changes = frame.cells(this, "", sums.length + 1);
    targets =
        outputs.stream()
            .map(cell -> totals.get(cell) ? changes + Arrays.binarySearch(sums, cell) : cell)
            .toArray();
    reads.or(inputs);
    controlInputs.or(inputs);
    Arrays.stream(targets).forEach(writes::set);

    Arrays.fill(graph, from, to, new Deterministic.NoOp());
    graph[from] = this;
    graph[from + 1] = new Leave(sums, changes, options.assumptions());
    BitSet after = (BitSet) writes.clone();
    after.or(totals);
    exits.forEach(exit -> after.or(live[exit]));
    liveInGraph[from + 1] = after;
  }

  /** Adds to the running totals, and takes the exit. */
  private final class Leave extends Instruction {
    private final int[] sums;
    private final int changes;
    private final int[] ways = exits.stream().mapToInt(exit -> exit).toArray();
    private final Assumptions assumptions;

    private Leave(int[] sums, int changes, Assumptions assumptions) {
      super(true);
      this.sums = sums;
      this.changes = changes;
      this.assumptions = assumptions;
      controlInputs.set(EXIT, ways.length > 1);
      reads.or(controlInputs);
      reads.or(totals);
      reads.set(changes, changes + sums.length);
      writes.or(totals);
    }

    @Override
    public int take(int[] memory, int here) {
      for (int i = 0; i < sums.length; i++) {
        if (Math.abs((long) memory[sums[i]]) > AdditiveCells.LIMIT) {
          throw assumptions.listAfterAll(list);
        }
        memory[sums[i]] += memory[changes + i];
      }
      return ways.length > 1 ? memory[EXIT] : ways[0];
    }

    @Override
    int[] successors(int here) {
      return ways;
    }
  }

  @Override
  boolean isMergePoint() {
    return true;
  }
}
