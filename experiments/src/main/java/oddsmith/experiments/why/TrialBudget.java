package oddsmith.experiments.why;

import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.TrialCost;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;

/**
 * How much play an answer gets. It goes by counted steps and not by the clock, to be reproducible.
 *
 * @param trials of the base, and of each setting that gets to a last round
 * @param arms how many runs of that length one round can afford
 * @param fewest the trials of the shortest round
 */
record TrialBudget(long trials, int arms, long fewest) {
  private static final double STEPS_OF_A_RUN = 4e9;
  private static final double STEPS_OF_A_ROUND = 1e10;

  /** What starting and counting a trial costs, in steps. */
  private static final int OVERHEAD = 50;

  private static final int TRIALS_COUNTED = 20;
  private static final int FEWEST_ARMS = 12;
  private static final long FEWEST_BY_DEFAULT = 2_000;
  private static final long FEWEST_IN_A_ROUND = 200;
  private static final int THOUGHT_GETS_ONE_IN = 5;

  static TrialBudget of(Program program, RunOptions options) {
    double steps = OVERHEAD + TrialCost.steps(program, options.seed(), TRIALS_COUNTED);
    boolean thinks = program.players().any(Play.THINK);
    long trials = options.trials();
    if (options.choice() == RunOptions.Choice.EXACT) {
      trials = RunOptions.DEFAULT_TRIALS;
    }
    if (options.byDefault() && thinks) {
      trials = options.suitedTo(program).trials() / THOUGHT_GETS_ONE_IN;
    } else if (options.byDefault() || options.choice() == RunOptions.Choice.EXACT) {
      trials =
          Math.min(
              trials, Math.max(FEWEST_BY_DEFAULT, PrecisionRule.roundUp(STEPS_OF_A_RUN / steps)));
    }
    double arms = thinks ? 0 : STEPS_OF_A_ROUND / (steps * (double) trials);
    return new TrialBudget(trials, (int) Math.max(FEWEST_ARMS, arms), FEWEST_IN_A_ROUND);
  }

  /** The same for a measure that only this part of the trials reach, so that rounds are longer. */
  TrialBudget reachedIn(double share) {
    return new TrialBudget(trials, arms, (long) Math.ceil(FEWEST_IN_A_ROUND / share));
  }

  /** Whether trials are cheap enough for a wide search. */
  boolean isAmple() {
    return arms >= 10 * FEWEST_ARMS;
  }

  /** This part of the trials, unless that is too few to show anything. */
  long part(double fraction) {
    return Math.min(trials, Math.max(fewest, (long) ((double) trials * fraction)));
  }
}
