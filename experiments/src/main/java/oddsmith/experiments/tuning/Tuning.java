package oddsmith.experiments.tuning;

import java.util.List;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.Sweep;
import org.jspecify.annotations.Nullable;

/**
 * What a search found.
 *
 * @param ways the winner, then any other ways to meet the targets
 * @param original the game as it stands; null if its rules fail, or it wasn't reached in time
 * @param ranked the ways, and for a grid all its other points as the search left them, best first
 * @param conflicts where the targets weren't met, why
 */
public record Tuning(
    TuningProblem problem,
    List<Way> ways,
    @Nullable Way original,
    Sweep ranked,
    List<Conflict> conflicts,
    Account account) {

  /**
   * What the search did.
   *
   * @param trials over all points, with the confirmation
   * @param points how many combinations were tried
   * @param rivals how many other points of a grid the trials couldn't tell from the winner
   * @param refused how many of them the rules refused, or had a trial fail
   * @param refusal the first such error
   * @param refusedAt the settings that gave it
   * @param budget what the search could spend, in trials
   * @param ranOut whether it stopped for want of trials
   * @param interrupted whether it was stopped, so that the winner is the best so far and
   *     unconfirmed
   */
  public record Account(
      long trials,
      int points,
      int rivals,
      int refused,
      @Nullable Diagnostic refusal,
      String refusedAt,
      long budget,
      boolean ranOut,
      boolean interrupted) {}

  /**
   * Searches, and confirms what it finds. If the thread is interrupted once some point has results,
   * it gives the best so far.
   *
   * @param budget the trials for the search; 0 for a number that suits the cost of a trial
   */
  public static Tuning of(TuningProblem problem, RunOptions options, long budget, Runner runner) {
    try {
      return new Tuner(problem, options, budget, runner).tune();
    } finally {
      runner.executor().progress().clear();
    }
  }

  public Way winner() {
    return ways.get(0);
  }

  /** Whether the winner is the game as it stands. */
  public boolean changesNothing() {
    return problem.moved(winner().levels()).isEmpty();
  }
}
