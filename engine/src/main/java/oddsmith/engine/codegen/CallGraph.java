package oddsmith.engine.codegen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.RecursiveRoutines;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;

/**
 * The routines of a program, which of them are recursive, and what each is charged against a
 * trial's limit of steps.
 */
final class CallGraph {
  /** About how many bytes of code make one step. */
  private static final int BYTES_IN_A_STEP = 600;

  /**
   * A routine longer than this is charged on entry. A shorter one is charged as part of the loop
   * around its call.
   */
  private static final int HEAVY = 50 * BYTES_IN_A_STEP;

  /** A loop of at most this many steps in all is charged in full as part of the code around it. */
  private static final int BRIEF_LOOP = 64;

  private final boolean foldsBriefLoops;
  private final List<Routine> routines;
  private final Set<Routine> recursive;
  private final Set<Routine> choosing;
  private final Map<Routine, Integer> weights = new HashMap<>();

  CallGraph(Routine entry, boolean foldsBriefLoops) {
    this.foldsBriefLoops = foldsBriefLoops;
    routines = ControlFlow.reachableFrom(entry);
    recursive = RecursiveRoutines.among(routines);
    choosing = ControlFlow.choosingAmong(routines);
    for (Routine routine : routines) {
      weights.put(routine, weight(routine.body()));
    }
  }

  List<Routine> routines() {
    return routines;
  }

  boolean hasChoices() {
    return !choosing.isEmpty();
  }

  /** Whether a choice can be made during a call of the routine. */
  boolean spansChoice(Routine routine) {
    return choosing.contains(routine);
  }

  boolean isRecursive(Routine routine) {
    return recursive.contains(routine);
  }

  /** The steps that the routine spends on being called; most spend none. */
  int stepsOnEntry(Routine routine) {
    int weight = weights.getOrDefault(routine, 0);
    return isRecursive(routine) || weight > HEAVY ? 1 + weight / BYTES_IN_A_STEP : 0;
  }

  int stepsPerIteration(List<Stmt> body) {
    return 1 + weight(body) / BYTES_IN_A_STEP;
  }

  /**
   * The steps of a loop that is charged as part of the code around it; 0 if it is charged by
   * itself.
   */
  int stepsIfBrief(Stmt.For loop) {
    long turns = loop.counter().range().size();
    long steps =
        foldsBriefLoops && turns <= BRIEF_LOOP ? turns * stepsPerIteration(loop.body()) : 0;
    return steps <= BRIEF_LOOP ? (int) steps : 0;
  }

  /**
   * The size of the longest path, apart from the loops and calls that are charged by themselves.
   */
  private int weight(List<Stmt> body) {
    long total = 0;
    for (Stmt statement : body) {
      total += CodeSize.ofItself(statement);
      Effects effects = Effects.of(statement);
      for (Routine callee : effects.callees()) {
        total += stepsOnEntry(callee) == 0 ? weights.getOrDefault(callee, 0) : 0;
      }
      if (statement instanceof Stmt.For loop) {
        total += (long) stepsIfBrief(loop) * BYTES_IN_A_STEP;
      } else if (!(effects.repeats() || statement instanceof Stmt.Traced)) {
        int longest = 0;
        for (List<Stmt> nested : Walk.bodies(statement)) {
          longest = Math.max(longest, weight(nested));
        }
        total += longest;
      }
    }
    return (int) Math.min(total, Integer.MAX_VALUE);
  }
}
