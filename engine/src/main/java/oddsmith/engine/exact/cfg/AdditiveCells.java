package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import java.util.List;
import oddsmith.engine.exact.weights.Budget;

/**
 * Finds the running totals that some instructions only add to, such as hit points. What is added
 * doesn't depend on the total, so one circuit serves for all its values.
 */
final class AdditiveCells {
  /** A total and a change to it that are both below this can't overflow together. */
  static final int LIMIT = (1 << 30) - 1;

  private AdditiveCells() {}

  /** Those among a region's inputs and outputs. */
  static BitSet of(List<Instruction> code, BitSet inputs, BitSet outputs, Budget budget) {
    BitSet totals = (BitSet) inputs.clone();
    totals.and(outputs);
    for (int cell = totals.nextSetBit(0); cell >= 0; cell = totals.nextSetBit(cell + 1)) {
      BitSet carriers = carriers(code, cell, budget);
      boolean onlyAdded =
          code.stream().allMatch(step -> !step.touches(carriers) || carries(step, carriers));
      carriers.clear(cell);
      totals.set(cell, onlyAdded && !carriers.intersects(inputs) && !carriers.intersects(outputs));
    }
    return totals;
  }

  /** The cells that a cell's value may flow into, and itself. */
  private static BitSet carriers(List<Instruction> code, int cell, Budget budget) {
    BitSet carriers = new BitSet();
    carriers.set(cell);
    int known = 0;
    while (carriers.cardinality() > known) {
      known = carriers.cardinality();
      budget.spend(code.size(), 6L + carriers.length() / 64);
      for (Instruction step : code) {
        if (step.reads.intersects(carriers)) {
          carriers.or(step.writes);
        }
      }
    }
    return carriers;
  }

  private static boolean carries(Instruction step, BitSet carriers) {
    return step instanceof Deterministic.Write write
        && write.address instanceof CellExpr.Fixed
        && !write.isWatched()
        && write.value.isOffsetOf(carriers);
  }
}
