package oddsmith.experiments.stats;

import java.util.Optional;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import org.apache.commons.math3.fraction.BigFraction;

/** What a measure reads off a run, for one key. */
public final class Reading {
  private final Summary summary;
  private final Measure measure;

  public Reading(Summary summary, Measure measure) {
    this.summary = summary;
    this.measure = measure;
  }

  /** The measure as it was written, with this key in place of {@code *}. */
  public String name() {
    return figure()
        .keyValue()
        .map(key -> measure.written().replace("[*]", "[" + key.written() + "]"))
        .orElse(measure.written());
  }

  public Measure measure() {
    return measure;
  }

  /** The figure that is read, which gives the key. */
  public Figure figure() {
    return summary.figure();
  }

  /** The figure's distribution, whose spread gives margins their scale. */
  public Summary summary() {
    return summary;
  }

  /** Exact, or with a 95% interval. */
  public IntervalEstimate estimate() {
    return summary.measure(measure).orElseThrow();
  }

  /** With an interval for a fixed number of trials, which misses with at most this chance. */
  public IntervalEstimate estimate(double alpha) {
    return bounds(alpha);
  }

  /** With an interval that ever misses, however often a growing run is read, with this chance. */
  public IntervalEstimate bounds(double alpha) {
    return ConfidenceSequence.of(summary, measure, alpha).orElseThrow();
  }

  /** This key's part of the measure's allowance for error. The parts sum to at most 1. */
  public double partOfAlpha() {
    return measure.key() == null ? ConfidenceSequence.partForKey(figure()) : 1;
  }

  /** In an exact run, the value over the trials that were resolved, with no rounding. */
  public Optional<BigFraction> resolved() {
    return summary instanceof ExactSummary exact ? exact.resolved(measure) : Optional.empty();
  }

  /** How far a tail that an exact run cut off could move the value. */
  public double tailError() {
    return summary instanceof ExactSummary exact ? exact.tailError(measure) : 0;
  }

  /** What a margin comes to around this value of the measure. */
  public double margin(Margin margin, double value) {
    return margin.around(value, summary, estimate().unit());
  }

  /** The unit in which its changes are ranked against those of other numbers. */
  public double scale() {
    return summary.scale(estimate().unit());
  }
}
