package oddsmith.engine.exact;

import java.util.List;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.cfg.Assumptions;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.RoutineEffects;
import oddsmith.engine.exact.solve.CfgCache;
import oddsmith.engine.exact.solve.RoutineSummary;
import oddsmith.engine.exact.solve.SolverContext;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.program.Program;

/**
 * Odds found with a circuit for every list, however few its states, so that brute force can check
 * them.
 *
 * @param options as they stood in the end
 */
public record EagerCircuits(Solution solution, CfgOptions options) {
  private static final int TAIL_BITS = 60;

  public static EagerCircuits solve(Program program) {
    return DeepStack.call(() -> solve(program, Effort.QUICK.newBudget()));
  }

  public boolean usedAny() {
    return options.assumptions().hasCircuits();
  }

  private static EagerCircuits solve(Program program, Budget budget) {
    CfgOptions options = CfgOptions.whole(new RoutineEffects(program.entry(), budget), budget, -1);
    while (true) {
      try {
        SolverContext solver = new SolverContext(new CfgCache(options), TAIL_BITS, false);
        RoutineSummary summary = solver.scenario(program.entry(), false);
        solver.requireAnEnd(summary.results());
        return new EagerCircuits(
            SolutionBuilder.solution(List.of(summary), program.reports(), budget), options);
      } catch (Assumptions.Invalidated e) {
        budget.releaseDownTo(0);
      }
    }
  }
}
