package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import oddsmith.engine.program.View;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Outcome;
import oddsmith.experiments.results.Summary;
import oddsmith.reports.charts.Chart;
import oddsmith.reports.tables.Bins;
import oddsmith.reports.tables.Dimension;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Words;

/** Charts of whole distributions. */
final class Distributions {
  private static final Dimension PERCENTILES =
      new Dimension(
          "percentile",
          "Percentile",
          Dimension.Role.MEASURE,
          Chart.PERCENTILES.stream()
              .map(p -> Dimension.Level.of(p.toString(), p == 50 ? "Median" : p + "th"))
              .toList());

  private static final Dimension CHANCES =
      new Dimension(
          "measure",
          "",
          Dimension.Role.MEASURE,
          List.of(
              Dimension.Level.of("chance", "Chance"),
              Dimension.Level.of("at_least", "At least this")));

  private static final int MOST_MEMBERS = 12;
  private static final int MOST_BANDS = 3;
  private static final int MOST_BINS = 41;

  private Distributions() {}

  static Chart chart(Gathering figures, View.Style style) {
    if (figures.reached().isEmpty()) {
      return new Chart(Chart.Kind.BARS, figures.readings());
    }
    boolean alone = figures.dimensions().isEmpty();
    if (!figures.report().type().equals(Type.INT)) {
      Grid members = members(figures);
      boolean few = members.dimension(members.rank() - 1).size() <= Chart.MOST_PARTS;
      return ChartChoice.of(
          members, style == View.Style.AUTOMATIC && !alone && few ? View.Style.STACKED : style);
    }
    Bins bins = new Bins(figures.reached(), MOST_BINS);
    String label = figures.subject().isEmpty() ? sharedNoun(figures) : figures.subject();
    if (style == View.Style.STACKED || style == View.Style.BARS || style == View.Style.RANKED) {
      return ChartChoice.of(figures.spread("Chance", bins.dimension(label), bins::chance), style);
    }
    if (alone && style != View.Style.BANDS) {
      Grid chances = figures.spread("Chance", bins.dimension(label), bins::chance);
      Map<List<Integer>, Estimate> cells = new HashMap<>();
      chances
          .cells()
          .forEach(
              (bin, chance) -> {
                cells.put(Grid.join(bin, 0), chance);
                cells.put(Grid.join(bin, 1), bins.orHigher(figures.reached().get(0), bin.get(0)));
              });
      return new Chart(
          Chart.Kind.HISTOGRAM, new Grid(label, List.of(chances.dimension(0), CHANCES), cells));
    }
    boolean few = figures.dimensions().stream().allMatch(d -> d.size() <= Chart.MOST_LINES);
    if (style == View.Style.LINES
        || style == View.Style.LOOKUP
        || (few && style != View.Style.BANDS)) {
      Grid curves =
          figures.spread("Chance of at least that value", bins.thresholds(label), bins::atLeast);
      return style == View.Style.LOOKUP
          ? ChartChoice.of(curves, style)
          : ChartChoice.withSeries(Chart.Kind.LINES, curves, curves.rank() - 1, Chart.MOST_LINES);
    }
    return percentiles(figures, label, style);
  }

  /** What several reports count, if their labels all end in it: "Relics". */
  private static String sharedNoun(Gathering figures) {
    List<String> endings =
        figures.reached().stream()
            .map(figure -> figure.figure().report().label())
            .map(label -> label.substring(label.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT))
            .distinct()
            .toList();
    return endings.size() == 1 ? Words.opening(endings.get(0)) : "Value";
  }

  private static Chart percentiles(Gathering figures, String label, View.Style style) {
    Grid grid =
        figures.spread(
            label, PERCENTILES, (figure, p) -> figure.percentile(Chart.PERCENTILES.get(p)));
    int line = ChartChoice.numberLine(grid, style == View.Style.BANDS ? 2 : Chart.MOST_LINES + 3);
    if (line < 0) {
      return new Chart(Chart.Kind.RANGES, grid.rank() == 1 ? grid.padded(0) : grid);
    }
    int last = grid.rank() - 1;
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, last).filter(d -> d != line).boxed().toList());
    boolean overlaid =
        !order.isEmpty() && grid.dimension(order.get(order.size() - 1)).size() <= MOST_BANDS;
    order.add(order.size() - (overlaid ? 1 : 0), line);
    order.add(last);
    return new Chart(
        Chart.Kind.BANDS, overlaid ? grid.arranged(order) : grid.arranged(order).padded(last));
  }

  /** The chance of each member of an enum, or of yes and no. A long enum shows those that occur. */
  private static Grid members(Gathering figures) {
    Type type = figures.report().type();
    int count = type instanceof Type.EnumType members ? members.members().size() : 2;
    Set<Integer> occurring = new TreeSet<>();
    figures
        .reached()
        .forEach(
            figure -> IntStream.range(0, figure.size()).map(figure::value).forEach(occurring::add));
    List<Integer> values =
        type.equals(Type.BOOL)
            ? List.of(1, 0)
            : count > MOST_MEMBERS
                ? List.copyOf(occurring)
                : IntStream.range(0, count).boxed().toList();
    Dimension outcomes =
        new Dimension(
            "outcome",
            figures.subject(),
            Dimension.Role.OUTCOME,
            values.stream().map(value -> Dimension.Level.of(new Datum(type, value))).toList());
    return figures.spread(
        "Chance", outcomes, (figure, level) -> figure.chance(value -> value == values.get(level)));
  }

  /** Every value of one figure, ungrouped. */
  static Grid everyValue(Summary figure, String label) {
    List<Outcome> outcomes = figure.distribution();
    Map<List<Integer>, Estimate> cells = new HashMap<>();
    for (int i = 0; i < outcomes.size(); i++) {
      cells.put(List.of(i, 0), outcomes.get(i).chance());
      cells.put(List.of(i, 1), outcomes.get(i).atLeast());
    }
    Dimension values =
        new Dimension(
            "outcome",
            label,
            Dimension.Role.OUTCOME,
            outcomes.stream().map(o -> Dimension.Level.of(o.value())).toList());
    return new Grid(label, List.of(values, CHANCES), cells);
  }
}
