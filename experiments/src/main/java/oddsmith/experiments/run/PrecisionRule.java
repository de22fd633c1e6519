package oddsmith.experiments.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Moments;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.stats.TermReading;

/**
 * The sequential rule by which {@code --precision} stops, in the manner of Chow and Robbins (1965).
 * docs/statistics.md gives the reasons.
 */
public final class PrecisionRule {
  public static final long FIRST_LOOK = 10_000;

  /** How many trials it takes to believe that a report varies as little as it seems to. */
  public static final long PATIENCE = 1_000_000;

  /** How many trials' worth of evidence a variance has to rest on. */
  private static final int ENOUGH = 100;

  private static final double MOST_GROWTH = 10;

  private final RunOptions options;
  private final long trials;
  private final Set<String> unsettled = new LinkedHashSet<>();
  private double growth = 1;

  /** Starts a look at the results of this many trials. */
  public PrecisionRule(RunOptions options, long trials) {
    this.options = options;
    this.trials = trials;
  }

  /** Looks at every mean, enum outcome and measure of a run. */
  public static PrecisionRule of(RunOptions options, Run run) {
    PrecisionRule look = new PrecisionRule(options, run.trials());
    look.awaitRareEvents(run);
    for (Metric metric : Metric.allOf(run)) {
      metric.estimate().ifPresent(estimate -> look.require(metric.figureName(), estimate));
    }
    run.answers().listed().stream()
        .filter(Reading::hasValue)
        .forEach(one -> look.require(one.name(), one.estimate()));
    return look;
  }

  /** Asks for this estimate's interval to be within the precision. */
  public void require(String name, IntervalEstimate estimate) {
    double ratio = estimate.error() / options.precision();
    if (Double.isInfinite(ratio)) {
      // One trial kept, or a divisor that may be zero: no number of trials is sure to mend that.
      await(name);
    } else if (ratio > 1) {
      unsettled.add(name);
      growth = Math.max(growth, Math.min(MOST_GROWTH, 1.05 * ratio * ratio));
    }
  }

  /** A narrow interval proves nothing while the event that would widen it has yet to come. */
  public void awaitRareEvents(Run run) {
    for (Report report : run.reports()) {
      if (run.summaries().stream()
          .noneMatch(s -> s.reached() && s.figure().report().equals(report))) {
        await(report.name());
      }
    }
    for (Summary summary : run.summaries()) {
      if (trials < PATIENCE && summary instanceof SampledSummary sampled && isQuiet(sampled)) {
        await(summary.figure().name());
      }
    }
    for (Reading reading : run.answers().listed()) {
      if (!reading.hasValue() || (trials < PATIENCE && isQuiet(reading))) {
        await(reading.name());
      }
    }
  }

  /** Whether that is so of a term of a measure. */
  public static boolean isQuiet(Reading reading) {
    return reading.terms().stream()
        .anyMatch(
            term ->
                isMovedByOneTrial(term)
                    && term.summary() instanceof SampledSummary sample
                    && isQuiet(sample));
  }

  /** Whether a rare large value could move it far. */
  public static boolean isMovedByOneTrial(TermReading term) {
    Measure.Kind kind = term.measure().kind();
    return (kind == Measure.Kind.MEAN || kind == Measure.Kind.SD) && term.summary().isInt();
  }

  /** Whether an int has hardly varied, or owes its variance to a few trials. */
  public static boolean isQuiet(SampledSummary summary) {
    if (!summary.isInt() || !summary.reached() || summary.isFixed()) {
      return false;
    }
    Moments moments = summary.moments();
    return moments.second() == 0
        || summary.count() * moments.second() * moments.second() < ENOUGH * moments.fourth();
  }

  private void await(String name) {
    unsettled.add(name);
    if (trials < PATIENCE) {
      growth = Math.max(growth, Math.min(4, (double) PATIENCE / trials));
    }
  }

  public List<String> unsettled() {
    return List.copyOf(unsettled);
  }

  /** How many trials there should be at the next look; the same as now, to stop. */
  public long nextLook() {
    if (trials == 0) {
      return Math.min(options.trials(), FIRST_LOOK);
    }
    return growth == 1 ? trials : Math.min(options.trials(), roundUp(trials * growth));
  }

  /** Up to two significant digits, which reads better than 183,417. */
  public static long roundUp(double trials) {
    long unit = 1;
    while (trials / unit > 100 && unit < RunOptions.MOST_TRIALS) {
      unit *= 10;
    }
    return (long) Math.ceil(Math.min(100, trials / unit)) * unit;
  }
}
