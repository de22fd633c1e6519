package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.compare.MeasureDifference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.tuning.TuningProblem.Case;
import org.jspecify.annotations.Nullable;

/**
 * Measures points again on the next seed, which the search never saw, so that the luck that made
 * one win doesn't flatter it. Verdicts are those of {@code check}, and share its error rate.
 */
final class Confirmation {
  /** The game as it stands, three ways, and one in reserve. */
  private static final int MOST_JUDGED = 5;

  private static final double GROWTH = 1.5;
  private static final double ONE_LOOK_ALPHA = 0.05;

  private final TuningProblem problem;
  private final Allowance allowance;
  private final Runner runner;
  private final RunOptions options;
  private final double alpha;
  private final Map<Integer, Run> untouched = new HashMap<>();
  private long played;

  Confirmation(TuningProblem problem, Allowance allowance, Runner runner, RunOptions asked) {
    this.problem = problem;
    this.allowance = allowance;
    this.runner = runner;
    options = asked.withSeed(asked.seed() + 1);
    alpha = Check.DEFAULT_ERROR_RATE / MOST_JUDGED / problem.targets().size();
  }

  long played() {
    return played;
  }

  /** The game as it stands. It is played only until it is clear whether it needs changing. */
  Way original() {
    return way(List.of(), place -> run(place, problem.cases().get(place).original(), true));
  }

  Way confirm(Candidate point) {
    if (problem.ranksByDistance()) {
      return once(point);
    }
    return way(
        point.levels(),
        place ->
            place < point.tracks().size() && point.tracks().get(place).run().isExact()
                ? point.tracks().get(place).run()
                : run(place, problem.setup(problem.cases().get(place), point.levels()), false));
  }

  /** The closest point of a grid gets a fixed number of trials, so plain intervals hold. */
  private Way once(Candidate point) {
    List<Run> runs = new ArrayList<>();
    for (int place = 0; place < problem.cases().size(); place++) {
      Run run = point.tracks().get(place).run();
      if (!run.isExact()) {
        RunOptions fresh =
            new RunOptions(
                RunOptions.Choice.SAMPLED,
                allowance.toConfirm(),
                options.precision(),
                options.seed());
        run = runner.run(problem.setup(problem.cases().get(place), point.levels()), fresh);
        played += run.trials();
      }
      runs.add(run);
    }
    Target target = problem.targets().get(0);
    Run run = runs.get(problem.caseOf(0));
    int keys = run.read(target.measure()).size();
    CheckResult result =
        target.judge(run, key -> keys == 1 ? key.estimate() : key.estimate(ONE_LOOK_ALPHA / keys));
    return new Way(point.levels(), List.copyOf(runs), List.of(result), Map.of());
  }

  private Way way(List<Integer> levels, Function<Integer, Run> runOf) {
    List<Run> runs = new ArrayList<>();
    for (int place = 0; place < problem.cases().size(); place++) {
      boolean movable = problem.cases().get(place).movable();
      runs.add(movable ? runOf.apply(place) : untouched.computeIfAbsent(place, runOf));
    }
    List<CheckResult> results =
        IntStream.range(0, problem.targets().size())
            .mapToObj(at -> problem.targets().get(at).judge(runs.get(problem.caseOf(at)), alpha))
            .toList();
    return new Way(levels, List.copyOf(runs), results, Map.of());
  }

  private Run run(int place, Setup setup, boolean briefly) {
    Case one = problem.cases().get(place);
    Run[] result = new Run[1];
    runner
        .executor()
        .run(
            1,
            unused -> {
              Arm arm = Runner.solveOrCompile(setup, options, run -> result[0] = run);
              return arm == null
                  ? null
                  : new SamplingJob(
                      List.of(arm),
                      options.seed(),
                      soFar ->
                          nextLook(
                              one, arm.run(soFar, 0, options.seed()), briefly && one.movable()),
                      total -> result[0] = arm.run(total, 0, options.seed()));
            });
    played += result[0].trials();
    return result[0];
  }

  private long nextLook(Case one, Run run, boolean briefly) {
    List<Target> targets = one.targets().stream().map(problem.targets()::get).toList();
    boolean precision = options.seeksPrecision();
    long most = allowance.toConfirm();
    if (briefly && (precision || problem.ranksByDistance())) {
      most = Math.min(most, RunOptions.DEFAULT_TRIALS);
    }
    if (run.trials() == 0) {
      boolean given =
          options.choice() == RunOptions.Choice.SAMPLED && !precision && !options.byDefault();
      boolean hasGoal = targets.stream().anyMatch(Target::isGoal);
      boolean glance = (briefly || !one.movable()) && !hasGoal;
      return given && !briefly
          ? most
          : Math.min(most, glance ? PrecisionRule.FIRST_LOOK : enoughToShow());
    }
    List<Target> open =
        targets.stream()
            .filter(target -> !target.isGoal() && !cannotPass(target))
            .filter(target -> isOpen(target, run))
            .toList();
    boolean enough = open.isEmpty();
    if (briefly) {
      enough |= targets.stream().anyMatch(target -> looksMissed(target, run));
    } else if (precision) {
      enough =
          targets.stream()
              .flatMap(target -> run.read(target.measure()).stream())
              .allMatch(key -> key.estimate().error() <= options.precision());
    }
    return enough ? run.trials() : Math.min(most, PrecisionRule.roundUp(run.trials() * GROWTH));
  }

  /** As in {@code check}, a mean that has hardly varied passes only after many trials. */
  private boolean isOpen(Target target, Run run) {
    CheckResult result = target.judge(run, alpha);
    return result.verdict() != Verdict.FAIL
        && new ExpectationCheck(target.test(), alpha).wantsMoreTrials(run, List.of(result));
  }

  /** Whether some key is so far out that more trials would hardly show it to pass. */
  private static boolean looksMissed(Target target, Run run) {
    return KeyValue.of(0, target, run).stream()
        .anyMatch(key -> key.miss(key.value()) > Preference.SURE * key.noise());
  }

  private static boolean cannotPass(Target target) {
    return target.kind() == Target.Kind.BOUNDS
        && target.test().low() != null
        && target.test().low().equals(target.test().high());
  }

  private long enoughToShow() {
    return Math.min(
        allowance.toConfirm(), Math.max(RunOptions.DEFAULT_TRIALS, allowance.budget() / 200));
  }

  /**
   * The way with a verdict on each goal: whether it surely does no worse than the game as it
   * stands. That is asked only if the game as it stands meets the other targets too.
   */
  Way withGoals(Way way, @Nullable Way original, List<Integer> constraints) {
    List<CheckResult> results = new ArrayList<>(way.results());
    Map<Integer, IntervalEstimate> gains = new HashMap<>();
    for (int place = 0; place < results.size(); place++) {
      Target target = problem.targets().get(place);
      CheckResult result = results.get(place);
      if (!target.isGoal() || result.findings().isEmpty()) {
        continue;
      }
      boolean moves =
          !problem.moved(way.levels()).isEmpty()
              && problem.cases().get(problem.caseOf(place)).movable();
      Verdict verdict = way.verdict(constraints) == Verdict.FAIL ? Verdict.UNDECIDED : Verdict.PASS;
      String remark = verdict == Verdict.PASS ? "" : "the other targets come first";
      if (original != null && moves && !original.results().get(place).findings().isEmpty()) {
        Optional<Difference> gain = gain(place, way, original);
        int at = place;
        gain.ifPresent(one -> gains.put(at, one.change()));
        if (verdict == Verdict.PASS && original.verdict(constraints) == Verdict.PASS) {
          verdict = isNoWorse(place, way, original, gain);
          remark = verdict == Verdict.PASS ? "" : "it isn't surely better than before";
        }
      }
      results.set(place, Way.judged(result, verdict, remark));
    }
    return new Way(way.levels(), way.runs(), List.copyOf(results), gains);
  }

  private Verdict isNoWorse(int place, Way way, Way original, Optional<Difference> gain) {
    Target target = problem.targets().get(place);
    double sign = target.kind() == Target.Kind.HIGHEST ? 1 : -1;
    int at = problem.caseOf(place);
    IntervalEstimate before = target.shortfallBounds(original.runs().get(at), alpha / 2);
    IntervalEstimate after = target.shortfallBounds(way.runs().get(at), alpha / 2);
    double one = gain.map(g -> sign * g.bounds().low()).orElse(before.low() - after.high());
    double other = gain.map(g -> sign * g.bounds().high()).orElse(before.high() - after.low());
    if (Math.max(one, other) < 0) {
      return Verdict.FAIL;
    }
    return Math.min(one, other) >= 0 ? Verdict.PASS : Verdict.UNDECIDED;
  }

  /** The paired difference, where the goal has one key. */
  private Optional<Difference> gain(int place, Way way, Way original) {
    Target target = problem.targets().get(place);
    Measure measure = target.measure();
    int at = problem.caseOf(place);
    Run before = original.runs().get(at);
    Run after = way.runs().get(at);
    if (before.read(measure).size() > 1 || after.read(measure).size() > 1) {
      return Optional.empty();
    }
    Tallies[] tallies = {new Tallies(1)};
    if (!before.isExact() || !after.isExact()) {
      Case one = problem.cases().get(at);
      List<Arm> arms =
          List.of(one.original(), problem.setup(one, way.levels())).stream()
              .map(setup -> Arm.compile(setup, setup.program()))
              .toList();
      long trials = after.isExact() ? enoughToShow() : after.trials();
      runner
          .executor()
          .run(
              1,
              unused ->
                  new SamplingJob(
                      arms, options.seed(), StoppingRule.fixed(trials), all -> tallies[0] = all));
      played += 2 * trials;
      before = arms.get(0).run(tallies[0], 0, options.seed());
      after = arms.get(1).run(tallies[0], 1, options.seed());
    }
    return MeasureDifference.of(measure, before, after, tallies[0], 1, target.margin(), alpha)
        .stream()
        .findFirst();
  }
}
