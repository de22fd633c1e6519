package oddsmith.engine.rollout;

import java.util.Arrays;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.OptionWorth;

/**
 * Racing with blocking (Moore and Lee, "Efficient Algorithms for Minimizing Cross Validation
 * Error", 1994). In each round every option that is still running gets a score on the same dice. An
 * option drops out once its paired differences from the leader show it to be worse.
 */
final class PairedRace {
  /** How many standard errors behind the leader an option must be to drop out early. */
  private static final double EARLY_MARGIN = 2.5;

  /**
   * The first look comes after this fraction of the rounds, not after a fixed number, so that a
   * long race finds a rare prize before it drops the option that leads there.
   */
  private static final int FIRST_LOOK_AT_ONE_IN = 8;

  private static final int FEWEST_ROUNDS_FOR_A_LOOK = 16;

  /** Gives an option's score in a round. */
  interface Scorer {
    int score(int option, int round);
  }

  private final int rounds;

  /** A row of rounds for each option. */
  private int[] scores = new int[0];

  private long[] totals = new long[0];
  private int[] played = new int[0];
  private int[] running = new int[0];
  private int stillRunning;
  private int leader;

  /** 1 if high scores are wanted, and -1 if low ones are. */
  private final int sign;

  PairedRace(int rounds, boolean highWins) {
    this.rounds = rounds;
    this.sign = highWins ? 1 : -1;
  }

  /**
   * Races options numbered from 0.
   *
   * @param margin how many standard errors behind the leader an option may finish, and survive
   * @param dropsEarly false to play every round for every option
   */
  void run(int options, Scorer scorer, double margin, boolean dropsEarly) {
    start(options);
    int look = Math.max(FEWEST_ROUNDS_FOR_A_LOOK, rounds / FIRST_LOOK_AT_ONE_IN);
    for (int round = 0; round < rounds && stillRunning > 1; ) {
      for (int i = 0; i < stillRunning; i++) {
        int option = running[i];
        int score = scorer.score(option, round);
        scores[option * rounds + round] = score;
        totals[option] += score;
        played[option]++;
      }
      if (++round == rounds) {
        dropBehind(margin);
      } else if (round == look && dropsEarly) {
        dropBehind(EARLY_MARGIN);
        look += look / 2;
      }
    }
  }

  private void start(int options) {
    if (options > running.length) {
      scores = new int[options * rounds];
      totals = new long[options];
      played = new int[options];
      running = new int[options];
    }
    Arrays.fill(totals, 0, options, 0);
    Arrays.fill(played, 0, options, 0);
    for (int option = 0; option < options; option++) {
      running[option] = option;
    }
    stillRunning = options;
  }

  private void dropBehind(double margin) {
    leader = running[0];
    for (int i = 1; i < stillRunning; i++) {
      leader = sign * totals[running[i]] > sign * totals[leader] ? running[i] : leader;
    }
    int kept = 0;
    for (int i = 0; i < stillRunning; i++) {
      if (!isBehind(running[i], margin)) {
        running[kept++] = running[i];
      }
    }
    stillRunning = kept;
  }

  /**
   * The gap is measured against the root of the summed squares, which is its standard error if the
   * two are equal. Unlike the sample's own, that isn't 0 when a few rounds happen to agree.
   */
  private boolean isBehind(int option, double margin) {
    double squares = 0;
    for (int round = 0; round < played[option]; round++) {
      double gap = (double) scores[leader * rounds + round] - scores[option * rounds + round];
      squares += gap * gap;
    }
    double lead = sign * (totals[leader] - totals[option]);
    return lead > 0 && (lead > margin * Math.sqrt(squares) || isSteady(lead, squares, option));
  }

  /** Whether every round gave the same gap, as when no dice are left to roll. */
  private boolean isSteady(double lead, double squares, int option) {
    return played[option] == rounds && lead * lead >= squares * rounds;
  }

  int survivors() {
    return stillRunning;
  }

  /** The survivors are in rising order. */
  int survivor(int index) {
    return running[index];
  }

  double mean(int option) {
    return (double) totals[option] / played[option];
  }

  /** How far an option fell short of the winner, or 0 if it survived. */
  double loss(int option) {
    boolean survived = Arrays.binarySearch(running, 0, stillRunning, option) >= 0;
    return survived ? 0 : sign * (mean(leader) - mean(option));
  }

  /** What an option scored in the rounds that it played. */
  OptionWorth worthOf(int option, Figure goal) {
    int count = played[option];
    double mean = mean(option);
    double squares = 0;
    double cubes = 0;
    for (int round = 0; round < count; round++) {
      double distance = scores[option * rounds + round] - mean;
      squares += distance * distance;
      cubes += distance * distance * distance;
    }
    return new OptionWorth(goal, mean, count, squares / count, cubes / count);
  }
}
