package oddsmith.engine.exact.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import oddsmith.engine.exact.weights.Budget;

/** Interns gates (hash consing), and pays for them. */
final class GateTable {
  private static final int BYTES_IN_A_GATE = 130;
  private static final int BYTES_IN_AN_INPUT = 12;
  private static final int WORK_TO_FIND = 12;
  private static final int WORK_TO_MAKE = 20;
  private static final int FEWEST_TO_SWEEP = 1 << 15;

  private final Budget budget;
  private final List<Gate> gates = new ArrayList<>();

  /** Each holds a gate's hash, then its place from 1, so that a search seldom touches a gate. */
  private long[] slots = new long[512];

  private int sizeToSweep = FEWEST_TO_SWEEP;
  private int made;
  private int traversals;
  private long held;

  GateTable(Budget budget) {
    this.budget = budget;
  }

  /** A number that no gate's notes hold yet. */
  int newTraversal() {
    return ++traversals;
  }

  /**
   * The gate with these parts, which are not to be changed afterwards.
   *
   * @param stage the least that it has, whatever its inputs
   */
  Gate intern(
      Gate.Kind kind, long constant, Gate[] inputs, long[] numbers, Bounds bounds, int stage) {
    budget.spend(WORK_TO_FIND + 3L * inputs.length);
    long mixed = mix(kind.hashCode(), constant);
    int latest = stage;
    for (Gate input : inputs) {
      mixed = mix(mixed, input.id);
      latest = Math.max(latest, input.stage);
    }
    for (long number : numbers) {
      mixed = mix(mixed, number);
    }
    int hash = (int) (mixed >>> 32);
    int mask = slots.length - 1;
    for (int slot = hash & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
      if ((int) (slots[slot] >>> 32) == hash) {
        Gate gate = gates.get((int) slots[slot] - 1);
        if (gate.hasParts(kind, constant, inputs, numbers)) {
          return gate;
        }
      }
    }
    budget.spend(WORK_TO_MAKE);
    Gate.Facts facts = new Gate.Facts(bounds.low(), bounds.high(), made++, hash, latest);
    return add(new Gate(kind, constant, inputs, numbers, facts));
  }

  /** Whether enough gates have been made that it pays to {@link #keepOnly} some. */
  boolean needsSweeping() {
    return gates.size() > sizeToSweep;
  }

  /** Forgets every gate that these don't lead to. No other may be used again. */
  void keepOnly(List<Gate> roots) {
    budget.spend(slots.length / 4);
    Arrays.fill(slots, 0);
    gates.clear();
    release();
    int traversal = newTraversal();
    roots.forEach(root -> keep(root, traversal));
    sizeToSweep = Math.max(FEWEST_TO_SWEEP, 2 * gates.size());
  }

  void release() {
    budget.release(held);
    held = 0;
  }

  private void keep(Gate gate, int traversal) {
    if (gate.visited != traversal) {
      budget.spend(6L + gate.inputs.length);
      gate.visited = traversal;
      add(gate);
      for (Gate input : gate.inputs) {
        keep(input, traversal);
      }
    }
  }

  private Gate add(Gate gate) {
    long bytes = BYTES_IN_A_GATE + (long) BYTES_IN_AN_INPUT * gate.inputs.length;
    budget.hold(bytes);
    held += bytes;
    gates.add(gate);
    if (2 * gates.size() > slots.length) {
      grow();
    }
    place((long) gate.hash << 32 | gates.size());
    return gate;
  }

  private void place(long entry) {
    int slot = (int) (entry >>> 32) & (slots.length - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = entry;
  }

  private void grow() {
    budget.spend(slots.length, 2);
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        place(entry);
      }
    }
  }

  private static long mix(long hash, long value) {
    long mixed = (hash + value + 1) * 0x9E37_79B9_7F4A_7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
