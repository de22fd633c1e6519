package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.BestPlay;
import oddsmith.engine.exact.mdp.SolvedGame;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Summary;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code advise} has to say about one scenario.
 *
 * @param choices by seat, and then as they stand in the rules
 * @param unmet the choices that never came up with two or more options
 * @param cards one for each seat that chooses, if the game was solved
 * @param sampling null if the game was solved
 */
public record Advice(
    Setup setup,
    Goal goal,
    SkillTable skill,
    List<ChoiceReview> choices,
    List<Decision> unmet,
    List<StrategyCard> cards,
    @Nullable Sampling sampling) {

  /**
   * How a game that couldn't be solved was looked into.
   *
   * @param reason why it couldn't
   * @param games how many were played by habit, to find positions
   * @param onlyCareful whether only the choices marked {@code carefully} were weighed
   */
  public record Sampling(String reason, long games, boolean onlyCareful) {}

  /** Solves the game if it can be solved, and otherwise samples it. */
  public static Advice of(Runner runner, Setup asked, RunOptions options) {
    Goal goal = goalOf(asked);
    String plays = playsOf(asked);
    if (asked.settings().changes().stream().anyMatch(one -> one.name().equals(plays))) {
      throw new DiagnosticException(
          Diagnostic.error("advice tries every way of playing, so `" + plays + "` can't be set")
              .help("to see the results of one, use `run`"));
    }
    Setup setup = playing(asked, Play.HABIT).only(List.of(goal.report().name()));
    Program listed = setup.game().book().programListingOptions(setup.scenario(), setup.settings());
    SolvedReview solved = null;
    Run best = null;
    String reason = "";
    try {
      solved = solve(setup, goal);
      best = runner.run(playing(setup, Play.BEST), RunOptions.exact().withSeed(options.seed()));
    } catch (DiagnosticException refusal) {
      if (options.choice() == RunOptions.Choice.EXACT) {
        throw refusal;
      }
      reason = refusal.diagnostics().get(0).message();
    }
    List<ChoiceReview> choices = new ArrayList<>();
    List<StrategyCard> cards = new ArrayList<>();
    Sampling sampling = null;
    if (solved != null && best != null) {
      for (int seat : solved.seats()) {
        choices.addAll(solved.choices(seat));
        cards.add(solved.card(seat, mean(best, new Figure(goal.report(), goal.keyOf(seat)))));
      }
    } else {
      SampledReview sampled = new SampledReview(listed, goal, options.seed(), runner.executor());
      choices.addAll(sampled.choices());
      sampling = new Sampling(reason, sampled.games(), listed.players().onlyCareful());
    }
    List<Decision> written = decisions(listed);
    choices.sort(
        Comparator.comparingInt(ChoiceReview::seat)
            .thenComparing(choice -> written.indexOf(choice.decision())));
    List<Decision> unmet = new ArrayList<>(written);
    choices.forEach(choice -> unmet.remove(choice.decision()));
    if (sampling != null) {
      unmet.removeIf(decision -> !decision.worthThought());
    }
    List<Integer> seats = choices.stream().map(ChoiceReview::seat).distinct().toList();
    SkillTable skill =
        new SkillTrials(setup, goal, seats, runner, options).play(choices, written, best);
    return new Advice(
        asked, goal, skill, List.copyOf(choices), List.copyOf(unmet), List.copyOf(cards), sampling);
  }

  /** Each seat's card; none if the scenario has no choice or goal, or can't be solved. */
  public static List<StrategyCard> cards(Setup setup) {
    Program program = setup.program();
    Goal goal = program.goal();
    if (goal == null || program.players().equals(Players.NONE)) {
      return List.of();
    }
    try {
      SolvedReview solved = solve(setup, goal);
      Setup best = playing(setup, Play.BEST).only(List.of(goal.report().name()));
      Run run = Runner.solve(best, best.program(), RunOptions.exact()).orElseThrow();
      return solved.seats().stream()
          .map(seat -> solved.card(seat, mean(run, new Figure(goal.report(), goal.keyOf(seat)))))
          .toList();
    } catch (DiagnosticException noBestPlay) {
      return List.of();
    }
  }

  private static SolvedReview solve(Setup setup, Goal goal) {
    SolvedGame game = BestPlay.of(playing(setup, Play.BEST).program());
    return DeepStack.call(() -> new SolvedReview(game, goal));
  }

  static Setup playing(Setup setup, Play play) {
    List<Settings.Change> changes = new ArrayList<>(setup.settings().changes());
    String plays = playsOf(setup);
    // One seat's own setting would win over that of all.
    changes.removeIf(change -> change.name().equals(plays));
    Settings settings = new Settings(changes).with(plays, play.written());
    return new Setup(setup.game(), setup.scenario(), settings, setup.reports(), setup.asked());
  }

  /** The name of the setting, which gives way to a pack's own {@code plays}. */
  static String playsOf(Setup setup) {
    return setup.program().settings().stream()
        .filter(one -> one.kind() == Setting.Kind.PLAY && one.type().equals(Play.TYPE))
        .map(one -> new Settings.Change(one.name(), "").name())
        .findFirst()
        .orElseThrow();
  }

  private static Goal goalOf(Setup setup) {
    Program program = setup.program();
    if (program.players().equals(Players.NONE)) {
      throw new DiagnosticException(
          Diagnostic.error("`" + setup.scenario() + "` has no choice to advise on")
              .help(
                  "write a player's decision with `choose`, as in `choose \"Roll again?\" by haul < 4`"));
    }
    Goal goal = program.goal();
    if (goal == null) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`" + setup.scenario() + "` has no goal, so no option is better than another")
              .help(
                  "name the report that players want, as in `goal highest won` or `goal lowest turns`"));
    }
    return goal;
  }

  private static List<Decision> decisions(Program listed) {
    Set<Decision> found = new LinkedHashSet<>();
    for (Routine routine : ControlFlow.reachableFrom(listed.entry())) {
      Walk.statements(
          routine.body(),
          statement -> {
            if (statement instanceof Stmt.Choose choice) {
              found.add(choice.decision());
            }
          });
    }
    return List.copyOf(found);
  }

  static IntervalEstimate mean(Run run, Figure figure) {
    return run.summary(figure.name())
        .filter(summary -> summary.reached() && !summary.isConditional())
        .map(Summary::mean)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Objects.requireNonNull(run.goal()).unreported(figure.key())));
  }

  /** The unit of a difference in the goal. */
  static Unit gainUnit(Goal goal) {
    return goal.report().type().equals(Type.BOOL) ? Unit.POINTS : Unit.AMOUNT;
  }

  public boolean isSolved() {
    return sampling == null;
  }

  /** Whether more than one seat chooses. */
  public boolean hasSeats() {
    return choices.stream().map(ChoiceReview::seat).distinct().count() > 1;
  }
}
