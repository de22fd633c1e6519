package oddsmith.engine.exact.solve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.cfg.Assumptions;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.RoutineEffects;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;

/** The graphs of one program, built as they are needed, and what all attempts to solve it share. */
public final class CfgCache {
  private static final int WORK_IN_A_CALL = 400;
  private static final int BYTES_IN_A_CALL = 4_000;

  /** The arguments of one {@code odds} or {@code average}. */
  record Question(CallContext context, int scale) {}

  final Budget budget;
  final RoutineEffects routines;
  final Map<Question, Integer> means = new HashMap<>();
  final Set<CallContext> meansInProgress = new HashSet<>();

  /** How many calls are being solved within one another. */
  private int depth;

  private final CfgOptions options;

  /** By routine and layout. */
  private final Map<List<Object>, Cfg> cfgs = new HashMap<>();

  public CfgCache(CfgOptions options) {
    this.options = options;
    routines = options.routines();
    budget = options.budget();
  }

  /** Keeps the graphs for another question, which gets the whole budget. */
  public void restart() {
    means.clear();
    assumptions().setCircuitWork(0);
    budget.restart();
  }

  public long workDone() {
    return budget.used();
  }

  /** Runs the work as a nested call, within the limit on depth. */
  <T> T deeper(CallContext context, Span span, Supplier<T> work) {
    // One recursive component may go to the limit, and may be called from within another.
    if (depth > 2 * Limits.CALL_DEPTH) {
      throw PathFault.of(Faults.tooDeep(span, context.cfg().routine().name()));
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

  Assumptions assumptions() {
    return options.assumptions();
  }

  Cfg scenario(Routine entry) {
    return new Cfg(entry, null, options).withCircuits();
  }

  Cfg of(Routine routine, int[] layout) {
    List<Object> key = new ArrayList<>(List.of(routine));
    for (int start : layout) {
      key.add(start);
    }
    Cfg cfg = cfgs.get(key);
    if (cfg == null) {
      cfg = new Cfg(routine, layout, options).withCircuits();
      cfgs.put(key, cfg);
    }
    return cfg;
  }
}
