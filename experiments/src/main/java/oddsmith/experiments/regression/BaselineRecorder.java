package oddsmith.experiments.regression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Baseline.Entry;
import oddsmith.experiments.regression.Baseline.Recording;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.stats.ExactSummary;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import org.jspecify.annotations.Nullable;

/**
 * Samples each scenario until every interval is within a quarter of its tolerance. If the trials
 * run out first, or it would take more than a check plays, it widens the tolerance instead.
 */
final class BaselineRecorder {
  /** No run or check gets this far, so a baseline's trials are its own. */
  private static final long SKIPPED = RunOptions.MOST_TRIALS;

  /** A figure that a smaller part of the trials reach isn't waited for. */
  private static final double RARE = 0.05;

  /** With fewer trials than this behind it, a rare figure's interval is too unsteady to guard. */
  private static final long FEW = 1000;

  /** Something that no trial showed would, on average, show fewer times than this in as many. */
  static final double UNSEEN = 100;

  private final RunOptions runOptions;
  private final boolean fixedTrials;
  private final double errorRate;
  private final Margin tolerance;
  private final @Nullable Baseline earlier;

  BaselineRecorder(Check.Options options, Margin tolerance, @Nullable Baseline earlier) {
    this.earlier = earlier;
    this.runOptions = options.runOptions();
    this.fixedTrials = !options.stopsEarly();
    this.errorRate = options.errorRate() / 2;
    this.tolerance = tolerance;
  }

  Baseline record(TrialExecutor executor, Game game, Settings settings) {
    List<Scenario> scenarios = game.outline().scenarios();
    double alpha = errorRate / scenarios.size();
    Recording[] recordings = new Recording[scenarios.size()];
    executor.run(
        recordings.length,
        number ->
            start(
                game.setupAmongOthers(scenarios.get(number).name(), settings),
                alpha,
                run -> recordings[number] = new Look(run, alpha).recording()));
    Map<String, Recording> byName = new LinkedHashMap<>();
    for (int number = 0; number < recordings.length; number++) {
      byName.put(scenarios.get(number).name(), recordings[number]);
    }
    boolean sampled = byName.values().stream().anyMatch(one -> one.trials() > 0);
    return new Baseline(game.hash(), runOptions.seed(), tolerance, sampled ? errorRate : 0, byName);
  }

  private @Nullable SamplingJob start(Setup setup, double alpha, Consumer<Run> finish) {
    Arm arm = Runner.solveOrCompile(setup, runOptions, finish);
    if (arm == null) {
      return null;
    }
    long least =
        Math.max(
            PrecisionRule.FIRST_LOOK, PrecisionRule.roundUp(4 * UNSEEN / tolerance.ofChance()));
    boolean hasAmounts = arm.program().reports().stream().anyMatch(r -> r.type().equals(Type.INT));
    long most = runOptions.suitedTo(arm.program()).trials();
    long first = Math.min(most, Math.max(least, hasAmounts ? PrecisionRule.PATIENCE : 0));
    StoppingRule stoppingRule =
        soFar ->
            soFar.trials() == 0
                ? first
                : new Look(arm.run(soFar, 0, runOptions.seed()), alpha).next(most);
    return new SamplingJob(
        List.of(arm),
        runOptions.seed(),
        SKIPPED,
        new Tallies(1),
        fixedTrials ? StoppingRule.fixed(runOptions.trials()) : stoppingRule,
        tallies -> finish.accept(arm.run(tallies, 0, runOptions.seed())));
  }

  /** The entries that one look at a run supports. */
  private final class Look {
    private final Run run;
    private final Map<String, Entry> figures = new LinkedHashMap<>();
    private final Set<String> unguarded = new LinkedHashSet<>();
    private final Set<String> unbounded = new LinkedHashSet<>();
    private double growth = 1;
    private boolean widened;

    Look(Run run, double alpha) {
      this.run = run;
      for (Summary summary : run.summaries()) {
        boolean alwaysThere = !summary.isConditional() && summary.figure().keyValue().isEmpty();
        for (Metric metric : GuardedMetrics.metricsOf(summary)) {
          if (metric.kind() != Metric.Kind.SHARE || !alwaysThere) {
            GuardedMetrics.bounds(run, metric, alpha).ifPresent(bounds -> enter(metric, bounds));
          }
        }
      }
    }

    private void enter(Metric metric, IntervalEstimate bounds) {
      double suggested = tolerance.around(bounds.value(), metric.summary(), metric.unit());
      double scaled = tolerance.scaled(metric.summary(), metric.unit());
      if (suggested < scaled || metric.unit() == Unit.AMOUNT) {
        suggested =
            twoDigits(suggested, suggested < scaled ? RoundingMode.DOWN : RoundingMode.HALF_UP);
      }
      Double edited = editedTolerance(metric);
      Entry entry = shortened(bounds, suggested);
      double supported =
          4
              * (metric.summary() instanceof ExactSummary exact
                  ? exact.tailError(metric.measure())
                  : Math.max(entry.value() - entry.low(), entry.high() - entry.value()));
      boolean rare = metric.kind() != Metric.Kind.SHARE && metric.summary().share().value() < RARE;
      if (!run.isExact() && !rare) {
        askForTrials(
            supported,
            edited != null ? edited : suggested,
            edited != null ? edited : twoDigits(scaled, RoundingMode.HALF_UP));
      }
      if (supported > suggested) {
        boolean few = metric.summary() instanceof SampledSummary sample && sample.count() < FEW;
        if (rare && few && (edited == null || Double.isInfinite(supported))) {
          unguarded.add(metric.figureName());
          return;
        } else if (Double.isInfinite(supported)) {
          unbounded.add("`" + metric.name() + "`");
          return;
        }
        widened |= !run.isExact();
        suggested = twoDigits(supported, RoundingMode.UP);
      }
      double kept = edited != null ? edited : suggested;
      figures.put(
          metric.name(), new Entry(entry.value(), entry.low(), entry.high(), kept, suggested));
    }

    /**
     * Asks for the trials that a tolerance needs. One that is narrow only for the figure's small
     * size gets no more than a check could match.
     */
    private void askForTrials(double supported, double wanted, double atWorst) {
      double needed = 1.03 * (supported / wanted) * (supported / wanted);
      if (needed * run.trials() > Check.DEFAULT_BUDGET) {
        double patience = (double) PrecisionRule.PATIENCE / run.trials();
        needed =
            Math.max(
                patience,
                supported > atWorst ? 1.03 * (supported / atWorst) * (supported / atWorst) : 1);
      }
      if (supported > wanted) {
        growth = Math.max(growth, Math.min(10, needed));
      }
    }

    private @Nullable Double editedTolerance(Metric metric) {
      Recording recording = earlier == null ? null : earlier.scenarios().get(run.scenario());
      Entry entry = recording == null ? null : recording.figures().get(metric.name());
      if (earlier == null || entry == null) {
        return null;
      } else if (entry.suggested() != null) {
        return entry.isEdited() ? entry.tolerance() : null;
      }
      // The file doesn't say, so it was edited unless its interval or its deviation explains it.
      double byInterval = 4 * Math.max(entry.value() - entry.low(), entry.high() - entry.value());
      double byDeviation = earlier.tolerance().scaled(metric.summary(), metric.unit());
      double noise = metric.unit() == Unit.AMOUNT ? 0.05 * byDeviation : 0;
      boolean explained =
          Math.abs(entry.tolerance() - byDeviation) <= noise
              || (byInterval > 0 && entry.tolerance() == twoDigits(byInterval, RoundingMode.UP));
      return explained ? null : entry.tolerance();
    }

    long next(long most) {
      return Math.min(
          most, growth == 1 ? run.trials() : PrecisionRule.roundUp(run.trials() * growth));
    }

    Recording recording() {
      if (!unbounded.isEmpty()) {
        throw new DiagnosticException(
            Diagnostic.error(
                    Spelling.counted(run.trials(), "trial")
                        + " of `"
                        + run.scenario()
                        + "` can't bound "
                        + Spelling.list(unbounded, "and"))
                .help("allow more trials"));
      }
      Map<String, String> reports = new LinkedHashMap<>();
      run.reports().forEach(report -> reports.put(report.name(), GuardedMetrics.kindOf(report)));
      return new Recording(
          run.isExact() ? "exact" : "sampled",
          run.trials(),
          run.lineup().isEmpty() ? null : run.lineup().written(),
          widened,
          reports,
          figures,
          List.copyOf(unguarded));
    }
  }

  /** Short numbers keep the file's changes readable. The interval is rounded outwards. */
  private static Entry shortened(IntervalEstimate bounds, double tolerance) {
    if (bounds.exact() || Double.isInfinite(bounds.error())) {
      return new Entry(bounds.value(), bounds.low(), bounds.high(), tolerance, tolerance);
    }
    int decimals = 3 - (int) Math.floor(StrictMath.log10(Math.max(tolerance, bounds.error())));
    return new Entry(
        rounded(bounds.value(), decimals, RoundingMode.HALF_UP),
        rounded(bounds.low(), decimals, RoundingMode.FLOOR),
        rounded(bounds.high(), decimals, RoundingMode.CEILING),
        tolerance,
        tolerance);
  }

  private static double twoDigits(double number, RoundingMode mode) {
    // Fifteen digits first, so that a tenth of 3.5 is 0.35 whichever way its last bit fell.
    return new BigDecimal(number)
        .round(new MathContext(15))
        .round(new MathContext(2, mode))
        .doubleValue();
  }

  private static double rounded(double number, int decimals, RoundingMode mode) {
    return new BigDecimal(number).setScale(decimals, mode).doubleValue();
  }
}
