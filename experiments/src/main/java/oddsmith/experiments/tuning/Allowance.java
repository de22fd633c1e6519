package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.sampler.TrialCost;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.tuning.TuningProblem.Case;

/**
 * How many trials a search may spend, and where. It goes by counted work and never by the clock, so
 * that a seed gives the same answer on any machine.
 *
 * @param budget for the whole search, without the confirmation
 * @param first what a point gets before it is first judged
 * @param most what a point gets at most in the search
 * @param toConfirm what a way gets at most on the fresh seed
 * @param charge how many trials it counts as to check a point's rules and, if it is solved, solve
 * @param options for each case, whether the search tries to solve it
 */
record Allowance(
    long budget, long first, long most, long toConfirm, long charge, List<RunOptions> options) {
  private static final long FIRST = 2_000;
  private static final int GROWTH = 3;
  private static final long MOST_BY_DEFAULT = 200_000_000;
  private static final long MOST_TO_CONFIRM = 10_000_000;
  private static final int POINTS_FOR_EACH_KNOB = 60;

  // Rough costs in nanoseconds. They only have to be right to within a few times.
  private static final double WHOLE_SEARCH = 60e9;
  private static final double TRIAL = 40;
  private static final double STEP = 10;
  private static final double POINT = 1e6;
  private static final double WORD = 3e3;
  private static final double UNIT_OF_SOLVING = 7;

  /** A search of thousands of points samples a scenario that takes longer than this to solve. */
  private static final double SLOW_TO_SOLVE = 100e6;

  private record Cost(RunOptions options, double ofTrial, double ofPoint) {}

  /** A budget of 0 asks for the usual one. */
  static Allowance of(
      TuningProblem problem, RunOptions asked, long budget, TrialExecutor executor) {
    List<Case> cases = problem.cases();
    List<Program> programs = new ArrayList<>(cases.stream().map(Case::program).toList());
    programs.addAll(thinkers(problem));
    RunOptions suited = asked.suitedTo(programs);
    if (problem.ranksByDistance()) {
      long most = Math.max(1, suited.trials());
      return new Allowance(
          budget > 0 ? budget : Long.MAX_VALUE / 4,
          Math.min(FIRST, most),
          most,
          most,
          0,
          cases.stream().map(one -> suited).toList());
    }
    List<Cost> costs = executor.map(cases.size(), place -> cost(problem, cases.get(place), asked));
    // Trials are counted for each case that plays them.
    double trial =
        costs.stream().mapToDouble(Cost::ofTrial).filter(one -> one > 0).average().orElse(TRIAL);
    long charge = (long) (costs.stream().mapToDouble(Cost::ofPoint).sum() / trial);
    boolean fixed = !asked.byDefault() && !asked.seeksPrecision() && asked.trials() > 0;
    long usual = fixed || asked.byDefault() ? suited.trials() : RunOptions.DEFAULT_TRIALS;
    double byWork =
        suited.trials() < asked.trials() ? 0 : Math.min(MOST_BY_DEFAULT, WHOLE_SEARCH / trial);
    double least =
        Math.max(10.0 * usual, 1.0 * POINTS_FOR_EACH_KNOB * problem.knobs().size() * charge);
    long total = budget > 0 ? budget : PrecisionRule.roundUp(Math.max(byWork, least));
    long toConfirm = fixed ? usual : Math.max(usual, Math.min(MOST_TO_CONFIRM, total));
    if (budget > 0) {
      // A budget that was given counts only trials, and a point that is solved as its first round.
      charge = costs.stream().anyMatch(one -> one.ofTrial() > 0) ? 0 : FIRST;
    }
    long most = Math.max(1, Math.min(fixed ? usual : toConfirm / GROWTH, total / 6));
    long first = problem.isGrid() || charge < 2 * GROWTH * FIRST ? FIRST : GROWTH * FIRST;
    return new Allowance(
        total,
        Math.min(most, Math.max(50, Math.min(first, total / 500))),
        most,
        asked.seeksPrecision() ? asked.trials() : toConfirm,
        charge,
        costs.stream().map(Cost::options).toList());
  }

  /** The programs in which a knob has a seat think, which cuts the usual number of trials. */
  private static List<Program> thinkers(TuningProblem problem) {
    List<Program> programs = new ArrayList<>();
    for (int place = 0; place < problem.knobs().size(); place++) {
      Knob knob = problem.knobs().get(place);
      if (knob.setting().kind() == Setting.Kind.PLAY) {
        List<Integer> levels = new ArrayList<>(problem.start());
        levels.set(
            place, knob.ordered() ? knob.size() - 1 : Math.max(0, knob.values().indexOf("think")));
        programs.add(problem.setup(problem.cases().get(0), levels).program());
      }
    }
    return programs;
  }

  private static Cost cost(TuningProblem problem, Case one, RunOptions asked) {
    if (!one.movable()) {
      return new Cost(asked, 0, 0);
    }
    long words =
        problem.game().book().pack().layers().stream()
            .flatMap(layer -> layer.files().stream())
            .mapToLong(file -> file.words())
            .sum();
    double point = POINT + WORD * words;
    if (asked.choice() != RunOptions.Choice.SAMPLED) {
      double solving = UNIT_OF_SOLVING * ExactSolver.quickWork(one.program());
      if (asked.choice() == RunOptions.Choice.EXACT
          || ((problem.isGrid() || solving < SLOW_TO_SOLVE) && isSolved(one, asked))) {
        return new Cost(asked, 0, point + solving);
      }
    }
    double trial = TRIAL + STEP * TrialCost.steps(one.program(), asked.seed(), 16);
    return new Cost(RunOptions.trials(asked.trials(), asked.seed()), trial, point);
  }

  private static boolean isSolved(Case one, RunOptions options) {
    try {
      return Runner.solve(one.original(), one.program(), options).isPresent();
    } catch (DiagnosticException faultAtTheseSettings) {
      return true;
    }
  }

  /** The next number of trials at which a point is looked at; the same at the last. */
  long after(long trials) {
    return trials < first ? first : Math.min(most, trials * GROWTH);
  }

  /** The last look that comes no later than this, or else the first. */
  long within(double trials) {
    long look = first;
    while (look < most && after(look) <= trials) {
      look = after(look);
    }
    return look;
  }
}
