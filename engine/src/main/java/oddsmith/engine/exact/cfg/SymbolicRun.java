package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import oddsmith.engine.exact.circuit.Circuit;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.circuit.Joins;
import oddsmith.engine.exact.circuit.PathCondition;
import oddsmith.engine.exact.weights.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Turns a {@link ListRegion} into a circuit, for one state, by symbolic execution that merges paths
 * wherever they meet (Torlak and Bodik, "A Lightweight Symbolic Virtual Machine for Solver-Aided
 * Host Languages", 2014). Loops are unrolled.
 */
public final class SymbolicRun {
  /** Says that the region can't be made a circuit. */
  public static final class Unsuited extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unsuited() {
      super(null, null, false, false);
    }
  }

  /**
   * The rows of gates that a region comes to.
   *
   * @param doubt whether the rules fail, or do anything else that the other rows leave out
   * @param results the region's outputs
   * @param reports for each report that may be made: whether it is, its index, key and value
   */
  public record Rows(Gate doubt, Gate results, List<Gate> reports) {}

  /** A {@code while} loop that the dice may end is followed for so many turns. */
  private static final int MOST_OPEN_TURNS = 40;

  final ListRegion region;
  final int[] memory;
  final Circuit circuit;
  final Joins joins;
  final Budget budget;
  final SymbolicRolls rolls;

  private final PathCondition start;
  private final NavigableMap<Integer, List<SymbolicPath>> waiting = new TreeMap<>();
  private final List<SymbolicPath> finished = new ArrayList<>();
  private final List<Gate> reports = new ArrayList<>();
  private Gate doubt;

  /** The conditions under which some paths have been merged with paths from elsewhere. */
  private final Set<PathCondition> leaky = new HashSet<>();

  /** The memory holds the region's inputs. */
  public SymbolicRun(
      ListRegion region, int[] memory, Circuit circuit, SymbolicRolls.Odds odds, Budget budget) {
    this.region = region;
    this.memory = memory;
    this.circuit = circuit;
    this.budget = budget;
    joins = new Joins(circuit);
    rolls = new SymbolicRolls(circuit, odds, budget);
    start = new PathCondition(circuit);
    doubt = circuit.constant(0);
  }

  public Rows rows() {
    budget.spend(region.written.length, 10);
    Gate[] cells = new Gate[region.written.length];
    for (int slot = 0; slot < cells.length; slot++) {
      int cell = region.written[slot];
      cells[slot] = circuit.constant(region.inputs.get(cell) ? memory[cell] : 0);
    }
    send(new SymbolicPath(this, start, cells), region.from);
    drain(region.from, region.to);
    if (finished.isEmpty()) {
      throw new Unsuited();
    }
    List<SymbolicPath> all = new ArrayList<>(finished);
    finished.clear();
    SymbolicPath end = merged(all, region.outputs);
    Gate[] outputs =
        region.outputs.stream()
            .mapToObj(cell -> end.cells[region.slotOf(cell)])
            .toArray(Gate[]::new);
    return new Rows(circuit.row(doubt), circuit.row(outputs), reports);
  }

  void doubt(Gate truth) {
    doubt = circuit.max(doubt, truth);
  }

  void report(SymbolicPath path, int index, Gate key, Gate value) {
    Gate made = path.condition.isTakenAfter(0);
    Gate none = circuit.constant(0);
    reports.add(
        circuit.row(
            made,
            circuit.constant(index),
            circuit.select(made, key, none),
            circuit.select(made, value, none)));
  }

  void send(SymbolicPath path, int step) {
    if (region.holds(step)) {
      waiting.computeIfAbsent(step, key -> new ArrayList<>(2)).add(path);
      return;
    }
    budget.spend(20L + region.outputs.cardinality());
    region.outputs.stream()
        .filter(cell -> !region.live[step].get(cell))
        .forEach(cell -> path.store(cell, circuit.constant(0)));
    path.store(ListRegion.EXIT, circuit.constant(step));
    finished.add(path);
  }

  /** Moves on every path that waits from one instruction up to another. */
  private void drain(int from, int to) {
    for (Integer step = waiting.ceilingKey(from);
        step != null && step < to;
        step = waiting.higherKey(step)) {
      Instruction next = region.instructions[step];
      if (next instanceof LoopHeader loop) {
        unroll(loop, step);
      } else {
        budget.spend(20L + 6L * next.cost());
        next.follow(Objects.requireNonNull(take(step)), step);
      }
    }
  }

  private void unroll(LoopHeader loop, int head) {
    PathCondition before = null;
    int openTurns = 0;
    for (SymbolicPath path = take(head); path != null; path = take(head)) {
      if (!loop.isCounted() && !path.condition.equals(before) && ++openTurns > MOST_OPEN_TURNS) {
        if (!loop.isDiceFree()) {
          throw new Unsuited();
        }
        path.require(circuit.constant(0));
        return;
      }
      before = path.condition;
      path.goTo(head + 1);
      drain(head + 1, loop.end());
    }
  }

  private @Nullable SymbolicPath take(int step) {
    List<SymbolicPath> paths = waiting.remove(step);
    if (paths == null) {
      return null;
    }
    SymbolicPath path = merged(paths, region.live[step]);
    // Any other path has failed, and then nothing counts but the doubt.
    return waiting.isEmpty() && finished.isEmpty() && path.condition.depth() > 0
        ? new SymbolicPath(this, start, path.cells)
        : path;
  }

  /** Those that parted last are merged first, which gives back the shape of the rules. */
  private SymbolicPath merged(List<SymbolicPath> paths, BitSet live) {
    while (paths.size() > 1) {
      int closest = 0;
      int deepest = -1;
      for (int i = 0; i + 1 < paths.size(); i++) {
        int depth = paths.get(i).condition.sharedWith(paths.get(i + 1).condition).depth();
        if (depth >= deepest) {
          closest = i;
          deepest = depth;
        }
      }
      SymbolicPath one = paths.remove(closest);
      SymbolicPath other = paths.remove(closest);
      PathCondition either = either(one.condition, other.condition, paths);
      paths.add(closest, new SymbolicPath(this, either, joined(one, other, live)));
    }
    return paths.get(0);
  }

  private Gate[] joined(SymbolicPath one, SymbolicPath other, BitSet live) {
    budget.spend(30L + one.cells.length);
    PathCondition.Fork fork = one.condition.forkFrom(other.condition);
    Gate[] whenTrue = fork.holds() ? one.cells : other.cells;
    Gate[] whenFalse = fork.holds() ? other.cells : one.cells;
    for (int slot = 0; slot < whenTrue.length; slot++) {
      if (whenTrue[slot] != whenFalse[slot] && live.get(region.written[slot])) {
        whenTrue[slot] = joins.select(fork.truth(), whenTrue[slot], whenFalse[slot]);
      }
    }
    return whenTrue;
  }

  /** The condition that one of two paths is taken. */
  private PathCondition either(PathCondition one, PathCondition other, List<SymbolicPath> rest) {
    PathCondition shared = one.sharedWith(other);
    if (!leaky.contains(shared)
        && noneFollows(shared, rest)
        && noneFollows(shared, finished)
        && waiting.values().stream().allMatch(paths -> noneFollows(shared, paths))) {
      return shared;
    }
    for (PathCondition side : List.of(one, other)) {
      for (PathCondition step = side; step.depth() > shared.depth(); step = step.parent()) {
        leaky.add(step);
      }
    }
    Gate taken = circuit.max(one.isTakenAfter(shared.depth()), other.isTakenAfter(shared.depth()));
    return shared.and(taken, true);
  }

  private static boolean noneFollows(PathCondition start, List<SymbolicPath> paths) {
    for (SymbolicPath path : paths) {
      if (path.condition.sharedWith(start).equals(start)) {
        return false;
      }
    }
    return true;
  }
}
