package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.wording.NumberText;

/** Several runs as the rows of a table, with a column for each number that any of them has. */
final class MetricColumns {
  private final List<Run> runs;
  private final List<String> measures;
  private final List<Metric> figures;

  MetricColumns(List<Run> runs) {
    this.runs = runs;
    measures =
        runs.stream()
            .flatMap(run -> run.answers().listed().stream())
            .map(Reading::name)
            .distinct()
            .toList();
    Map<String, Metric> byName = new LinkedHashMap<>();
    runs.forEach(
        run -> Metric.allOf(run).forEach(metric -> byName.putIfAbsent(metric.name(), metric)));
    figures = new ArrayList<>(byName.values());
    figures.sort(Comparator.comparing(metric -> metric.summary().figure()));
  }

  /** Leaves out the figures' numbers that this picks. */
  MetricColumns without(Predicate<Metric> unwanted) {
    figures.removeIf(unwanted);
    return this;
  }

  /** Leaves out the share of trials that reach a figure, where that is the same in every run. */
  MetricColumns withoutSteadyShares() {
    return without(
        metric ->
            metric.kind() == Metric.Kind.SHARE
                && runs.stream()
                        .map(
                            run -> run.summary(metric.figureName()).map(one -> one.share().value()))
                        .distinct()
                        .count()
                    == 1);
  }

  /** The measures as they were written, and then the figures, named in this way. */
  List<String> headings(Function<Metric, String> naming) {
    return Stream.concat(measures.stream(), figures.stream().map(naming)).toList();
  }

  List<Optional<IntervalEstimate>> estimates(Run run) {
    Map<String, IntervalEstimate> read = new HashMap<>();
    run.answers().listed().stream()
        .filter(Reading::hasValue)
        .forEach(one -> read.put(one.name(), one.estimate()));
    List<Optional<IntervalEstimate>> estimates = new ArrayList<>();
    measures.forEach(name -> estimates.add(Optional.ofNullable(read.get(name))));
    Map<String, Summary> byName = new HashMap<>();
    run.summaries().forEach(summary -> byName.put(summary.figure().name(), summary));
    for (Metric column : figures) {
      Summary own = byName.get(column.figureName());
      Summary summary = own != null ? own : run.unreached(column.summary().figure());
      estimates.add(new Metric(summary, column.kind(), column.member()).estimate());
    }
    return estimates;
  }

  List<String> cells(Run run) {
    return estimates(run).stream().map(one -> one.map(NumberText::compact).orElse("-")).toList();
  }
}
