package oddsmith.engine.rollout;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Play;
import oddsmith.engine.runtime.Chooser;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.OptionList;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * Makes the choices of the seats that play {@code think}, for one machine. It races the options on
 * rollouts, and removes those that lose. The habit chooses among the rest.
 */
public final class Thinker implements Chooser {
  /**
   * How many standard errors an option must win by to overturn a habit. With none, noise makes
   * {@code think} worse than a good habit. A choice with no habit has nothing to defend.
   */
  private static final double HABIT_MARGIN = 1.5;

  private static final long THOUGHT = SplitMix64.hash("think");

  private final RolloutCode code;
  private final Chooser others;
  private final SeatTable seats;
  private final int thinkTrials;
  private final ChoiceLog log = new ChoiceLog();
  private final Scout scout;
  private final PairedRace race;
  private final @Nullable Practice practice;
  private final PairedRace.Scorer scorer = this::score;
  private int[] kept = new int[2];

  private long trialKey;
  private int thoughts;
  private long thoughtKey;
  private int seatInHand;

  /** How many options the last choice had, if it was thought about; else 0. */
  private int weighed;

  private boolean othersChoseLast;

  /**
   * Makes a thinker.
   *
   * @param others makes the choices of the seats that don't think
   * @param forced the rolls that the real game has forced from its start
   * @param optimised false to play each rollout with no optimisation
   */
  public Thinker(RolloutCode code, Chooser others, List<ForcedRoll> forced, boolean optimised) {
    this.code = code;
    this.others = others;
    seats = new SeatTable(code.program.players());
    thinkTrials = code.program.players().thinkTrials();
    scout = new Scout(code, log, forced, optimised);
    race = new PairedRace(thinkTrials, code.goal.highest());
    practice = code.situations == null ? null : new Practice(code, code.situations, seats, scout);
  }

  @Override
  public void startTrial(long seedKey, long trial) {
    trialKey = SplitMix64.fold(seedKey, trial);
    thoughts = 0;
    log.clear();
    scout.follow(seedKey, trial);
    others.startTrial(seedKey, trial);
    if (practice != null) {
      practice.forget();
    }
  }

  @Override
  public void narrow(int seat, OptionList options) {
    int before = options.size();
    weighed = 0;
    othersChoseLast = seats.playOf(seat) != Play.THINK;
    if (othersChoseLast) {
      others.narrow(seat, options);
    } else if (options.decision().worthThought()) {
      weigh(seat, options);
      keepSurvivors(options);
    }
    log.add(before, options);
  }

  private void weigh(int seat, OptionList options) {
    Decision decision = options.decision();
    requireRoom(decision, options.size());
    thoughtKey = SplitMix64.fold(trialKey + THOUGHT, thoughts++);
    seatInHand = seat;
    try {
      if (practice != null) {
        practice.run(options.size(), SplitMix64.mix(~thoughtKey));
      }
      race.run(options.size(), scorer, decision.hasHabit() ? HABIT_MARGIN : 0, true);
    } catch (DiagnosticException failure) {
      throw scout.explained(failure, seat, options);
    }
    weighed = options.size();
  }

  private int score(int option, int round) {
    scout.play(
        option, SplitMix64.fold(thoughtKey, round), practice == null ? HABIT : practice.learnt());
    return scout.resultFor(seatInHand);
  }

  private void keepSurvivors(OptionList options) {
    if (kept.length < options.size()) {
      kept = new int[options.size()];
    }
    for (int i = 0; i < race.survivors(); i++) {
      kept[i] = options.get(race.survivor(i));
    }
    options.keep(kept, 0, race.survivors());
  }

  private void requireRoom(Decision decision, int options) {
    if (thoughts == Limits.THOUGHTS_IN_A_TRIAL) {
      throw new DiagnosticException(
          Diagnostic.error(
                  decision.span(),
                  "this trial has more choices to think about than the limit of "
                      + Spelling.number(Limits.THOUGHTS_IN_A_TRIAL))
              .help(
                  "check that a player can't gain by putting off the end for ever, or mark the"
                      + " choices that matter with `carefully`"));
    }
    if ((long) options * thinkTrials > Limits.ROLLOUTS_FOR_A_CHOICE) {
      throw new DiagnosticException(
          Diagnostic.error(
                  decision.span(),
                  "trying these "
                      + Spelling.counted(options, "option")
                      + " would take more games than the limit of "
                      + Spelling.number(Limits.ROLLOUTS_FOR_A_CHOICE))
              .help(
                  "set `think_trials` to at most "
                      + Spelling.number(Limits.ROLLOUTS_FOR_A_CHOICE / options)
                      + ", or offer fewer options"));
    }
  }

  @Override
  public List<OptionWorth> lastWorths() {
    if (othersChoseLast) {
      return others.lastWorths();
    }
    Goal goal = code.goal;
    Figure figure = new Figure(goal.report(), goal.keyOf(seatInHand));
    return IntStream.range(0, weighed).mapToObj(i -> race.worthOf(i, figure)).toList();
  }
}
