package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.TrialCost;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import org.jspecify.annotations.Nullable;

/**
 * Plays the pairings of a {@link SkillTable}. Unless the trials were given, it fits them to a wait
 * of some seconds. It goes by counted steps and not by the clock, so that results can be repeated.
 */
final class SkillTrials {
  /** The steps to spend on all the pairings with {@code think} and on each other one. */
  private static final double STEPS_OF_THOUGHT = 4e9;

  private static final double STEPS_OF_PLAY = 1e9;

  /** What starting a game costs, in steps. */
  private static final int OVERHEAD = 10;

  private static final int GAMES_COUNTED = 20;
  private static final long FEWEST_GAMES = 100;
  private static final long ENOUGH_FOR_EVERY_PAIRING = 300;
  private static final long MOST_THINKING_GAMES = 20_000;

  /** Each pairing with {@code best} is solved anew, so a larger game gets only the main ones. */
  private static final int MOST_POSITIONS_FOR_EVERY_PAIRING = 100_000;

  private record Plan(Play own, Play others) {
    boolean has(Play play) {
      return own == play || others == play;
    }
  }

  private final Setup setup;
  private final Runner runner;
  private final RunOptions options;
  private final Players players;
  private final @Nullable Integer seat;
  private final Figure figure;
  private final List<SkillTable.Pairing> pairings = new ArrayList<>();
  private final Set<String> gaps = new LinkedHashSet<>();

  /** The seats are those that were seen to choose. */
  SkillTrials(Setup setup, Goal goal, List<Integer> seats, Runner runner, RunOptions options) {
    this.setup = setup;
    this.runner = runner;
    this.options = options;
    players = setup.program().players();
    List<Integer> all = players.seats().isEmpty() ? seats : players.seats();
    int first = seats.isEmpty() ? all.stream().findFirst().orElse(1) : seats.get(0);
    seat = goal.isKeyed() && all.size() > 1 ? first : null;
    figure = new Figure(goal.report(), goal.keyOf(first));
  }

  /** Takes a run in which all play best, if the game has been solved. */
  SkillTable play(List<ChoiceReview> choices, List<Decision> written, @Nullable Run best) {
    List<Plan> plans = new ArrayList<>();
    for (Play own : Play.values()) {
      for (Play others : seat == null ? List.of(own) : List.of(Play.values())) {
        plans.add(new Plan(own, others));
      }
    }
    if (written.stream().noneMatch(Decision::hasHabit)) {
      plans.removeIf(plan -> plan.has(Play.HABIT));
    }
    Play usual = plans.stream().anyMatch(plan -> plan.has(Play.HABIT)) ? Play.HABIT : Play.RANDOM;
    boolean large =
        choices.stream().mapToLong(ChoiceReview::positions).sum()
            > MOST_POSITIONS_FOR_EVERY_PAIRING;
    plans.removeIf(plan -> plan.has(Play.BEST) && plan.own() == plan.others());
    if (best == null) {
      plans.removeIf(plan -> plan.has(Play.BEST));
    } else {
      add(new Plan(Play.BEST, Play.BEST), best);
      if (large
          && options.byDefault()
          && plans.removeIf(p -> p.has(Play.BEST) && p.others() != usual)) {
        gaps.add(
            "Solving this game is slow, so best play meets only itself and %s play."
                .formatted(usual.written()));
      }
    }
    double steps = OVERHEAD + TrialCost.steps(setup.program(), options.seed(), GAMES_COUNTED);
    long thinkingGames = thinkingGames(plans, usual, steps * rolloutsInAGame(choices));
    long games = Math.max(FEWEST_GAMES, round(STEPS_OF_PLAY / steps));
    plans.forEach(plan -> run(plan, plan.has(Play.THINK) ? thinkingGames : games));
    pairings.sort(
        Comparator.comparing(SkillTable.Pairing::own).thenComparing(SkillTable.Pairing::others));
    return new SkillTable(figure, seat, List.copyOf(pairings), List.copyOf(gaps));
  }

  /** How many games each pairing with {@code think} can have. It drops those that can't be had. */
  private long thinkingGames(List<Plan> plans, Play usual, double stepsForASeat) {
    if (options.choice() == RunOptions.Choice.EXACT) {
      plans.removeIf(plan -> plan.has(Play.THINK));
      gaps.add("Thinking can only be sampled, so it is left out.");
    }
    if (!options.byDefault()) {
      return 0;
    }
    int rivals = Math.max(1, players.seats().size() - 1);
    double seats =
        plans.stream()
            .mapToDouble(
                plan ->
                    (plan.own() == Play.THINK ? 1 : 0)
                        + (seat != null && plan.others() == Play.THINK ? rivals : 0))
            .sum();
    double affordable = STEPS_OF_THOUGHT / Math.max(1, stepsForASeat);
    if (affordable / seats >= ENOUGH_FOR_EVERY_PAIRING) {
      return Math.min(MOST_THINKING_GAMES, round(affordable / seats));
    }
    boolean any = affordable >= FEWEST_GAMES;
    Plan main = new Plan(Play.THINK, seat == null ? Play.THINK : usual);
    if (plans.removeIf(plan -> plan.has(Play.THINK) && !(any && plan.equals(main)))) {
      gaps.add(
          "Thinking is slow in this game, so it "
              + (any ? "meets only " + usual.written() + " play" : "is left out")
              + ". To play every pairing, give --trials, or set think_trials lower.");
    }
    return round(affordable);
  }

  /** For one seat that thinks, or for all if they play alike. */
  private double rolloutsInAGame(List<ChoiceReview> choices) {
    double options =
        choices.stream()
            .filter(choice -> choice.decision().worthThought())
            .mapToDouble(choice -> choice.timesAGame().value() * choice.options())
            .sum();
    long seats = seat == null ? 1 : choices.stream().map(ChoiceReview::seat).distinct().count();
    return options * players.thinkTrials() / (double) Math.max(1, seats);
  }

  /** Down to one significant digit. */
  private static long round(double games) {
    long unit = 1;
    while (unit * 10.0 <= Math.min(games, (double) RunOptions.MOST_TRIALS)) {
      unit *= 10;
    }
    return Math.min(9, (long) (games / (double) unit)) * unit;
  }

  private void run(Plan plan, long games) {
    Settings apart =
        seat == null || plan.own() == plan.others()
            ? Settings.NONE
            : Settings.NONE.with(
                Advice.playsOf(setup) + "[" + new Datum(players.seatType(), seat) + "]",
                plan.own().written());
    RunOptions own =
        options.byDefault()
            ? RunOptions.automatic(Math.min(options.trials(), games), options.seed())
            : options;
    try {
      add(plan, runner.run(Advice.playing(setup, plan.others()).with(apart), own));
    } catch (DiagnosticException failure) {
      if (plan.own() == Play.HABIT && plan.others() == Play.HABIT) {
        throw failure;
      }
      gaps.add(
          "There is no figure for %s play%s: %s."
              .formatted(
                  plan.own().written(),
                  seat == null ? "" : " against " + plan.others().written(),
                  failure.diagnostics().get(0).message()));
    }
  }

  private void add(Plan plan, Run run) {
    pairings.add(new SkillTable.Pairing(plan.own(), plan.others(), run, Advice.mean(run, figure)));
  }
}
