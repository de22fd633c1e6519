package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.NumberText;
import org.apache.commons.math3.distribution.NormalDistribution;

/** What a chart shows, in a sentence or two. */
public final class Captions {
  private static final double ROUNDING = 1e-9;
  private static final int MOST_AVERAGES = 4;

  private Captions() {}

  /** The highest and lowest figures, with a warning where sampling alone could part them. */
  static String extremes(ResultTable table) {
    if (table.cells().size() < 2) {
      return table.cells().entrySet().stream()
          .map(
              only -> table.phrase(only.getKey()) + ": " + NumberText.marked(only.getValue()) + ".")
          .findFirst()
          .orElse("");
    }
    Comparator<Map.Entry<List<Integer>, IntervalEstimate>> byValue =
        Comparator.comparingDouble(cell -> cell.getValue().value());
    Map.Entry<List<Integer>, IntervalEstimate> high =
        Collections.max(table.cells().entrySet(), byValue);
    Map.Entry<List<Integer>, IntervalEstimate> low =
        Collections.min(table.cells().entrySet(), byValue);
    if (high.getValue().value() == low.getValue().value()) {
      IntervalEstimate loosest =
          Collections.max(
              table.cells().values(), Comparator.comparingDouble(IntervalEstimate::error));
      return (table.isExact() ? "Every figure is " : "In these trials, every figure is ")
          + NumberText.marked(loosest)
          + ".";
    }
    String range =
        trend(table)
            .orElse(
                "The highest is "
                    + cell(table, high)
                    + ". The lowest is "
                    + cell(table, low)
                    + ".");
    return differ(high.getValue(), low.getValue(), table.cells().size())
        ? range
        : range + " Their intervals are too wide to tell them apart.";
  }

  /**
   * The extremes of the first measure that varies, since the highest of two measures is no news.
   */
  static String ofOneMeasure(ResultTable table) {
    int last = table.rank() - 1;
    for (int measure = 0; measure < table.factor(last).size(); measure++) {
      ResultTable one = table.keeping(last, List.of(measure));
      if (one.cells().values().stream().mapToDouble(IntervalEstimate::value).distinct().count()
          > 1) {
        String name = "“" + one.factor(last).label(0) + "”";
        String reading = extremes(one.arranged(IntStream.range(0, last).boxed().toList()));
        return reading.startsWith("It ")
            ? name + reading.substring(2)
            : "Of " + name + ", t" + reading.substring(1);
      }
    }
    return "";
  }

  /** The averages of a few distributions of whole numbers. */
  static String averages(FigureGroup figures) {
    ResultTable places = new ResultTable("", figures.factors(), Map.of());
    List<String> means = new ArrayList<>();
    figures
        .cells()
        .forEach(
            (place, cell) -> {
              if (cell.summary().isInt() && cell.summary().reached()) {
                means.add(NumberText.told(cell.summary().mean()) + " for " + places.prose(place));
              }
            });
    return means.size() < 2 || means.size() > MOST_AVERAGES
        ? ""
        : "The average is " + Spelling.list(means, "and") + ".";
  }

  /** Where the figures follow one number, and only ever go one way. */
  private static Optional<String> trend(ResultTable table) {
    Factor along = table.factor(0);
    if (table.rank() > 1
        || !along.isNumeric()
        || !Set.of(Factor.Role.SETTING, Factor.Role.KEY).contains(along.role())
        || along.size() < 3
        || table.cells().size() < along.size()) {
      return Optional.empty();
    }
    List<Integer> order =
        IntStream.range(0, along.size())
            .boxed()
            .sorted(Comparator.comparingDouble(along::position))
            .toList();
    List<IntervalEstimate> cells =
        order.stream().map(level -> table.at(level).orElseThrow()).toList();
    int last = cells.size() - 1;
    double way = Math.signum(cells.get(last).value() - cells.get(0).value());
    boolean steady =
        IntStream.range(0, last)
            .allMatch(i -> way * (cells.get(i + 1).value() - cells.get(i).value()) >= 0);
    if (way == 0
        || !steady
        || !differ(cells.get(way > 0 ? last : 0), cells.get(way > 0 ? 0 : last), cells.size())) {
      return Optional.empty();
    }
    return Optional.of(
        (way > 0 ? "It rises from " : "It falls from ")
            + NumberText.told(cells.get(0))
            + " to "
            + NumberText.told(cells.get(last))
            + " as “"
            + along.label()
            + "” goes from "
            + along.label(order.get(0))
            + " to "
            + along.label(order.get(last))
            + ".");
  }

  private static String cell(ResultTable table, Map.Entry<List<Integer>, IntervalEstimate> cell) {
    long ties =
        table.cells().values().stream()
            .filter(other -> other.value() == cell.getValue().value())
            .count();
    return NumberText.told(cell.getValue())
        + (ties == 1 ? ", for " : ", in " + ties + " cases, such as ")
        + table.prose(cell.getKey());
  }

  /** The ends of many figures are far apart by luck alone, so their intervals are widened first. */
  public static boolean differ(IntervalEstimate high, IntervalEstimate low, int figures) {
    double widening = widening(figures);
    double gap =
        high.value()
            - widening * (high.value() - high.low())
            - low.value()
            - widening * (low.high() - low.value());
    return gap > ROUNDING * Math.abs(high.value());
  }

  /** The widest gap among these that the same widened intervals leave room for. */
  public static double mostApart(List<IntervalEstimate> all, int figures) {
    double widening = widening(figures);
    return all.stream()
            .mapToDouble(one -> one.value() + widening * (one.high() - one.value()))
            .max()
            .orElseThrow()
        - all.stream()
            .mapToDouble(one -> one.value() - widening * (one.value() - one.low()))
            .min()
            .orElseThrow();
  }

  /** Bonferroni's correction, as a factor on a 95% interval. */
  private static double widening(int figures) {
    NormalDistribution bell = new NormalDistribution(null, 0, 1);
    return bell.inverseCumulativeProbability(1 - 0.025 / figures)
        / bell.inverseCumulativeProbability(0.975);
  }

  /** The middle and the spread of one whole number. */
  static String spread(Summary figure) {
    if (figure.size() == 1) {
      return (figure.mean().exact() ? "It is always " : "It was always ") + figure.value(0) + ".";
    }
    int low = (int) figure.percentile(5).value();
    int high = (int) figure.percentile(95).value();
    IntervalEstimate within = figure.chance(value -> value >= low && value <= high);
    String average = NumberText.told(figure.mean());
    if (low == figure.value(0) && high == figure.value(figure.size() - 1)) {
      return "The average is "
          + average
          + (within.exact() ? ". It is always from " : ". It was always from ")
          + low
          + " to "
          + high
          + ".";
    }
    String chance = NumberText.told(within);
    return "The average is "
        + average
        + ". The chance that it is "
        + (low == high ? "exactly " + low : "from " + low + " to " + high)
        + " is "
        + chance
        + ".";
  }

  /** A warning where the figures aren't over all trials; otherwise empty. */
  static String condition(FigureGroup figures) {
    List<Summary> partial =
        figures.cells().values().stream()
            .flatMap(cell -> cell.reading().rarest().stream())
            .filter(Summary::reached)
            .toList();
    if (partial.isEmpty()) {
      return "";
    }
    boolean compound = figures.measures().stream().anyMatch(Measure::isCompound);
    String which = compound ? "that it applies to" : "that report it";
    return figures.cells().size() == 1
        ? "This counts only the trials "
            + which
            + ", which are "
            + NumberText.marked(partial.get(0).share())
            + " of all."
        : "Each figure counts only the "
            + (partial.get(0).share().exact()
                ? "times that it comes up."
                : "trials " + which + ".");
  }
}
