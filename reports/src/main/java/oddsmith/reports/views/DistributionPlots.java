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
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Outcome;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.tables.Bins;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.Labels;

/** Charts of whole distributions. */
final class DistributionPlots {
  private static final Factor CHANCES =
      new Factor(
          "measure",
          "",
          Factor.Role.MEASURE,
          List.of(
              Factor.Level.of("chance", "Chance"), Factor.Level.of("at_least", "At least this")));

  private static final int MOST_MEMBERS = 12;
  private static final int MOST_BANDS = 3;
  private static final int MOST_BINS = 41;

  private DistributionPlots() {}

  static Plot chart(FigureGroup figures, View.Style style) {
    if (figures.reached().isEmpty()) {
      return new Plot(Plot.Kind.BARS, figures.readings());
    }
    boolean alone = figures.factors().isEmpty();
    if (!figures.report().type().equals(Type.INT)) {
      ResultTable members = members(figures);
      boolean few = members.factor(members.rank() - 1).size() <= Plot.MOST_PARTS;
      return PlotChoice.of(
          members, style == View.Style.AUTOMATIC && !alone && few ? View.Style.STACKED : style);
    }
    Bins bins = new Bins(figures.reached(), MOST_BINS);
    String label = figures.subject().isEmpty() ? sharedNoun(figures) : figures.subject();
    if (style == View.Style.STACKED || style == View.Style.BARS || style == View.Style.RANKED) {
      return PlotChoice.of(figures.spread("Chance", bins.factor(label), bins::chance), style);
    }
    if (alone && style != View.Style.BANDS) {
      ResultTable chances = figures.spread("Chance", bins.factor(label), bins::chance);
      Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
      chances
          .cells()
          .forEach(
              (bin, chance) -> {
                cells.put(ResultTable.join(bin, 0), chance);
                cells.put(
                    ResultTable.join(bin, 1), bins.orHigher(figures.reached().get(0), bin.get(0)));
              });
      return new Plot(
          Plot.Kind.HISTOGRAM, new ResultTable(label, List.of(chances.factor(0), CHANCES), cells));
    }
    boolean few = figures.factors().stream().allMatch(d -> d.size() <= Plot.MOST_LINES);
    if (style == View.Style.LINES
        || style == View.Style.LOOKUP
        || (few && style != View.Style.BANDS)) {
      ResultTable curves =
          figures.spread("Chance of at least that value", bins.thresholds(label), bins::atLeast);
      return style == View.Style.LOOKUP
          ? PlotChoice.of(curves, style)
          : PlotChoice.withSeries(Plot.Kind.LINES, curves, curves.rank() - 1, Plot.MOST_LINES);
    }
    return percentiles(figures, label, style);
  }

  /** What several reports count, if their labels all end in it: "Relics". */
  private static String sharedNoun(FigureGroup figures) {
    List<String> endings =
        figures.reached().stream()
            .map(figure -> figure.figure().report().label())
            .map(label -> label.substring(label.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT))
            .distinct()
            .toList();
    return endings.size() == 1 ? Labels.opening(endings.get(0)) : "Value";
  }

  private static Plot percentiles(FigureGroup figures, String label, View.Style style) {
    ResultTable table =
        figures.spread(
            label, Plot.PERCENTILE, (figure, p) -> figure.percentile(Plot.PERCENTILES.get(p)));
    int line = PlotChoice.numberLine(table, style == View.Style.BANDS ? 2 : Plot.MOST_LINES + 3);
    if (line < 0) {
      return new Plot(Plot.Kind.RANGES, table.rank() == 1 ? table.padded(0) : table);
    }
    int last = table.rank() - 1;
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, last).filter(d -> d != line).boxed().toList());
    boolean overlaid =
        !order.isEmpty() && table.factor(order.get(order.size() - 1)).size() <= MOST_BANDS;
    order.add(order.size() - (overlaid ? 1 : 0), line);
    order.add(last);
    return new Plot(
        Plot.Kind.BANDS, overlaid ? table.arranged(order) : table.arranged(order).padded(last));
  }

  /** The chance of each member of an enum, or of yes and no. A long enum shows those that occur. */
  private static ResultTable members(FigureGroup figures) {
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
    Factor outcomes =
        new Factor(
            "outcome",
            figures.subject(),
            Factor.Role.OUTCOME,
            values.stream().map(value -> Factor.Level.of(new Datum(type, value))).toList());
    return figures.spread(
        "Chance", outcomes, (figure, level) -> figure.chance(value -> value == values.get(level)));
  }

  /** Every value of one figure, ungrouped. */
  static ResultTable everyValue(Summary figure, String label) {
    List<Outcome> outcomes = figure.distribution();
    Map<List<Integer>, IntervalEstimate> cells = new HashMap<>();
    for (int i = 0; i < outcomes.size(); i++) {
      cells.put(List.of(i, 0), outcomes.get(i).chance());
      cells.put(List.of(i, 1), outcomes.get(i).atLeast());
    }
    Factor values =
        new Factor(
            "outcome",
            label,
            Factor.Role.OUTCOME,
            outcomes.stream().map(o -> Factor.Level.of(o.value())).toList());
    return new ResultTable(label, List.of(values, CHANCES), cells);
  }
}
