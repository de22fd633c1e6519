package oddsmith.engine.sampler;

import java.util.List;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.rollout.RolloutCode;
import oddsmith.engine.rollout.Thinker;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.Machine;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * What the seats that look ahead need in sampled trials. Every kernel, trace and profile compiles
 * its {@link #entry} and has its machines {@link #seat seated} here. It is safe to share.
 */
final class Seating {
  private final Program program;
  private final @Nullable RolloutCode rollouts;

  Seating(Program program) {
    this.program = program;
    if (program.players().any(Play.BEST)) {
      throw new DiagnosticException("`plays=best` can't be sampled");
    }
    rollouts = program.players().any(Play.THINK) ? new RolloutCode(program) : null;
  }

  /** What a real game plays. Rollouts have code of their own, made from the program's entry. */
  Routine entry() {
    return program.entry();
  }

  /**
   * Gives a machine a chooser of its own.
   *
   * @param forced the rolls that are forced from the start of its trials
   * @param optimised false to play even rollouts with no optimisation
   */
  <M extends Machine> M seat(M machine, List<ForcedRoll> forced, boolean optimised) {
    Chooser others = Chooser.HABIT;
    machine.chooseWith(
        rollouts == null ? others : new Thinker(rollouts, others, forced, optimised));
    return machine;
  }
}
