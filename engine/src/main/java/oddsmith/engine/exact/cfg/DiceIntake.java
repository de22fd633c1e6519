package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import oddsmith.engine.exact.weights.Budget;

/**
 * Finds where fresh dice go into a list: as a pool, as an item, or as the place in a tally. Other
 * lists hold the state of a game, for which a circuit would only waste time.
 */
final class DiceIntake {
  private DiceIntake() {}

  /** The indexes of the instructions that do it. */
  static BitSet of(Instruction[] code, BitSet inLists, Budget budget) {
    BitSet stale = (BitSet) inLists.clone();
    spread(code, stale, new BitSet(), budget);
    BitSet fresh = new BitSet();
    for (Instruction step : code) {
      if (step.isMergePoint()) {
        fresh.or(step.writes);
      }
    }
    fresh.andNot(inLists);
    spread(code, fresh, stale, budget);
    BitSet steps = new BitSet();
    for (int step = 0; step < code.length; step++) {
      steps.set(step, code[step].writes.intersects(inLists) && takesIn(code[step], fresh, stale));
    }
    return steps;
  }

  private static boolean takesIn(Instruction step, BitSet fresh, BitSet stale) {
    return step instanceof Deterministic.Write write
        ? write.address.readsAny(fresh)
            || (write.value.readsAny(fresh) && !write.value.readsAny(stale))
        : step instanceof RandomInstruction;
  }

  /** Adds the cells that some values are passed on to, other than those that are barred. */
  private static void spread(Instruction[] code, BitSet cells, BitSet barred, Budget budget) {
    budget.spend(code.length, 6);
    for (Instruction step : code) {
      if (step instanceof Deterministic.Write
          && step.reads.intersects(cells)
          && !step.writes.intersects(barred)) {
        cells.or(step.writes);
      }
    }
  }
}
