package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.Summary;
import oddsmith.reports.tables.Dimension;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Words;

/**
 * The figures that some like measures cover across a survey, laid out by setting, key and measure.
 *
 * @param dimensions those that vary; none where there is one figure
 */
record Gathering(
    Report report,
    List<Measure> measures,
    String subject,
    String statistic,
    List<Dimension> dimensions,
    Map<List<Integer>, Cell> cells) {
  /** A figure, and what is read off it. */
  record Cell(Summary summary, Measure measure) {}

  /** Parts the measures into groups that can share a chart. */
  static List<Gathering> of(Survey survey, List<Measure> measures) {
    Map<List<Object>, List<Measure>> groups = new LinkedHashMap<>();
    for (Measure measure : measures) {
      Report report = report(survey, measure);
      Object scale =
          measure.kind() == Measure.Kind.DISTRIBUTION
              ? report.type()
              : Wording.isChance(measure, report);
      Object keys =
          hasKeys(measure, report)
              ? List.of(Objects.requireNonNull(report.keyType()), report.keyLabel())
              : "";
      groups.computeIfAbsent(List.of(scale, keys), k -> new ArrayList<>()).add(measure);
    }
    return groups.values().stream().map(group -> gather(survey, group)).toList();
  }

  private static Report report(Survey survey, Measure measure) {
    return survey.first().report(measure.report()).orElseThrow();
  }

  private static boolean hasKeys(Measure measure, Report report) {
    return report.keyType() != null && measure.key() == null;
  }

  private static Gathering gather(Survey survey, List<Measure> measures) {
    Report report = report(survey, measures.get(0));
    boolean keyed = hasKeys(measures.get(0), report);
    SortedMap<Integer, Dimension.Level> keys = new TreeMap<>();
    for (Run run : survey.runs().values()) {
      for (Measure measure : keyed ? measures : List.<Measure>of()) {
        run.summaries(measure)
            .forEach(
                s ->
                    keys.put(
                        s.figure().key(), Dimension.Level.of(s.figure().keyValue().orElseThrow())));
      }
    }
    List<Integer> keyOrder = List.copyOf(keys.keySet());

    List<String> subjects =
        measures.stream().map(m -> Wording.subject(m, report(survey, m))).distinct().toList();
    List<String> statistics =
        measures.stream().map(m -> Wording.statistic(m, report(survey, m))).distinct().toList();
    List<Dimension.Level> levels = new ArrayList<>();
    for (Measure measure : measures) {
      Report own = report(survey, measure);
      String label =
          statistics.size() == 1
              ? Wording.subject(measure, own)
              : subjects.size() == 1
                  ? Words.opening(Wording.statistic(measure, own))
                  : Wording.quantity(measure, own);
      levels.add(Dimension.Level.of(measure.written(), label));
    }

    List<Dimension> all = new ArrayList<>(survey.axes());
    all.add(
        new Dimension("key", report.keyLabel(), Dimension.Role.KEY, List.copyOf(keys.values())));
    all.add(new Dimension("measure", "", Dimension.Role.MEASURE, levels));
    List<Integer> varied =
        IntStream.range(0, all.size()).filter(d -> all.get(d).size() > 1).boxed().toList();
    Map<List<Integer>, Cell> cells = new LinkedHashMap<>();
    survey
        .runs()
        .forEach(
            (place, run) -> {
              for (int m = 0; m < measures.size(); m++) {
                Measure here = measures.get(m).under(run.settings());
                for (Summary summary : run.summaries(here)) {
                  int key = keyed ? Collections.binarySearch(keyOrder, summary.figure().key()) : 0;
                  List<Integer> full = Grid.join(Grid.join(place, key), m);
                  cells.put(varied.stream().map(full::get).toList(), new Cell(summary, here));
                }
              }
            });
    String onlyKey = keys.size() == 1 ? ", " + all.get(all.size() - 2).phrase(0) : "";
    return new Gathering(
        report,
        measures,
        subjects.size() == 1 ? subjects.get(0) + onlyKey : onlyKey.replaceFirst(", ", ""),
        statistics.size() == 1 ? statistics.get(0) : "",
        varied.stream().map(all::get).toList(),
        cells);
  }

  boolean isDistribution() {
    return measures.get(0).kind() == Measure.Kind.DISTRIBUTION;
  }

  /** The figures that some trial reaches. */
  List<Summary> reached() {
    return cells.values().stream().map(Cell::summary).filter(Summary::reached).toList();
  }

  /** What the figures are, under this way of measuring: "Relics (average)". */
  String quantity(String how) {
    if (subject.isEmpty()) {
      return how.isEmpty() ? "Value" : Words.opening(how);
    }
    return how.isEmpty() ? subject : subject + " (" + how + ")";
  }

  /** What the measures read. */
  Grid readings() {
    Map<List<Integer>, Estimate> read = new HashMap<>();
    cells.forEach(
        (place, cell) ->
            cell.summary()
                .measure(cell.measure())
                .ifPresent(e -> read.put(dimensions.isEmpty() ? List.of(0) : place, e)));
    if (dimensions.isEmpty()) {
      Dimension alone =
          new Dimension(
              "measure",
              "",
              Dimension.Role.MEASURE,
              List.of(Dimension.Level.of(measures.get(0).written(), subject)));
      return new Grid(Words.opening(statistic), List.of(alone), read);
    }
    return new Grid(quantity(statistic), dimensions, read);
  }

  /** Several numbers off each figure, along one more dimension. */
  Grid spread(String quantity, Dimension along, BiFunction<Summary, Integer, Estimate> reading) {
    Map<List<Integer>, Estimate> read = new HashMap<>();
    cells.forEach(
        (place, cell) -> {
          for (int level = 0; level < along.size() && cell.summary().reached(); level++) {
            read.put(Grid.join(place, level), reading.apply(cell.summary(), level));
          }
        });
    return new Grid(quantity, Stream.concat(dimensions.stream(), Stream.of(along)).toList(), read);
  }

  /** The place of the dimension with this role, or -1. */
  int find(Dimension.Role role) {
    return dimensions.stream().map(Dimension::role).toList().indexOf(role);
  }
}
