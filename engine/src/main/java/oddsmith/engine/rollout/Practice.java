package oddsmith.engine.rollout;

import oddsmith.engine.SplitMix64;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.OptionList;

/**
 * Improves the play that rollouts assume. Rollouts by habit are one step of policy iteration, and
 * no number of them makes that best play. So before a race, practice games find the later
 * situations that keep coming up, and probe each by trying all its options on the same dice. This
 * is Monte Carlo control with exploring starts (Sutton and Barto, "Reinforcement Learning", section
 * 5.3). What it learns lasts for the trial.
 */
final class Practice implements Chooser {
  /**
   * Past this many choices in a rollout the habit takes over, so that a lesson such as "wait" can't
   * make a game endless.
   */
  private static final int DEPTH = 200;

  /** A situation that comes up less often wouldn't repay a probe. */
  private static final int VISITS_BEFORE_A_PROBE = 3;

  /** Stricter than for the choice in hand, since each situation is judged again and again. */
  private static final double HABIT_MARGIN = 2;

  private enum Mode {
    /** Explores for some choices, then follows the table, and records the path. */
    EXPLORING,
    /** Retraces the path to one of its choices, tries an option there, then follows the table. */
    PROBING,
    FOLLOWING
  }

  private final RolloutCode code;
  private final SituationPass situations;
  private final SeatTable seats;
  private final Scout scout;
  private final SituationTable table = new SituationTable();

  private final int[] pathSituations = new int[DEPTH];
  private final int[] pathMoves = new int[DEPTH];
  private final int[] pathSeats = new int[DEPTH];
  private final boolean[] pathHabits = new boolean[DEPTH];
  private int[] results = new int[2];

  private Mode mode = Mode.FOLLOWING;
  private int step;
  private long gameKey;
  private int exploringSteps;
  private int probedStep;
  private int probedMove;
  private long rolloutsLeft;

  Practice(RolloutCode code, SituationPass situations, SeatTable seats, Scout scout) {
    this.code = code;
    this.situations = situations;
    this.seats = seats;
    this.scout = scout;
  }

  void forget() {
    table.clear();
  }

  /** Plays later choices as they have been learnt. */
  Chooser learnt() {
    mode = Mode.FOLLOWING;
    return this;
  }

  /**
   * Practises on from each option of the choice in hand in turn, on dice that follow from a key.
   */
  void run(int options, long key) {
    rolloutsLeft = (long) code.practice * options;
    for (int game = 0; rolloutsLeft > 0; game++) {
      gameKey = SplitMix64.fold(key, game);
      // Half the games explore nothing, a quarter one choice, and so on, so any situation can come.
      exploringSteps = Long.numberOfLeadingZeros(SplitMix64.mix(gameKey));
      mode = Mode.EXPLORING;
      play(game % options);
      mode = Mode.PROBING;
      // Last first, so that each probe gains from those of the choices after it.
      for (probedStep = step - 1; probedStep >= exploringSteps && rolloutsLeft > 0; probedStep--) {
        int situation = pathSituations[probedStep];
        if (situation != SituationTable.NONE && table.visits(situation) >= VISITS_BEFORE_A_PROBE) {
          probe(game % options, situation);
        }
      }
    }
  }

  private void play(int firstOption) {
    rolloutsLeft--;
    scout.play(firstOption, gameKey, this);
  }

  private void probe(int firstOption, int situation) {
    int options = table.options(situation);
    if (results.length < options) {
      results = new int[options];
    }
    double total = 0;
    for (int move = 0; move < options; move++) {
      results[move] = resultOf(firstOption, move);
      total += results[move];
    }
    boolean hasHabit = pathHabits[probedStep];
    double habit = hasHabit ? resultOf(firstOption, SituationTable.NONE) : total / options;
    for (int move = 0; move < options; move++) {
      table.addGain(situation, move, code.goal.sign() * (results[move] - habit));
    }
    table.judge(situation, hasHabit ? HABIT_MARGIN : 0);
  }

  private int resultOf(int firstOption, int move) {
    probedMove = move;
    play(firstOption);
    return scout.resultFor(pathSeats[probedStep]);
  }

  @Override
  public void startTrial(long seedKey, long trial) {
    step = 0;
  }

  @Override
  public void narrow(int seat, OptionList options) {
    if (step == DEPTH || !seats.playOf(seat).looksAhead() || !options.decision().worthThought()) {
      return;
    }
    int move = moveFor(seat, options);
    step++;
    if (move != SituationTable.NONE) {
      options.keepOnly(move);
    }
  }

  private int moveFor(int seat, OptionList options) {
    if (mode == Mode.EXPLORING) {
      int situation = table.visit(situations.keyOf(seat, options), options.size());
      pathSituations[step] = situation;
      pathSeats[step] = seat;
      pathHabits[step] = options.decision().hasHabit();
      pathMoves[step] =
          step < exploringSteps
              ? Math.floorMod(SplitMix64.fold(gameKey, step), options.size())
              : table.verdict(situation);
      return pathMoves[step];
    } else if (mode == Mode.FOLLOWING || step > probedStep) {
      return table.verdict(table.find(situations.keyOf(seat, options)));
    } else if (step < probedStep) {
      return pathMoves[step];
    }
    // The path's own dice would be no fair test: later choices have just been learnt from them.
    scout.changeLuck(SplitMix64.fold(~gameKey, step));
    return probedMove;
  }
}
