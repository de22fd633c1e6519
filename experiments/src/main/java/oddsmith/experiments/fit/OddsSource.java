package oddsmith.experiments.fit;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.sampler.TrialCost;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.sampling.TrialSink;
import org.jspecify.annotations.Nullable;

/**
 * Solves or samples the cases of a fit: each choice of the fitted settings, under each group's own.
 * Its budgets count work and not time, so the answer is the same on any machine.
 */
final class OddsSource {
  /** Values held over all the cases of one grid. */
  static final long MOST_NUMBERS = 40_000_000;

  private static final int FEWEST_TRIALS_ASKED = 100;
  private static final int CASES_TO_SOLVE = 20_000;
  private static final int MOST_SAMPLED_POINTS = 700;
  private static final int FEWEST_POINTS = 30;
  private static final double STEPS_FOR_A_GRID = 4e9;
  private static final int STEPS_BESIDES_PLAY = 200;
  private static final int TRIALS_TO_COUNT_STEPS = 20;
  private static final int TRIALS_FOR_A_POINT = 8_000;
  private static final int TRIALS_FOR_A_GAME = 40;
  private static final int FEWEST_TRIALS_FOR_A_CASE = 1_000;
  private static final long TRIALS_BETWEEN_GROUPS = 10_000_000_000L;

  private final TrialExecutor executor;
  private final List<Figure> figures;
  private final List<Type> types;
  private final List<GameGroup> groups;
  private final RunOptions options;
  private final Program probe;

  /** The size of the first case's exact table, or 0 if everything is to be sampled. */
  private final int solvedSize;

  private double trialsForAGrid;

  OddsSource(
      TrialExecutor executor,
      Setup first,
      List<Figure> figures,
      List<GameGroup> groups,
      RunOptions options) {
    if (options.seeksPrecision()) {
      throw new DiagnosticException("a fit takes a number of trials, and no precision");
    } else if (isAsked(options) && options.trials() < FEWEST_TRIALS_ASKED) {
      throw new DiagnosticException("a fit needs at least " + FEWEST_TRIALS_ASKED + " trials");
    }
    this.executor = executor;
    this.figures = figures;
    this.types = figures.stream().map(figure -> figure.report().type()).toList();
    this.groups = groups;
    this.options = options;
    this.probe = first.with(groups.get(0).settings()).program();
    JointTable solved = options.choice() == RunOptions.Choice.SAMPLED ? null : solved(probe);
    this.solvedSize = solved == null ? 0 : Math.max(1, solved.size());
  }

  private static boolean isAsked(RunOptions options) {
    return !options.byDefault() && options.choice() != RunOptions.Choice.EXACT;
  }

  /** How many choices of the fitted settings one grid can afford. */
  int affordablePoints() {
    double points;
    if (solvedSize > 0) {
      double cases = MOST_NUMBERS / 10.0 / solvedSize / figures.size();
      points = Math.min(CASES_TO_SOLVE, cases) / groups.size();
    } else {
      long trials = groups.stream().mapToLong(one -> trialsFor(one, Integer.MAX_VALUE)).sum();
      points = Math.min(MOST_SAMPLED_POINTS, trialsForAGrid() / trials);
    }
    return (int) Math.max(FEWEST_POINTS, points);
  }

  private synchronized double trialsForAGrid() {
    if (trialsForAGrid == 0) {
      double steps = TrialCost.steps(probe, options.seed(), TRIALS_TO_COUNT_STEPS);
      trialsForAGrid =
          probe.players().any(Play.THINK)
              ? 1
              : Math.min(
                  STEPS_FOR_A_GRID / (STEPS_BESIDES_PLAY + steps),
                  MOST_NUMBERS / 4.0 / figures.size());
    }
    return trialsForAGrid;
  }

  private long trialsFor(GameGroup group, int points) {
    if (isAsked(options)) {
      return options.trials();
    }
    int games = groups.stream().mapToInt(GameGroup::games).sum();
    double forThePoint =
        Math.max(
            trialsForAGrid() / points, Math.max(TRIALS_FOR_A_POINT, TRIALS_FOR_A_GAME * games));
    double own = Math.max(FEWEST_TRIALS_FOR_A_CASE, forThePoint * group.games() / games);
    long most = RunOptions.automatic(options.seed()).suitedTo(probe).trials();
    return Math.min(most, PrecisionRule.roundUp(own));
  }

  /** Whether a point would get many more trials alone than it did among so many. */
  boolean gainsAlone(int points) {
    return groups.stream().anyMatch(one -> trialsFor(one, 1) >= 2 * trialsFor(one, points));
  }

  /** The odds of each group at the first point, then of each at the next, and so on. */
  List<CaseOdds> at(List<Setup> points) {
    List<Setup> cases =
        points.stream()
            .flatMap(point -> groups.stream().map(group -> point.with(group.settings())))
            .toList();
    SamplerCache.expect(cases);
    AtomicLong held = new AtomicLong();
    CaseOdds[] odds = new CaseOdds[cases.size()];
    executor.run(
        odds.length,
        number -> {
          Program program = cases.get(number).program();
          JointTable exact = solvedSize > 0 ? solved(program) : null;
          if (exact != null) {
            hold(held, exact.size());
            odds[number] = new CaseOdds(exact, types);
            return null;
          }
          int group = number % groups.size();
          return sampling(
              Arm.compile(cases.get(number), program),
              group,
              trialsFor(groups.get(group), points.size()),
              held,
              found -> odds[number] = found);
        });
    return List.of(odds);
  }

  private @Nullable JointTable solved(Program program) {
    try {
      return Runner.withEffort(
          options, effort -> ExactJoint.of(program, figuresOf(program), effort));
    } catch (Unsolvable tooHard) {
      if (options.choice() == RunOptions.Choice.EXACT) {
        throw tooHard;
      }
      return null;
    }
  }

  /** The sheet's figures, as this program numbers its reports. */
  private List<Figure> figuresOf(Program program) {
    return figures.stream()
        .map(
            figure ->
                new Figure(
                    program.reports().stream()
                        .filter(report -> report.name().equals(figure.report().name()))
                        .findFirst()
                        .orElseThrow(
                            () ->
                                new DiagnosticException(
                                    "some of these settings leave the scenario with no report `"
                                        + figure.report().name()
                                        + "`")),
                    figure.key()))
        .toList();
  }

  /**
   * All points share their luck, which keeps the likelihood smooth. Groups don't, since errors that
   * they shared would add up over the games.
   */
  private SamplingJob sampling(
      Arm arm, int group, long trials, AtomicLong held, Consumer<CaseOdds> done) {
    List<Figure> own = figuresOf(arm.program());
    long skipped = group * TRIALS_BETWEEN_GROUPS;
    JointTable.Builder odd = new JointTable.Builder(own.size());
    JointTable.Builder even = new JointTable.Builder(own.size());
    TrialSink sink =
        played -> {
          int before = odd.size() + even.size();
          enter(played, own, odd, even);
          hold(held, odd.size() + even.size() - before);
          if (played.first() + played.rows() > skipped + trials) {
            done.accept(
                new CaseOdds(
                    odd.build(), even.build(), types, own.stream().map(arm.supports()).toList()));
          }
          return true;
        };
    return SamplingJob.streaming(arm, options.seed(), skipped, trials, sink);
  }

  private static void enter(
      PlayedTrials played, List<Figure> own, JointTable.Builder odd, JointTable.Builder even) {
    long[][] columns = new long[own.size()][];
    for (int column = 0; column < played.figures().size(); column++) {
      for (int place = 0; place < columns.length; place++) {
        if (played.figures().get(column).compareTo(own.get(place)) == 0) {
          columns[place] = played.column(column);
        }
      }
    }
    int[] values = new int[columns.length];
    for (int row = 0; row < played.rows(); row++) {
      for (int place = 0; place < values.length; place++) {
        long value = columns[place] == null ? PlayedTrials.ABSENT : columns[place][row];
        values[place] = value == PlayedTrials.ABSENT ? JointTable.BLANK : (int) value;
      }
      ((played.first() + row) % 2 == 1 ? odd : even).add(values, 1);
    }
  }

  private void hold(AtomicLong held, int combinations) {
    // Each combination also has its weight, and its place in the counts that are made of it.
    if (held.addAndGet(combinations * (figures.size() + 3L)) > MOST_NUMBERS) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "this fit would hold more numbers than the limit of "
                      + Spelling.number(MOST_NUMBERS))
              .help("ask for fewer trials, fewer values after `--over`, or fewer columns"));
    }
  }
}
