package oddsmith.engine.sampler;

import java.util.List;
import oddsmith.engine.exact.BestPlay;
import oddsmith.engine.exact.mdp.SolvedGame;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.rollout.RolloutCode;
import oddsmith.engine.rollout.Thinker;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.Machine;
import org.jspecify.annotations.Nullable;

/**
 * What the seats that look ahead need in sampled trials. Every kernel, trace and profile compiles
 * its {@link #entry} and has its machines {@link #seat seated} here. It is safe to share.
 */
final class Seating {
  private final Routine entry;
  private final @Nullable SolvedGame solved;
  private final boolean traced;
  private final @Nullable RolloutCode rollouts;

  Seating(Program program) {
    this(program, false);
  }

  /** A trace needs more of the game's state, to give each option's worth under best play. */
  Seating(Program program, boolean traced) {
    this.traced = traced;
    solved = program.players().any(Play.BEST) ? BestPlay.of(program) : null;
    entry = solved == null ? program.entry() : solved.entry(traced);
    rollouts = program.players().any(Play.THINK) ? new RolloutCode(program) : null;
  }

  /** What a real game plays. Rollouts have code of their own, made from the program's entry. */
  Routine entry() {
    return entry;
  }

  /**
   * Gives a machine a chooser of its own.
   *
   * @param forced the rolls that are forced from the start of its trials
   * @param optimised false to play even rollouts with no optimisation
   */
  <M extends Machine> M seat(M machine, List<ForcedRoll> forced, boolean optimised) {
    Chooser others = solved == null ? Chooser.HABIT : new PolicyChooser(solved.cursor(traced));
    machine.chooseWith(
        rollouts == null ? others : new Thinker(rollouts, others, forced, optimised));
    return machine;
  }
}
