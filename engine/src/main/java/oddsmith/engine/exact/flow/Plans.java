package oddsmith.engine.exact.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.plan.Brief;
import oddsmith.engine.exact.plan.Plan;
import oddsmith.engine.exact.plan.Routines;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Failure;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;

/** The plans of one program, made as they are needed, and what its solvers have in common. */
public final class Plans {
  private static final int WORK_IN_A_CALL = 400;
  private static final int BYTES_IN_A_CALL = 4_000;

  /** The arguments of one {@code odds} or {@code average}. */
  record Question(Invocation invocation, int scale) {}

  final Budget budget;
  final Routines routines;
  final Map<Question, Integer> means = new HashMap<>();
  final Set<Invocation> beingWeighed = new HashSet<>();

  /** How many calls are being solved within one another. */
  private int depth;

  private final Brief brief;

  /** By routine and layout. */
  private final Map<List<Object>, Plan> plans = new HashMap<>();

  public Plans(Brief brief) {
    this.brief = brief;
    routines = brief.routines();
    budget = brief.budget();
  }

  /** Works on a call within those that are unfinished. */
  <T> T deeper(Invocation invocation, Span span, Supplier<T> work) {
    // One circle of routines may go to the limit, and may be reached from within another.
    if (depth > 2 * Limits.CALL_DEPTH) {
      throw Failure.of(Faults.tooDeep(span, invocation.plan().routine().name()));
    }
    budget.spend(WORK_IN_A_CALL);
    budget.hold(BYTES_IN_A_CALL);
    depth++;
    try {
      return work.get();
    } finally {
      depth--;
      budget.release(BYTES_IN_A_CALL);
    }
  }

  Plan scenario(Routine entry) {
    return new Plan(entry, null, brief);
  }

  Plan of(Routine routine, int[] layout) {
    List<Object> key = new ArrayList<>(List.of(routine));
    for (int start : layout) {
      key.add(start);
    }
    Plan plan = plans.get(key);
    if (plan == null) {
      plan = new Plan(routine, layout, brief);
      plans.put(key, plan);
    }
    return plan;
  }
}
