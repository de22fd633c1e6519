package oddsmith.experiments.check;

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
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.check.Baseline.Entry;
import oddsmith.experiments.check.Baseline.Recording;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Estimate.Unit;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Summary;
import oddsmith.experiments.run.Plan;
import oddsmith.experiments.run.Precision;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Crew;
import oddsmith.experiments.sampling.Schedule;
import oddsmith.experiments.sampling.Series;
import oddsmith.experiments.sampling.Side;
import oddsmith.experiments.sampling.Tallies;
import org.jspecify.annotations.Nullable;

/**
 * Samples each scenario until every interval is within a quarter of its tolerance. If the trials
 * run out first, it widens the tolerance instead.
 */
final class Recorder {
  /** No run or check gets this far, so a baseline's trials are its own. */
  private static final long SKIPPED = Plan.MOST_TRIALS;

  /** A figure that fewer trials reach than this isn't waited for; its share is still recorded. */
  private static final double RARE = 0.05;

  /** Something that no trial showed would, on average, show fewer times than this in as many. */
  static final double UNSEEN = 100;

  private final Plan plan;
  private final boolean fixedTrials;
  private final double errorRate;
  private final double tolerance;

  Recorder(Check.Options options, double tolerance) {
    this.plan = options.plan();
    this.fixedTrials = !options.stopsEarly();
    this.errorRate = options.errorRate() / 2;
    this.tolerance = tolerance;
  }

  Baseline record(Crew crew, Game game, Settings settings) {
    List<Scenario> scenarios = game.outline().scenarios();
    double miss = errorRate / scenarios.size();
    Recording[] recordings = new Recording[scenarios.size()];
    crew.run(
        recordings.length,
        number ->
            start(
                game.setupAmongOthers(scenarios.get(number).name(), settings),
                miss,
                run -> recordings[number] = new Look(run, miss).recording()));
    Map<String, Recording> byName = new LinkedHashMap<>();
    for (int number = 0; number < recordings.length; number++) {
      byName.put(scenarios.get(number).name(), recordings[number]);
    }
    boolean sampled = byName.values().stream().anyMatch(one -> one.trials() > 0);
    return new Baseline(game.hash(), plan.seed(), tolerance, sampled ? errorRate : 0, byName);
  }

  private @Nullable Series start(Setup setup, double miss, Consumer<Run> finish) {
    Side side = Runner.solveOrCompile(setup, plan, finish);
    if (side == null) {
      return null;
    }
    long least = Math.max(Precision.FIRST_LOOK, Precision.roundUp(4 * UNSEEN / tolerance));

    boolean hasAmounts = side.program().reports().stream().anyMatch(r -> r.type().equals(Type.INT));
    long first = Math.min(plan.trials(), Math.max(least, hasAmounts ? Precision.PATIENCE : 0));
    Schedule schedule =
        soFar ->
            soFar.trials() == 0 ? first : new Look(side.run(soFar, 0, plan.seed()), miss).next();
    return new Series(
        List.of(side),
        plan.seed(),
        SKIPPED,
        new Tallies(1),
        fixedTrials ? Schedule.fixed(plan.trials()) : schedule,
        tallies -> finish.accept(side.run(tallies, 0, plan.seed())));
  }

  /** The entries that one look at a run supports. */
  private final class Look {
    private final Run run;
    private final Map<String, Entry> figures = new LinkedHashMap<>();
    private final Set<String> unguarded = new LinkedHashSet<>();
    private final Set<String> awaited = new LinkedHashSet<>();
    private double growth = 1;
    private boolean widened;

    Look(Run run, double miss) {
      this.run = run;
      for (Summary summary : run.summaries()) {
        boolean alwaysThere = !summary.isConditional() && summary.figure().keyValue().isEmpty();
        for (Metric metric : Guarded.metricsOf(summary)) {
          if (metric.kind() != Metric.Kind.SHARE || !alwaysThere) {
            Guarded.bounds(run, metric, miss).ifPresent(bounds -> enter(metric, bounds));
          }
        }
      }
    }

    private void enter(Metric metric, Estimate bounds) {
      double allowed = tolerance;
      if (metric.unit() == Unit.AMOUNT) {
        allowed =
            new BigDecimal(tolerance * metric.scale()).round(new MathContext(2)).doubleValue();
      }
      // Short numbers keep the file's changes readable; the interval is rounded outwards.
      int decimals = 3 - (int) Math.floor(StrictMath.log10(allowed));
      Entry entry =
          bounds.exact() || Double.isInfinite(bounds.error())
              ? new Entry(bounds.value(), bounds.low(), bounds.high(), allowed)
              : new Entry(
                  rounded(bounds.value(), decimals, RoundingMode.HALF_UP),
                  rounded(bounds.low(), decimals, RoundingMode.FLOOR),
                  rounded(bounds.high(), decimals, RoundingMode.CEILING),
                  allowed);
      double supported = 4 * Math.max(entry.value() - entry.low(), entry.high() - entry.value());
      double ratio = supported / allowed;
      if (ratio <= 1) {
        figures.put(metric.name(), entry);
      } else if (metric.kind() != Metric.Kind.SHARE && metric.summary().share().value() < RARE) {
        unguarded.add(metric.figureName());
      } else if (run.trials() >= plan.trials() && Double.isFinite(supported)) {
        widened = true;
        double wider =
            new BigDecimal(supported).round(new MathContext(2, RoundingMode.UP)).doubleValue();
        figures.put(metric.name(), new Entry(entry.value(), entry.low(), entry.high(), wider));
      } else {
        awaited.add("`" + metric.name() + "`");
        growth = Math.max(growth, Math.min(10, 1.03 * ratio * ratio));
      }
    }

    long next() {
      return awaited.isEmpty()
          ? run.trials()
          : Math.min(plan.trials(), Precision.roundUp(run.trials() * growth));
    }

    Recording recording() {
      if (!awaited.isEmpty()) {
        throw new BadInput(
            Diagnostic.error(
                    Spelling.counted(run.trials(), "trial")
                        + " of `"
                        + run.scenario()
                        + "` can't bound "
                        + Spelling.list(awaited, "and"))
                .help("allow more trials"));
      }
      Map<String, String> reports = new LinkedHashMap<>();
      run.reports().forEach(report -> reports.put(report.name(), Guarded.kindOf(report)));
      return new Recording(run.trials(), reports, figures, List.copyOf(unguarded), widened);
    }
  }

  private static double rounded(double number, int decimals, RoundingMode mode) {
    return new BigDecimal(number).setScale(decimals, mode).doubleValue();
  }
}
