package oddsmith.engine.exact.solve;

import java.util.Arrays;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.LoopHeader;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.Faults;

/**
 * Detects that one state goes round a loop with no dice for ever: it comes back to the same header
 * with the same control cells. This is Brent's cycle detection ("An Improved Monte Carlo
 * Factorization Algorithm", 1980).
 */
final class CycleDetector {
  static final int UNWATCHED_TURNS = 500;

  private final SolverContext solver;
  private final Cfg cfg;
  private int nextSnapshot;
  private int head = -1;
  private int[] cells = {};
  private int[] values = {};

  /** The outermost loop to have turned since the snapshot. */
  private int outermost;

  CycleDetector(SolverContext solver, Cfg cfg) {
    this.solver = solver;
    this.cfg = cfg;
  }

  /** Pays for the work since the last turn, and tells whether the state is in a cycle. */
  boolean isCaught(int step, int turns, long work) {
    LoopHeader loop = (LoopHeader) cfg.instructions()[step];
    try {
      solver.budget.spend(work);
    } catch (BudgetExhausted e) {
      throw e.suspect(Arrays.stream(cells).mapToObj(cfg::name).toList())
          .blame(loop.span(), "this loop");
    }
    if (turns > Limits.STEPS_IN_A_TRIAL) {
      throw PathFault.of(Faults.tooManySteps(loop.span()));
    }
    if (loop.isCounted()) {
      return false;
    }
    outermost = Math.min(outermost, step);
    if (step == head && isUnchanged()) {
      solver.neverEnds(
          NonTerminationErrors.loop(((LoopHeader) cfg.instructions()[outermost]).span()));
      return true;
    }
    if (turns >= nextSnapshot) {
      nextSnapshot = 2 * turns;
      head = step;
      outermost = step;
      cells = StateTable.columns(cfg.controlCells(step));
      values = Arrays.stream(cells).map(cell -> cfg.memory()[cell]).toArray();
    }
    return false;
  }

  private boolean isUnchanged() {
    int[] memory = cfg.memory();
    int same = 0;
    while (same < cells.length && memory[cells[same]] == values[same]) {
      same++;
    }
    solver.budget.spend(same);
    return same == cells.length;
  }
}
