package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.View;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.views.SweepRuns;

/**
 * The figures of one grid in words, by all that varies: settings, keys, and measures or results.
 */
final class GridFigures {
  /** The results of a number are grouped until they take no more lines than this. */
  private static final int MOST_RESULTS = 20;

  /** One thing that varies, and the words for each of its values. */
  record Side(String heading, SortedMap<Integer, String> levels) {}

  /**
   * One figure.
   *
   * @param inWords whether it is a label, whose size means nothing
   */
  record Cell(String text, IntervalEstimate figure, boolean inWords) {}

  final List<Side> sides = new ArrayList<>();

  /** By their level on each side. A figure that never comes up has none. */
  final Map<List<Integer>, Cell> cells = new LinkedHashMap<>();

  private final Glossary glossary;
  private final SweepRuns sweep;
  private final String scenario;
  private boolean conditional;

  /** Takes one distribution, or else measures with the same keys, and the words for each. */
  GridFigures(Glossary glossary, View view, SweepRuns sweep, Map<Measure, String> measures) {
    this.glossary = glossary;
    this.sweep = sweep;
    scenario = view.scenario();
    sweep.axes().forEach(axis -> sides.add(side(axis, view)));
    Measure first = measures.keySet().iterator().next();
    Report report = sweep.first().reportOf(first);
    openKeys(first, report)
        .forEach(k -> sides.add(new Side(report.keys().get(k).label(), new TreeMap<>())));
    if (first.kind() == Measure.Kind.DISTRIBUTION && !isCertain(first)) {
      results(first, report, measures.values().iterator().next());
    } else {
      Side side = new Side("", new TreeMap<>());
      sides.add(side);
      measures.forEach(
          (measure, words) -> {
            read(measure, side.levels().size());
            side.levels().put(side.levels().size(), words);
          });
    }
  }

  /** Whether some figure counts only the times that it comes up. */
  boolean isConditional() {
    return conditional;
  }

  static List<Integer> openKeys(Measure measure, Report report) {
    List<String> wanted = KeyPatterns.parts(measure.key(), report);
    return IntStream.range(0, report.keys().size())
        .filter(k -> wanted.get(k).equals(KeyPatterns.EVERY))
        .boxed()
        .toList();
  }

  private Side side(Factor factor, View view) {
    SettingWords words = new SettingWords(glossary, scenario);
    Optional<View.Axis> axis =
        view.axes().stream().filter(one -> one.setting().name().equals(factor.name())).findFirst();
    Optional<Report> split = sweep.first().report(factor.name());
    SortedMap<Integer, String> levels = new TreeMap<>();
    for (int i = 0; i < factor.size(); i++) {
      String written = factor.levels().get(i).name();
      levels.put(
          i,
          axis.isPresent()
              ? words.value(axis.get().setting(), axis.get().values().get(i))
              : split
                  .flatMap(report -> Datum.parse(report.type(), written))
                  .flatMap(value -> glossary.words(scenario, factor.name(), value))
                  .orElse(factor.label(i)));
    }
    return new Side(
        axis.map(one -> words.heading(one.setting()))
            .or(() -> glossary.heading(scenario, factor.name()))
            .orElse(factor.label()),
        levels);
  }

  private List<Summary> reached(Measure measure) {
    return sweep.runs().values().stream()
        .flatMap(run -> run.readings(measure).stream())
        .map(Reading::summary)
        .filter(Summary::reached)
        .toList();
  }

  /** Whether each case has just one result, which can then stand in its cell. */
  private boolean isCertain(Measure measure) {
    return reached(measure).stream().allMatch(GridFigures::isCertain);
  }

  private static boolean isCertain(Summary summary) {
    return summary.size() == 1 && summary.chance(value -> true).fraction() != null;
  }

  private void read(Measure measure, int level) {
    sweep
        .runs()
        .forEach(
            (place, run) -> {
              for (Reading reading : run.readings(measure)) {
                List<Integer> at = place(place, reading);
                at.add(level);
                cell(reading, run).ifPresent(cell -> cells.put(at, cell));
              }
            });
  }

  private Optional<Cell> cell(Reading reading, Run run) {
    Summary summary = reading.summary();
    Measure measure = reading.measure();
    if (summary.reached() && isCertain(summary) && !reading.isArithmetic()) {
      Datum only = summary.figure().outcome(summary.value(0));
      Optional<String> label = glossary.words(run.scenario(), measure.report(), only);
      boolean ofValue =
          measure.kind() == Measure.Kind.MEDIAN
              || (measure.kind() == Measure.Kind.MEAN && summary.isInt());
      if (measure.kind() == Measure.Kind.DISTRIBUTION || (ofValue && label.isPresent())) {
        return Optional.of(new Cell(label.orElse(only.label()), summary.share(), true));
      }
    }
    return measure.kind() == Measure.Kind.DISTRIBUTION || !reading.hasValue()
        ? Optional.empty()
        : Optional.of(new Cell(TableOdds.of(reading.estimate()), reading.estimate(), false));
  }

  /** The run's place, and then the reading's keys, which become levels of their sides. */
  private List<Integer> place(List<Integer> ofRun, Reading reading) {
    conditional |= reading.rarest().filter(GridFigures::isPartial).isPresent();
    List<Integer> at = new ArrayList<>(ofRun);
    for (int k : openKeys(reading.measure(), reading.figure().report())) {
      Datum key = reading.figure().keyValues().get(k);
      sides.get(at.size()).levels().put(key.scalar(), key.label());
      at.add(key.scalar());
    }
    return at;
  }

  /** A tail that was cut off leaves a share just short of 1 too. */
  private static boolean isPartial(Summary summary) {
    IntervalEstimate share = summary.share();
    return summary.reached() && (share.fraction() != null || share.value() < 1 - 1e-6);
  }

  private void results(Measure measure, Report report, String heading) {
    SortedSet<Integer> values = new TreeSet<>();
    for (Summary summary : reached(measure)) {
      IntStream.range(0, summary.size()).forEach(place -> values.add(summary.value(place)));
    }
    List<Range> groups =
        report.type().equals(Type.INT) && values.size() > MOST_RESULTS
            ? grouped(measure, values)
            : values.stream().map(Range::of).toList();
    Side side = new Side(heading, new TreeMap<>());
    groups.forEach(group -> side.levels().put(side.levels().size(), words(report, group)));
    boolean alone = sides.isEmpty() && report.type().equals(Type.INT);
    sides.add(side);
    sides.add(
        new Side(
            "", new TreeMap<>(alone ? Map.of(0, "Odds", 1, "This or more") : Map.of(0, "Odds"))));
    sweep
        .runs()
        .forEach(
            (place, run) -> {
              for (Reading reading : run.readings(measure)) {
                List<Integer> at = place(place, reading);
                Summary summary = reading.summary();
                for (int level = 0; level < groups.size() && summary.reached(); level++) {
                  Range group = groups.get(level);
                  put(at, level, 0, summary.chance(group::contains));
                  if (alone) {
                    put(at, level, 1, summary.chance(value -> value >= group.low()));
                  }
                }
              }
            });
  }

  private void put(List<Integer> place, int level, int column, IntervalEstimate chance) {
    List<Integer> at = new ArrayList<>(place);
    at.addAll(List.of(level, column));
    cells.put(at, new Cell(TableOdds.of(chance), chance, false));
  }

  /** Round steps across the values that usually come up, and one open group at each far end. */
  private List<Range> grouped(Measure measure, SortedSet<Integer> values) {
    List<Summary> all = reached(measure);
    long low = (long) all.stream().mapToDouble(one -> one.percentile(1).value()).min().orElse(0);
    long high = (long) all.stream().mapToDouble(one -> one.percentile(99).value()).max().orElse(0);
    long step = 1;
    for (int i = 0; (high - low) / step + 4 > MOST_RESULTS; i++) {
      step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    List<Range> groups = new ArrayList<>();
    long from = Math.floorDiv(low, step) * step;
    if (values.first() < from) {
      groups.add(new Range(Integer.MIN_VALUE, (int) from - 1));
    }
    for (; from <= high; from += step) {
      groups.add(
          new Range(
              (int) Math.max(from, values.first()),
              (int) Math.min(from + step - 1, values.last())));
    }
    if (from <= values.last()) {
      groups.add(new Range((int) from, Integer.MAX_VALUE));
    }
    return groups;
  }

  private String words(Report report, Range group) {
    if (group.size() == 1) {
      Datum value = new Datum(report.type(), group.low());
      return glossary.words(scenario, report.name(), value).orElse(value.label());
    } else if (group.low() == Integer.MIN_VALUE) {
      return group.high() + " or less";
    }
    return group.low() + (group.high() == Integer.MAX_VALUE ? " or more" : " to " + group.high());
  }
}
