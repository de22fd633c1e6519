package oddsmith.engine.exact;

import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.cfg.Assumptions;
import oddsmith.engine.exact.solve.CfgCache;
import oddsmith.engine.exact.solve.MeanSolver;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Solves one routine for its mean under many arguments. Its graphs, which are half the work for a
 * small routine, are built once. One thread uses it at a time.
 */
public final class RoutineMeans {
  private final Routine routine;
  private final Span span;
  private @Nullable CfgCache graphs;

  /** A mean, times a scale and rounded down, and the work that it took to find. */
  public record Answer(int mean, long work) {}

  /** The span is where the mean is asked for. */
  public RoutineMeans(Routine routine, Span span) {
    this.routine = routine;
    this.span = span;
  }

  /**
   * Fails as {@link ExactSolver} does.
   *
   * @param contents the cells of each of the routine's storage parameters
   */
  public Answer solve(int[] values, int[][] contents, int scale) {
    CostlyMeans.repeatFailure(routine, span, values, contents);
    CfgCache kept = graphs;
    graphs = null;
    if (kept != null) {
      kept.restart();
      try {
        return DeepStack.call(() -> solve(kept, values, contents, scale, false));
      } catch (BudgetExhausted | PathFault | Assumptions.Invalidated e) {
        // Solving afresh recovers from it, or words it.
      }
    }
    try {
      return afresh(Effort.GLANCE, values, contents, scale);
    } catch (DiagnosticException tooLargeOrFaulty) {
      Answer answer =
          CostlyMeans.solve(
              routine, span, values, contents, () -> afresh(Effort.MEAN, values, contents, scale));
      // Their budget would let the next question skip its turn.
      graphs = null;
      return answer;
    }
  }

  private Answer afresh(Effort effort, int[] values, int[][] contents, int scale) {
    return ExactSolver.run(
        routine,
        effort::newBudget,
        (options, keepsWitnesses) ->
            solve(new CfgCache(options), values, contents, scale, keepsWitnesses),
        cause -> UnsolvableErrors.meanTooLarge(cause, span));
  }

  private Answer solve(
      CfgCache cfgs, int[] values, int[][] contents, int scale, boolean keepsWitnesses) {
    int mean = MeanSolver.of(cfgs, routine, values, contents, scale, span, keepsWitnesses);
    graphs = cfgs;
    return new Answer(mean, cfgs.workDone());
  }
}
