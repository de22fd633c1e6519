package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Labels;

/**
 * The figures of measures that can share a plot, across all the runs of a sweep, by setting, key
 * and measure.
 *
 * @param factors those that vary; none where there is one figure
 */
record FigureGroup(
    Report report,
    List<Measure> measures,
    String subject,
    String statistic,
    List<Factor> factors,
    Map<List<Integer>, Cell> cells) {
  /** A measure of one figure, or its whole distribution. */
  record Cell(Reading reading) {
    Summary summary() {
      return reading.summary();
    }

    Optional<IntervalEstimate> estimate() {
      return reading.hasValue() ? Optional.of(reading.estimate()) : Optional.empty();
    }
  }

  /** Splits the measures into groups that can share a chart. */
  static List<FigureGroup> of(SweepRuns sweep, List<Measure> measures) {
    Map<List<Object>, List<Measure>> groups = new LinkedHashMap<>();
    for (Measure measure : measures) {
      Report report = report(sweep, measure);
      Object scale =
          measure.kind() == Measure.Kind.DISTRIBUTION ? report.type() : measure.isChanceOf(report);
      List<Type.Key> keys = open(measure, report, report.keys());
      groups.computeIfAbsent(List.of(scale, keys), k -> new ArrayList<>()).add(measure);
    }
    return groups.values().stream().map(group -> gather(sweep, group)).toList();
  }

  private static Report report(SweepRuns sweep, Measure measure) {
    return sweep.first().reportOf(measure);
  }

  /** Of something for each of the report's keys, those for which the measure has {@code [*]}. */
  private static <T> List<T> open(Measure measure, Report report, List<T> each) {
    List<String> wanted = KeyPatterns.parts(measure.key(), report);
    return IntStream.range(0, each.size())
        .filter(i -> wanted.get(i).equals(KeyPatterns.EVERY))
        .mapToObj(each::get)
        .toList();
  }

  private static List<Factor.Level> keyLevels(Measure measure, Figure figure) {
    return open(measure, figure.report(), figure.keyValues()).stream()
        .map(Factor.Level::of)
        .toList();
  }

  /** A factor for each key that the measures leave open, with the values that some run reaches. */
  private static List<Factor> keyFactors(SweepRuns sweep, List<Measure> measures) {
    Report report = report(sweep, measures.get(0));
    List<Factor> factors = new ArrayList<>();
    for (Type.Key key : open(measures.get(0), report, report.keys())) {
      SortedMap<Integer, Factor.Level> levels = new TreeMap<>();
      for (Run run : sweep.runs().values()) {
        for (Measure measure : measures) {
          for (Reading reading : run.readings(measure)) {
            Figure figure = reading.figure();
            Datum value = open(measure, figure.report(), figure.keyValues()).get(factors.size());
            levels.put(value.scalar(), Factor.Level.of(value));
          }
        }
      }
      String name = factors.isEmpty() ? "key" : "second_key";
      factors.add(new Factor(name, key.label(), Factor.Role.KEY, List.copyOf(levels.values())));
    }
    return factors;
  }

  private static FigureGroup gather(SweepRuns sweep, List<Measure> measures) {
    Report report = report(sweep, measures.get(0));
    List<Factor> keys = keyFactors(sweep, measures);
    List<String> subjects =
        measures.stream().map(m -> Labels.subject(m, report(sweep, m))).distinct().toList();
    List<String> statistics =
        measures.stream().map(m -> Labels.statistic(m, report(sweep, m))).distinct().toList();
    List<Factor.Level> levels = new ArrayList<>();
    for (Measure measure : measures) {
      Report own = report(sweep, measure);
      String label =
          statistics.size() == 1
              ? Labels.subject(measure, own)
              : subjects.size() == 1 && !measure.isCompound()
                  ? Labels.opening(Labels.statistic(measure, own))
                  : Labels.quantity(measure, own);
      levels.add(Factor.Level.of(measure.written(), label));
    }

    List<Factor> all = new ArrayList<>(sweep.axes());
    all.addAll(keys);
    all.add(new Factor("measure", "", Factor.Role.MEASURE, levels));
    List<Integer> varied =
        IntStream.range(0, all.size()).filter(d -> all.get(d).size() > 1).boxed().toList();
    Map<List<Integer>, Cell> cells = new LinkedHashMap<>();
    sweep
        .runs()
        .forEach(
            (place, run) -> {
              for (int m = 0; m < measures.size(); m++) {
                for (Reading reading : run.readings(measures.get(m))) {
                  List<Integer> full = new ArrayList<>(place);
                  List<Factor.Level> own = keyLevels(reading.measure(), reading.figure());
                  for (int k = 0; k < keys.size(); k++) {
                    full.add(keys.get(k).levels().indexOf(own.get(k)));
                  }
                  full.add(m);
                  cells.put(varied.stream().map(full::get).toList(), new Cell(reading));
                }
              }
            });
    String onlyKey =
        keys.stream()
            .filter(key -> key.size() == 1)
            .map(key -> ", " + key.phrase(0))
            .collect(Collectors.joining());
    return new FigureGroup(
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
      return how.isEmpty() ? "Value" : Labels.opening(how);
    }
    return how.isEmpty() ? subject : subject + " (" + how + ")";
  }

  /** The value of each measure, as a table. */
  ResultTable readings() {
    Map<List<Integer>, IntervalEstimate> read = new HashMap<>();
    cells.forEach(
        (place, cell) ->
            cell.estimate().ifPresent(e -> read.put(factors.isEmpty() ? List.of(0) : place, e)));
    if (factors.isEmpty()) {
      Factor alone =
          new Factor(
              "measure",
              "",
              Factor.Role.MEASURE,
              List.of(Factor.Level.of(measures.get(0).written(), subject)));
      return new ResultTable(
          statistic.isEmpty() ? "Value" : Labels.opening(statistic), List.of(alone), read);
    }
    return new ResultTable(quantity(statistic), factors, read);
  }

  /**
   * Several numbers from each figure, such as its percentiles, as the levels of one more factor.
   */
  ResultTable spread(
      String quantity, Factor along, BiFunction<Summary, Integer, IntervalEstimate> reading) {
    Map<List<Integer>, IntervalEstimate> read = new HashMap<>();
    cells.forEach(
        (place, cell) -> {
          for (int level = 0; level < along.size() && cell.summary().reached(); level++) {
            read.put(ResultTable.join(place, level), reading.apply(cell.summary(), level));
          }
        });
    return new ResultTable(
        quantity, Stream.concat(factors.stream(), Stream.of(along)).toList(), read);
  }

  /** The index of the factor with this role, or -1. */
  int find(Factor.Role role) {
    return factors.stream().map(Factor::role).toList().indexOf(role);
  }
}
