package oddsmith.experiments.robustness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.TrialCost;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.why.SettingsInUse;
import oddsmith.experiments.why.Turn;
import org.jspecify.annotations.Nullable;

/** Plays the mixes. Each has trials of its own, so that their errors are independent. */
final class MixRunner {
  private static final double STEPS_OF_A_MIX = 1e9;
  private static final int TRIALS_COUNTED = 20;
  private static final long FEWEST_TRIALS = 1000;

  /** The run with nothing varied gets the trials of so many mixes. */
  private static final int USUAL_RUN = 10;

  private final Runner runner;
  private final Setup setup;
  private final List<Expectation> expectations;
  private final SortedMap<Integer, String> refused = new ConcurrentSkipListMap<>();

  MixRunner(Runner runner, Setup setup) {
    this.runner = runner;
    this.setup = setup;
    expectations =
        setup.game().outline().expectations().stream()
            .filter(one -> one.scenario().equals(setup.scenario()) && isWanted(one))
            .toList();
    if (expectations.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`%s` has no `expect`%s, so there is nothing to hold or fail"
                      .formatted(
                          setup.scenario(), setup.reports().isEmpty() ? "" : " on those reports"))
              .help(
                  "write down what you believe, as in: expect \"Raids mostly fail\" %s: mean(sacked) <= 30%%"
                      .formatted(setup.scenario())));
    }
  }

  private boolean isWanted(Expectation one) {
    return setup.reports().isEmpty()
        || (!one.measure().isCompound() && setup.reports().contains(one.measure().report()));
  }

  Robustness run(RunOptions asked, int count) {
    if (asked.seeksPrecision()) {
      throw new DiagnosticException(
          Diagnostic.error("`--together` doesn't take `--precision`")
              .help("give `--trials`, which is the number for each mix"));
    }
    Map<Settings, Setup> cases = new LinkedHashMap<>();
    expectations.forEach(
        one -> cases.put(one.settings(), setup.needingExpectations(one.settings())));
    List<Setting> varied = uncertain(cases);
    setup.game().samplers().vary(setup.scenario(), names(varied, cases));
    MixDesign design = MixDesign.of(varied, count, asked.seed());
    RunOptions options = affordable(asked);

    Map<Settings, Run> usual = new LinkedHashMap<>();
    Map<Settings, Map<Integer, Run>> played = new LinkedHashMap<>();
    cases.forEach(
        (own, base) -> {
          Run first = runner.run(base.with(own), options.withTrials(USUAL_RUN * options.trials()));
          usual.put(own, first);
          // Trying in vain to solve each mix would take longer than playing it.
          RunOptions each =
              first.isExact() ? options : RunOptions.trials(options.trials(), options.seed());
          played.put(own, play(design, base, own, each));
        });

    List<Resilience> checks =
        runner
            .executor()
            .map(
                expectations.size(),
                n -> {
                  Expectation one = expectations.get(n);
                  return new ResilienceJudge(
                          design, one, Robustness.ERROR_RATE / expectations.size())
                      .judge(
                          Objects.requireNonNull(usual.get(one.settings())),
                          Objects.requireNonNull(played.get(one.settings())));
                });
    List<Run> runs = new ArrayList<>(usual.values());
    played.values().forEach(some -> runs.addAll(some.values()));
    return new Robustness(
        setup,
        usual.getOrDefault(Settings.NONE, runs.get(0)),
        varied,
        IntStream.range(0, design.mixes().size()).mapToObj(design::turns).toList(),
        design.exhaustive(),
        runs.stream().allMatch(Run::isExact) ? 0 : options.trials(),
        Collections.unmodifiableSortedMap(refused),
        checks,
        List.copyOf(runs));
  }

  /** The rulings and guesses that any check may rest on. What the user has set is settled. */
  private List<Setting> uncertain(Map<Settings, Setup> cases) {
    List<Setting> open =
        setup.program().settings().stream()
            .filter(one -> (one.assumed() || one.kind() == Setting.Kind.RULING) && !one.changed())
            .toList();
    List<Setting> unused = new ArrayList<>(open);
    cases.forEach(
        (own, base) -> {
          Setup usual = base.with(own);
          unused.removeAll(
              new SettingsInUse(
                      usual,
                      usual.program(),
                      expectations.stream().map(Expectation::measure).toList())
                  .among(unused, runner.executor()));
        });
    return open.stream().filter(one -> !unused.contains(one)).toList();
  }

  private static List<String> names(List<Setting> varied, Map<Settings, Setup> cases) {
    List<String> names = new ArrayList<>(varied.stream().map(Setting::name).toList());
    cases.keySet().forEach(own -> names.addAll(Settings.NONE.differences(own)));
    return names;
  }

  /** By counted steps and not by the clock, to be reproducible. */
  private RunOptions affordable(RunOptions asked) {
    if (!asked.byDefault()) {
      return asked;
    }
    Program program = setup.program();
    if (program.players().any(Play.THINK)) {
      long trials = Math.max(1, asked.suitedTo(program).trials() / USUAL_RUN);
      return RunOptions.automatic(trials, asked.seed());
    }
    double steps = DeepStack.call(() -> TrialCost.steps(program, asked.seed(), TRIALS_COUNTED));
    double trials = Math.min((double) asked.trials(), STEPS_OF_A_MIX / Math.max(1, steps));
    return RunOptions.automatic(
        Math.max(FEWEST_TRIALS, PrecisionRule.roundUp(trials)), asked.seed());
  }

  private Map<Integer, Run> play(MixDesign design, Setup base, Settings own, RunOptions options) {
    Map<Integer, Run> runs = new ConcurrentSkipListMap<>();
    runner
        .executor()
        .run(
            design.mixes().size(),
            mix ->
                start(mix, base.with(Turn.asSettings(design.turns(mix))).with(own), options, runs));
    return runs;
  }

  private @Nullable SamplingJob start(
      int mix, Setup mixed, RunOptions options, Map<Integer, Run> runs) {
    Program program;
    try {
      program = mixed.program();
    } catch (DiagnosticException refusal) {
      refused.putIfAbsent(mix, refusal.diagnostics().get(0).message());
      return null;
    }
    Run exact = Runner.solve(mixed, program, options).orElse(null);
    if (exact != null) {
      runs.put(mix, exact);
      return null;
    }
    Arm arm = Arm.compile(mixed, program);
    return new SamplingJob(
        List.of(arm),
        options.seed(),
        (USUAL_RUN + mix) * options.trials(),
        new Tallies(1),
        StoppingRule.fixed(options.trials()),
        tallies -> runs.put(mix, arm.run(tallies, 0, options.seed())));
  }
}
