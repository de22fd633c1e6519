package oddsmith.experiments.run;

import java.util.Comparator;
import java.util.List;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;

/**
 * How results are to be found.
 *
 * @param trials how many to play; with a precision, the most
 * @param precision how far a mean's interval may reach; 0 for a fixed number of trials
 * @param byDefault whether nobody asked for that many trials, so that slow play may get fewer
 */
public record RunOptions(
    Choice choice, long trials, double precision, long seed, boolean byDefault) {
  public static final long DEFAULT_TRIALS = 100_000;
  public static final long DEFAULT_MAX_TRIALS = 100_000_000;
  public static final long MOST_TRIALS = 1_000_000_000_000_000L;

  /** With the usual {@code think_trials}, a thinking game gets one in so many default trials. */
  private static final int THINKING_GETS_ONE_IN = 20;

  private static final long FEWEST_THINKING_TRIALS = 500;
  private static final long MOST_THINKING_TRIALS = 50_000;

  /** Which evaluator to use. */
  public enum Choice {
    /** Exact where that is quick, and otherwise sampled. */
    AUTOMATIC,
    EXACT,
    SAMPLED
  }

  public RunOptions(Choice choice, long trials, double precision, long seed) {
    this(choice, trials, precision, seed, false);
  }

  public static RunOptions automatic(long seed) {
    return automaticByDefault(DEFAULT_TRIALS, seed);
  }

  /** As {@link #automatic(long, long)}, with trials that are a default. */
  public static RunOptions automaticByDefault(long trials, long seed) {
    return new RunOptions(Choice.AUTOMATIC, trials, 0, seed, true);
  }

  /** Exact where that is quick, and otherwise this many trials. */
  public static RunOptions automatic(long trials, long seed) {
    return new RunOptions(Choice.AUTOMATIC, trials, 0, seed);
  }

  public static RunOptions exact() {
    return new RunOptions(Choice.EXACT, 0, 0, 1);
  }

  public static RunOptions trials(long trials, long seed) {
    return new RunOptions(Choice.SAMPLED, trials, 0, seed);
  }

  public static RunOptions precision(double precision, long mostTrials, long seed) {
    return new RunOptions(Choice.SAMPLED, mostTrials, precision, seed);
  }

  public RunOptions withSeed(long otherSeed) {
    return new RunOptions(choice, trials, precision, otherSeed, byDefault);
  }

  public RunOptions withTrials(long otherTrials) {
    return new RunOptions(choice, otherTrials, precision, seed, byDefault);
  }

  /**
   * The options for a program. Where a seat thinks, a trial holds thousands of rollouts, so a
   * default number of trials is cut. It goes by the settings, not the clock, to be reproducible.
   */
  public RunOptions suitedTo(Program program) {
    Players players = program.players();
    if (!byDefault || !players.any(Play.THINK)) {
      return this;
    }
    long usual = Math.min(MOST_THINKING_TRIALS, trials / THINKING_GETS_ONE_IN);
    long fewer = Math.min(usual, usual * Players.USUAL_THINK_TRIALS / players.thinkTrials());
    long rounded = PrecisionRule.roundUp((double) Math.max(FEWEST_THINKING_TRIALS, fewer));
    return new RunOptions(choice, Math.min(trials, rounded), precision, seed);
  }

  /** The same for programs that play the same trials: as many as suit the slowest. */
  public RunOptions suitedTo(List<Program> programs) {
    return programs.stream()
        .map(this::suitedTo)
        .min(Comparator.comparingLong(RunOptions::trials))
        .orElse(this);
  }

  public boolean seeksPrecision() {
    return precision > 0;
  }
}
