package oddsmith.engine.exact.cfg;

import java.util.Arrays;
import java.util.BitSet;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/**
 * Strong liveness analysis: a cell is live only if an instruction that is itself needed reads it
 * (Nielson, Nielson and Hankin, "Principles of Program Analysis", 1999). A branch whose arms do
 * nothing before they meet is not needed either.
 */
final class Liveness {
  private final Instruction[] instructions;
  private final BitSet[] live;

  /** For each instruction, the first needed one that every path from it comes to. */
  private final int[] nextNeeded;

  Liveness(
      Instruction[] instructions,
      int[] outputs,
      boolean recursive,
      CellAllocator frame,
      Budget budget) {
    this.instructions = instructions;
    live = new BitSet[instructions.length + 1];
    nextNeeded = StateTable.firstColumns(live.length);
    Arrays.fill(live, new BitSet());
    live[instructions.length] = new BitSet();
    for (int output : outputs) {
      live[instructions.length].set(output);
    }
    BitSet constants = frame.constantCells();
    boolean again = true;
    while (again) {
      budget.spend(instructions.length, 60 + frame.size() / 16);
      again = false;
      for (int i = instructions.length - 1; i >= 0; i--) {
        BitSet cells = before(i);
        cells.andNot(constants);
        cells.set(CellAllocator.UNKNOWN, recursive);
        again |= instructions[i] instanceof LoopHeader && !cells.equals(live[i]);
        live[i] = cells;
      }
    }
  }

  /** The live cells before each instruction, and at the end. */
  BitSet[] cells() {
    return live;
  }

  /** Dead code elimination: replaces each instruction by as much of it as is needed. */
  void simplify(Assumptions assumptions) {
    BitSet counters = new BitSet();
    for (int i = 0; i < instructions.length; i++) {
      if (instructions[i] instanceof Deterministic.Write write
          && write.isDroppedCounter(live[i + 1])) {
        counters.or(write.writes);
      }
    }
    for (int i = 0; i < instructions.length; i++) {
      if (instructions[i] instanceof Deterministic.Write write) {
        write.watchFor(counters, assumptions);
      }
      if (nextNeeded[i] == i) {
        instructions[i] = instructions[i].simplified(live[i + 1]);
      } else {
        Instruction.JumpTarget way = Instruction.JumpTarget.at(instructions[i].successors(i)[0]);
        instructions[i] =
            way.step == i + 1 ? new Deterministic.NoOp() : new Deterministic.Jump(way);
      }
    }
  }

  private BitSet before(int step) {
    int[] successors = instructions[step].successors(step);
    BitSet cells = new BitSet();
    boolean pathsMeet = true;
    for (int next : successors) {
      cells.or(live[next]);
      pathsMeet &= nextNeeded[next] == nextNeeded[successors[0]];
    }
    Instruction needed = instructions[step].simplified(cells);
    boolean idle = pathsMeet && needed.onlyBranches();
    nextNeeded[step] = idle ? nextNeeded[successors[0]] : step;
    if (!idle) {
      needed.liveBefore(cells);
    }
    return cells;
  }
}
