package oddsmith.engine.rollout;

import java.util.List;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.program.Program;

/**
 * The positions of a game that is too large to solve, found by playing it by habit and weighed by
 * rollouts. They differ from solved ones in these ways:
 *
 * <ul>
 *   <li>An option's worth is with the habit to follow, not best play.
 *   <li>Its loss is 0 unless the rollouts show it to be worse. So 0 is no proof of a tie, and small
 *       losses are missed.
 *   <li>Both kinds of reach are the habit's. Where there are too many positions, a rare one's reach
 *       takes in those that it stands for.
 *   <li>If some choices are marked {@code carefully}, only those are here.
 * </ul>
 *
 * @param games how many were played to find the positions
 * @param positionsMet how many different ones came up in them
 * @param rollouts how many games were played on from each option of each position
 */
public record SampledDecisions(
    List<DecisionState> states, long games, int positionsMet, int rollouts) {

  /** Work that takes some seconds, in the steps of {@code Limits.STEPS_IN_A_TRIAL}. */
  public static final long USUAL_STEPS = 400_000_000;

  /**
   * Samples for about so many steps. The result depends only on the arguments.
   *
   * @param program from {@code Rulebook.programListingOptions}
   */
  public static SampledDecisions of(Program program, long seed, long steps) {
    return DeepStack.call(() -> new DecisionSampler(program, seed).sample(steps));
  }
}
