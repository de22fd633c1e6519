package oddsmith.experiments.why;

import java.util.List;
import java.util.Optional;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Question;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Reading;

/** Works out an {@link Explanation}, and shares the error rate among its parts (Bonferroni). */
final class Explainer {
  private static final double OF_VALUE = 0.1 * Explanation.ERROR_RATE;
  private static final double OF_LEVERS = 0.5 * Explanation.ERROR_RATE;
  private static final double OF_GUESSES = 0.2 * Explanation.ERROR_RATE;
  private static final double OF_ASSOCIATIONS = 0.2 * Explanation.ERROR_RATE;

  private static final long PILOT_TRIALS = 5_000;

  private final Runner runner;
  private final Measure measure;
  private final Setup setup;
  private final Program program;
  private final Question question;

  Explainer(Runner runner, Setup given, String text) {
    this.runner = runner;
    measure = given.measure(text);
    setup = given.asking(List.of(measure));
    program = setup.program();
    question = setup.query(program).questions().get(0);
    if (question.terms().stream().anyMatch(MeasureTerm::hasStar)) {
      throw new DiagnosticException(
          Diagnostic.error("`why` explains one number, and `" + text + "` has one for each key")
              .help("name a key in place of `*`"));
    }
  }

  Explanation explain(RunOptions asked, Margin margin) {
    List<Setting> settings =
        program.settings().stream().filter(one -> one.kind() != Setting.Kind.PLAY).toList();
    List<Setting> varied =
        new SettingsInUse(setup, program, List.of(measure)).among(settings, runner.executor());
    setup.game().samplers().vary(setup.scenario(), varied.stream().map(Setting::name).toList());

    long wanted = asked.seeksPrecision() ? trialsForPrecision(asked, varied.size()) : 0;
    TrialBudget planned =
        TrialBudget.of(
            program, wanted > 0 ? asked.withTrials(Math.min(wanted, asked.trials())) : asked);
    RunOptions options = new RunOptions(asked.choice(), planned.trials(), 0, asked.seed());
    Run base = solve(options).orElseGet(() -> sample(options.trials(), options.seed()));
    Reading reading = read(base);
    IntervalEstimate value = reading.estimate(OF_VALUE);
    TrialBudget budget =
        planned.reachedIn(reading.rarest().map(one -> one.share().value()).orElse(1.0));

    Arm arm = DeepStack.call(() -> Arm.compile(setup, program));
    Prober prober = new Prober(runner.executor(), arm, base, measure, options, margin);
    Levers levers = Levers.of(prober, budget, varied, OF_LEVERS);
    List<Guesses.Standing> conclusions =
        Yardstick.allFor(setup, question, reading, base).stream()
            .map(one -> new Guesses.Standing(one, one.sideOf(value), null, null))
            .toList();
    Guesses guesses =
        new GuessSearch(prober, budget, varied.stream().filter(Setting::assumed).toList())
            .run(conclusions, OF_GUESSES);
    AssociationSink sink =
        new AssociationSink(new Pull(reading), new Restatements(question, base), arm.supports());
    runner
        .executor()
        .run(1, unused -> SamplingJob.streaming(arm, options.seed(), 0, options.trials(), sink));
    List<String> unread =
        settings.stream()
            .filter(one -> one.kind() != Setting.Kind.INPUT && !varied.contains(one))
            .map(Setting::name)
            .toList();
    return new Explanation(
        setup,
        measure,
        wanted > asked.trials() ? base.withUnsettled(List.of(measure.written())) : base,
        value,
        levers,
        guesses,
        sink.result(OF_ASSOCIATIONS),
        unread);
  }

  /** Stein's two-stage rule, for a lever whose trials have nothing in common with the base's. */
  private long trialsForPrecision(RunOptions options, int settings) {
    long pilot = Math.min(options.trials(), PILOT_TRIALS);
    double alpha = OF_LEVERS / (4.0 * Math.max(1, settings));
    double ratio =
        read(sample(pilot, options.seed())).estimate(alpha).error() / options.precision();
    return Math.max(
        pilot,
        PrecisionRule.roundUp(
            Math.min(RunOptions.MOST_TRIALS, 2 * ratio * ratio * (double) pilot)));
  }

  private Optional<Run> solve(RunOptions options) {
    return DeepStack.call(() -> Runner.solve(setup, program, options));
  }

  private Run sample(long trials, long seed) {
    return runner.run(setup, RunOptions.trials(trials, seed));
  }

  private Reading read(Run run) {
    return run.read(measure).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            "there is nothing to explain in `"
                                + measure.written()
                                + "`: "
                                + Prober.whyNoValue(run, measure))
                        .help("`oddsmith run` shows how many trials reach each report")));
  }
}
