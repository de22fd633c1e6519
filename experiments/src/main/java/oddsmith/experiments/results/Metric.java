package oddsmith.experiments.results;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import org.jspecify.annotations.Nullable;

/**
 * One headline number of a figure, as comparisons, sweeps and baselines list them.
 *
 * @param member for {@code OUTCOME}, the enum member's name; otherwise empty
 * @param asked the measure that was asked for, where it is one and not a figure's own number
 */
public record Metric(Summary summary, Kind kind, String member, @Nullable Reading asked) {

  /** What the number is. */
  public enum Kind {
    /** The mean of an int, or the chance of a bool. */
    MEAN,
    /** The chance of one member of an enum. */
    OUTCOME,
    /** The part of all trials that reach the figure. */
    SHARE
  }

  public Metric(Summary summary, Kind kind, String member) {
    this(summary, kind, member, null);
  }

  public static Metric of(Reading asked) {
    return new Metric(asked.summary(), Kind.MEAN, "", asked);
  }

  /** Each mean and each member of an enum, and the share of each conditional figure. */
  public static List<Metric> allOf(Run run) {
    List<Metric> metrics = new ArrayList<>();
    for (Summary summary : run.summaries()) {
      metrics.addAll(valuesOf(summary));
      if (summary.isConditional()) {
        metrics.add(shareOf(summary));
      }
    }
    return metrics;
  }

  /** The figure's mean, or the chance of each member of its enum. */
  public static List<Metric> valuesOf(Summary summary) {
    if (summary.figure().report().type() instanceof Type.EnumType type) {
      return type.names().stream().map(name -> new Metric(summary, Kind.OUTCOME, name)).toList();
    }
    return List.of(new Metric(summary, Kind.MEAN, ""));
  }

  public static Metric shareOf(Summary summary) {
    return new Metric(summary, Kind.SHARE, "");
  }

  /** The figure that gives its report and key. */
  public Figure figure() {
    return asked != null ? asked.figure() : summary.figure();
  }

  public String figureName() {
    return asked != null ? asked.name() : summary.figure().name();
  }

  /** As JSON and CSV have it: {@code survivors}, {@code outcome=lost}, {@code share(turns)}. */
  public String name() {
    return switch (kind) {
      case MEAN -> figureName();
      case OUTCOME -> figureName() + "=" + member;
      case SHARE -> "share(" + figureName() + ")";
    };
  }

  public Unit unit() {
    if (asked != null) {
      return asked.estimate().unit();
    }
    return kind == Kind.MEAN && summary.isInt() ? Unit.AMOUNT : Unit.CHANCE;
  }

  /** For the chance of a bool or of an enum's member, the values that count. */
  public IntPredicate outcomes() {
    int wanted =
        summary.figure().report().type() instanceof Type.EnumType type ? type.indexOf(member) : 1;
    return value -> value == wanted;
  }

  /** The same number as an {@code expect} would ask for it. */
  public Measure measure() {
    if (asked != null) {
      return asked.measure();
    }
    Measure.Kind reading =
        switch (kind) {
          case MEAN -> Measure.Kind.MEAN;
          case OUTCOME -> Measure.Kind.CHANCE;
          case SHARE -> Measure.Kind.SHARE;
        };
    String key = summary.figure().keyValue().map(Datum::written).orElse(null);
    return new Measure(reading, summary.figure().report().name(), key, outcomes(), name());
  }

  /** Empty where no trial reaches the figure, unless this is its share. */
  public Optional<IntervalEstimate> estimate() {
    return Optional.of(reading()).filter(Reading::hasValue).map(Reading::estimate);
  }

  public Reading reading() {
    return asked != null ? asked : new Reading(summary, measure());
  }

  /** The unit in which its changes are ranked against those of other numbers. */
  public double scale() {
    return asked != null ? asked.scale() : summary.scale(unit());
  }
}
