package oddsmith.experiments.regression;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.ConfidenceSequence;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;

/** The numbers of a run that a baseline guards, each with its part of the allowance for error. */
final class GuardedMetrics {
  private GuardedMetrics() {}

  /** The figure's share, then its mean or the chance of each outcome. */
  static List<Metric> metricsOf(Summary summary) {
    List<Metric> metrics = new ArrayList<>(List.of(Metric.shareOf(summary)));
    metrics.addAll(Metric.valuesOf(summary));
    return metrics;
  }

  /** Bounds that hold together with those of every other number of the run, at every look. */
  static Optional<IntervalEstimate> bounds(Run run, Metric metric, double alphaOfRun) {
    Summary summary = metric.summary();
    int siblings =
        summary.figure().report().type() instanceof Type.EnumType type ? type.members().size() : 1;
    double part =
        ConfidenceSequence.partForKey(summary.figure()) / run.reports().size() / (siblings + 1);
    return ConfidenceSequence.of(summary, metric.measure(), alphaOfRun * part);
  }

  /** What kind of report it is, such as {@code int} or {@code keyed enum}. */
  static String kindOf(Report report) {
    String type = report.type() instanceof Type.EnumType ? "enum" : report.type().written();
    return List.of("", "keyed ", "keyed twice ").get(report.keys().size()) + type;
  }
}
