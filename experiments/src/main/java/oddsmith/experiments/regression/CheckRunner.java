package oddsmith.experiments.regression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.TrialExecutor;
import org.jspecify.annotations.Nullable;

/** Gathers the checks that can share a run, and plays each run until they are all settled. */
final class CheckRunner {
  private static final double GROWTH = 1.5;

  private final Game game;
  private final Check.Options options;
  private final Map<Setup, List<SequentialCheck>> bySetup = new LinkedHashMap<>();
  private final List<SequentialCheck> inOrder = new ArrayList<>();
  private final List<CheckResult> differentScenarios = new ArrayList<>();
  private final Map<SequentialCheck, List<CheckResult>> answers = new ConcurrentHashMap<>();
  private final Map<SequentialCheck, List<String>> unguarded = new ConcurrentHashMap<>();

  CheckRunner(Game game, Settings settings, @Nullable Baseline baseline, Check.Options options) {
    this.game = game;
    this.options = options;
    List<Expectation> expectations = game.outline().expectations();
    double allowance = options.errorRate() - (baseline == null ? 0 : baseline.errorRate());
    if (allowance <= 0) {
      throw new DiagnosticException(
          Diagnostic.error("the baseline's own chance of error uses up the whole error rate")
              .help("record the baseline with the same `--error-rate` as the check"));
    }
    int guarded = baseline == null ? 0 : baseline.scenarios().size();
    double alpha = allowance / Math.max(1, expectations.size() + guarded);
    for (Expectation expectation : expectations) {
      Setup setup = game.setupAmongOthers(expectation.scenario(), settings);
      ask(
          setup.with(expectation.settings()).needingFor(expectation),
          new ExpectationCheck(expectation, alpha));
    }
    if (baseline != null) {
      askOfBaseline(baseline, settings, alpha);
    }
  }

  private void askOfBaseline(Baseline baseline, Settings settings, double alpha) {
    Map<String, Baseline.Recording> unmatched = new LinkedHashMap<>(baseline.scenarios());
    for (Scenario scenario : game.outline().scenarios()) {
      String name = scenario.name();
      Baseline.Recording recording = unmatched.remove(name);
      if (recording == null) {
        differentScenarios.add(BaselineComparison.mismatch(name, "", "the scenario has appeared"));
      } else {
        ask(
            game.setupAmongOthers(name, settings),
            new BaselineComparison(recording, baseline.tolerance(), alpha));
      }
    }
    for (String name : unmatched.keySet()) {
      differentScenarios.add(BaselineComparison.mismatch(name, "", "the scenario has vanished"));
    }
  }

  private void ask(Setup setup, SequentialCheck check) {
    bySetup.computeIfAbsent(setup, unused -> new ArrayList<>()).add(check);
    inOrder.add(check);
  }

  Check check(TrialExecutor executor) {
    SamplerCache.expect(bySetup.keySet());
    List<Map.Entry<Setup, List<SequentialCheck>>> groups = List.copyOf(bySetup.entrySet());
    executor.run(groups.size(), n -> start(groups.get(n).getKey(), groups.get(n).getValue()));
    List<CheckResult> results = new ArrayList<>();
    inOrder.forEach(check -> results.addAll(Objects.requireNonNull(answers.get(check))));
    results.addAll(differentScenarios);
    List<String> left =
        inOrder.stream().flatMap(one -> unguarded.getOrDefault(one, List.of()).stream()).toList();
    return new Check(game.hash(), List.copyOf(results), left, options.errorRate());
  }

  private @Nullable SamplingJob start(Setup setup, List<SequentialCheck> checks) {
    RunOptions runOptions = options.runOptions();
    Consumer<Run> finish =
        run ->
            checks.forEach(
                one -> {
                  answers.put(
                      one,
                      one.answer(run).stream()
                          .map(result -> result.playedBy(run.lineup()))
                          .toList());
                  unguarded.put(one, one.unguarded(run));
                });
    Arm arm = Runner.solveOrCompile(setup, runOptions, finish);
    if (arm == null) {
      return null;
    }
    StoppingRule untilSettled =
        soFar -> {
          if (soFar.trials() > 0 && isSettled(checks, arm.run(soFar, 0, runOptions.seed()))) {
            return soFar.trials();
          }
          long next =
              Math.max(PrecisionRule.FIRST_LOOK, PrecisionRule.roundUp(soFar.trials() * GROWTH));
          return Math.min(runOptions.suitedTo(arm.program()).trials(), next);
        };
    return new SamplingJob(
        List.of(arm),
        runOptions.seed(),
        options.stopsEarly() ? untilSettled : StoppingRule.fixed(runOptions.trials()),
        tallies -> finish.accept(arm.run(tallies, 0, runOptions.seed())));
  }

  private static boolean isSettled(List<SequentialCheck> checks, Run run) {
    return checks.stream().noneMatch(one -> one.wantsMoreTrials(run, one.answer(run)));
  }
}
