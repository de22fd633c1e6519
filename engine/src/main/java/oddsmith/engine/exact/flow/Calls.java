package oddsmith.engine.exact.flow;

import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.exact.plan.Call;
import oddsmith.engine.exact.plan.Formula;
import oddsmith.engine.exact.plan.Frame;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Cases;
import oddsmith.engine.exact.weights.Rows;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** Solves each routine once for each set of arguments. */
final class Calls {
  private static final int[] REPORT_CELLS = Rows.firstColumns(Frame.UNKNOWN);
  private static final int[] REPORT_CELLS_AND_UNKNOWN = Rows.firstColumns(Frame.LEDGER);

  private final Solver solver;
  private final Budget budget;
  private final Map<Invocation, Summary> solved = new HashMap<>();
  private final Map<Routine, Recursion> recursions = new HashMap<>();
  private final Map<Call, Site> sites = new HashMap<>();

  Calls(Solver solver) {
    this.solver = solver;
    budget = solver.budget;
  }

  /** One place from which a routine is called. */
  final class Site {
    private final Call call;
    private @Nullable Binding binding;
    private int[] targets = {};

    private Site(Call call) {
      this.call = call;
    }

    /** What the call can do to the state in memory. Working that out may change the memory. */
    Outcomes outcomes(int[] memory) {
      int[] addresses = call.addresses(memory);
      if (binding == null || !binding.isFor(addresses)) {
        binding = new Binding(solver.plans, call.routine(), addresses);
        targets = binding.targets(call.target(), false);
      }
      // A recursive call may come through here again.
      Binding bound = binding;
      int[] cells = targets;
      budget.spend(10);
      Invocation invocation = bound.invocation(call.values(memory), memory);
      Formula scale = call.scale();
      if (scale != null) {
        int[] mean = {Means.remembered(solver, invocation, scale.value(memory), call.span())};
        Cases certain = Cases.certain(budget, mean, Rows.firstColumns(1));
        certain.release();
        return new Outcomes(certain, new int[] {call.target()});
      }
      Summary summary = solved.get(invocation);
      if (summary == null && invocation.plan().isRecursive()) {
        Summary unknowns = recursion(invocation).unknowns(invocation, memory[Frame.UNKNOWN] != 0);
        if (unknowns != null) {
          return outcomes(unknowns, bound.targets(call.target(), true), REPORT_CELLS_AND_UNKNOWN);
        }
      }
      return outcomes(
          summary != null ? summary : solved(invocation, call.span()), cells, REPORT_CELLS);
    }

    private static Outcomes outcomes(Summary summary, int[] cells, int[] reportCells) {
      Cases reports = summary.reports();
      Outcomes reported = reports == null ? null : new Outcomes(reports, reportCells);
      return new Outcomes(summary.results(), cells, null, reported);
    }
  }

  Site site(Call call) {
    return sites.computeIfAbsent(call, Site::new);
  }

  /** The summary of a call that is made at some place. */
  Summary solved(Invocation invocation, Span span) {
    Summary summary = solved.get(invocation);
    if (summary != null) {
      return summary;
    }
    if (invocation.plan().isRecursive()) {
      return recursion(invocation).solve(invocation, span);
    }
    return remember(invocation, Factors.play(solver, invocation));
  }

  Summary remember(Invocation invocation, Summary summary) {
    budget.hold(invocation.bytes());
    Summary reduced = new Summary(summary.results().reduced(), summary.reports());
    solved.put(invocation, reduced);
    return reduced;
  }

  private Recursion recursion(Invocation invocation) {
    Routine circle = solver.plans.routines.circle(invocation.plan().routine());
    return recursions.computeIfAbsent(circle, key -> new Recursion(solver));
  }
}
