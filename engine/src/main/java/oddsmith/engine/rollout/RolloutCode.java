package oddsmith.engine.rollout;

import java.util.List;
import java.util.Objects;
import oddsmith.engine.DeepStack;
import oddsmith.engine.codegen.CompileMode;
import oddsmith.engine.codegen.CompiledProgram;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.RoutineCopier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.TraceEvent;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.optimiser.OptimisationLevel;
import oddsmith.engine.optimiser.Optimiser;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import org.jspecify.annotations.Nullable;

/**
 * The code that rollouts are played on: a program with no report but its goal. It is the same
 * whatever plays the real game, and is safe to share.
 */
public final class RolloutCode {
  final Program program;
  final Goal goal;

  /** How many rollouts of practice go with each option of a choice. */
  final int practice;

  /** Null if there is no practice, which is all that needs to know the situation. */
  final @Nullable SituationPass situations;

  final Routine entry;
  private @Nullable CompiledProgram fast;
  private @Nullable CompiledProgram debug;

  /** The program must have a goal. */
  public RolloutCode(Program program) {
    this(program, Math.max(0, program.players().thinkTrials() - Players.USUAL_THINK_TRIALS));
  }

  RolloutCode(Program program, int practice) {
    this.program = program;
    goal = Objects.requireNonNull(program.goal());
    this.practice = practice;
    Routine bare = RoutineCopier.copy(program.entry(), routine -> stripped(routine.body()));
    situations = practice > 0 ? new SituationPass(bare) : null;
    entry = situations == null ? bare : situations.apply();
  }

  private List<Stmt> stripped(List<Stmt> body) {
    return body.stream()
        .filter(each -> !(each instanceof Stmt.Traced) || logsAChoice(each))
        .filter(
            each -> !(each instanceof Stmt.ReportValue made) || made.report().equals(goal.report()))
        .map(each -> Rewrite.bodies(each, this::stripped))
        .toList();
  }

  private static boolean logsAChoice(Stmt traced) {
    return Walk.any(
        List.of(traced),
        each -> each instanceof Stmt.Log log && log.event().kind() == TraceEvent.Kind.CHOSEN);
  }

  boolean forcesRolls() {
    return ControlFlow.forcesRolls(entry);
  }

  /** It doesn't speculate, since a wrong guess would void choices that the real game has made. */
  synchronized CompiledProgram fast() {
    if (fast == null) {
      fast =
          DeepStack.call(
              () ->
                  CompiledProgram.of(
                      Optimiser.optimise(entry, OptimisationLevel.GENERAL),
                      program.reports(),
                      CompileMode.FAST));
    }
    return fast;
  }

  synchronized CompiledProgram debug() {
    if (debug == null) {
      debug = DeepStack.call(() -> CompiledProgram.of(entry, program.reports(), CompileMode.DEBUG));
    }
    return debug;
  }
}
