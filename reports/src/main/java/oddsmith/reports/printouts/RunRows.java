package oddsmith.reports.printouts;

import java.util.List;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Selection;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;

/** Runs as tidy rows: one for each number. */
final class RunRows {
  private static final IntervalEstimate NO_VALUE = IntervalEstimate.solved(Unit.AMOUNT, Double.NaN);

  private final List<List<Object>> rows;

  /** The first column names the figure. */
  RunRows(String firstHeading) {
    rows = Csv.headed(firstHeading + ",statistic,outcome,value,low,high,fraction,method,trials");
  }

  List<List<Object>> rows() {
    return rows;
  }

  /** Adds how many trials a run kept, its measures and its figures. */
  void addAll(Run run) {
    Selection kept = run.answers().kept();
    if (kept != null) {
      add("", "kept", "", kept.share(), run);
    }
    for (Reading reading : run.answers().listed()) {
      add(reading.name(), "measure", "", reading.hasValue() ? reading.estimate() : NO_VALUE, run);
    }
    if (!run.answers().keptNothing()) {
      run.summaries().forEach(summary -> add(summary.figure().name(), summary, run));
    }
  }

  void add(String name, Summary summary, Run run) {
    add(name, "share", "", summary.share(), run);
    if (summary.hasMean()) {
      add(name, "mean", "", summary.mean(), run);
      add(name, "sd", "", summary.sd(), run);
    }
    if (summary.reached() && summary.isInt()) {
      for (int percent : DistributionTable.PERCENTILES) {
        add(name, "percentile_" + percent, "", summary.percentile(percent), run);
      }
    }
    for (Outcome outcome : summary.distribution()) {
      Object value = outcome.value().plain();
      add(name, "chance", value, outcome.chance(), run);
      if (summary.isInt()) {
        add(name, "at_least", value, outcome.atLeast(), run);
        add(name, "at_most", value, outcome.atMost(), run);
      }
    }
  }

  private void add(
      String name, String statistic, Object outcome, IntervalEstimate estimate, Run run) {
    rows.add(
        List.of(
            name,
            statistic,
            outcome,
            estimate.value(),
            estimate.low(),
            estimate.high(),
            estimate.fraction() == null ? "" : Numbers.fraction(estimate.fraction()),
            Labels.methodName(run),
            run.trials()));
  }
}
