package oddsmith.reports.views;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import oddsmith.engine.program.View;
import oddsmith.reports.charts.Chart;
import oddsmith.reports.tables.Dimension;
import oddsmith.reports.tables.Grid;

/** Picks the chart that suits the shape of a grid, or fits the grid to the style asked for. */
final class ChartChoice {
  private static final int FEWEST_POINTS = 5;

  /** Up to this many numbered keys are taken for players, which a line shouldn't join. */
  private static final int MOST_SEATS = 8;

  private static final int MOST_HEAT_COLUMNS = 12;
  private static final int MOST_GROUPED_BARS = 30;

  private ChartChoice() {}

  static Chart of(Grid grid, View.Style style) {
    return switch (style) {
      case BARS -> withSeries(Chart.Kind.BARS, grid, 0, Chart.MOST_BARS);
      case LINES ->
          withSeries(Chart.Kind.LINES, grid, Math.max(0, numberLine(grid, 2)), Chart.MOST_LINES);
      case RANKED -> ranked(grid);
      case STACKED -> stacked(grid);
      case LOOKUP -> lookup(grid);
      case AUTOMATIC, BANDS -> byShape(grid);
    };
  }

  private static Chart byShape(Grid grid) {
    int line = numberLine(grid, FEWEST_POINTS);
    if (line >= 0
        && grid.dimension(line).role() == Dimension.Role.KEY
        && grid.dimension(line).size() <= MOST_SEATS) {
      line = -1;
    }
    if (grid.rank() == 1) {
      return new Chart(line == 0 ? Chart.Kind.LINES : Chart.Kind.BARS, grid);
    }
    List<Integer> settings = where(grid, d -> d.role() == Dimension.Role.SETTING);
    boolean fewLines =
        line >= 0 && grid.dimension(smallestBut(grid, line)).size() <= Chart.MOST_LINES;
    boolean trend =
        fewLines
            && (grid.dimension(line).size() > MOST_HEAT_COLUMNS
                || grid.dimension(smallestBut(grid, line)).size() == 2);
    if (settings.size() >= 2 && !trend) {
      return heat(grid, settings.get(settings.size() - 2), settings.get(settings.size() - 1));
    }
    if (fewLines) {
      return withSeries(Chart.Kind.LINES, grid, line, Chart.MOST_LINES);
    }
    int last = grid.rank() - 1;
    int across = grid.dimension(last).size();
    if (across <= 3 && across * grid.dimension(last - 1).size() <= MOST_GROUPED_BARS) {
      return new Chart(Chart.Kind.BARS, grid);
    }
    return heat(grid, last - 1, last);
  }

  /** A chart with each figure written on it. */
  private static Chart lookup(Grid grid) {
    if (grid.rank() == 1) {
      return grid.dimension(0).size() <= MOST_GROUPED_BARS
          ? new Chart(Chart.Kind.BARS, grid)
          : byShape(grid);
    }
    List<Integer> settings = where(grid, d -> d.role() == Dimension.Role.SETTING);
    return settings.size() == 2
        ? heat(grid, settings.get(0), settings.get(1))
        : heat(grid, grid.rank() - 2, grid.rank() - 1);
  }

  private static Chart heat(Grid grid, int first, int second) {
    int across = grid.dimension(second).size();
    boolean turn =
        across > (grid.dimension(second).isNumeric() ? MOST_HEAT_COLUMNS : 7)
            && across > grid.dimension(first).size();
    return new Chart(
        Chart.Kind.HEAT, turn ? ending(grid, second, first) : ending(grid, first, second));
  }

  private static Chart ranked(Grid grid) {
    int rows =
        where(grid, d -> d.role() == Dimension.Role.KEY || d.role() == Dimension.Role.OUTCOME)
            .stream()
            .findFirst()
            .orElse(0);
    return withSeries(Chart.Kind.DOTS, grid.ranked(rows), rows, Chart.MOST_LINES);
  }

  private static Chart stacked(Grid grid) {

    if (grid.rank() == 1) {
      return new Chart(Chart.Kind.STACKED, grid.padded(0));
    }
    // The longest dimension gives the rows, which leaves the fewest panels.
    int parts = grid.rank() - 1;
    int rows =
        IntStream.range(0, parts)
            .boxed()
            .max(
                Comparator.<Integer, Integer>comparing(d -> grid.dimension(d).size())
                    .thenComparing(d -> d))
            .orElseThrow();
    return new Chart(Chart.Kind.STACKED, ending(grid, rows, parts));
  }

  /** The smallest other dimension gives the series, if it is small enough. The rest give panels. */
  static Chart withSeries(Chart.Kind kind, Grid grid, int main, int mostSeries) {
    if (grid.rank() == 1) {
      return new Chart(kind, grid);
    }
    int series = smallestBut(grid, main);
    if (grid.dimension(series).size() > mostSeries) {
      return new Chart(kind, grid.withLast(main).padded(grid.rank()));
    }
    return new Chart(kind, ending(grid, main, series));
  }

  /** The longest dimension of numbers with at least so many levels, or -1. */
  static int numberLine(Grid grid, int fewest) {
    return where(grid, d -> d.isNumeric() && d.size() >= fewest).stream()
        .max(Comparator.comparing(d -> grid.dimension(d).size()))
        .orElse(-1);
  }

  private static int smallestBut(Grid grid, int other) {
    return IntStream.range(0, grid.rank())
        .filter(d -> d != other)
        .boxed()
        .min(
            Comparator.<Integer, Integer>comparing(d -> grid.dimension(d).size())
                .thenComparing(d -> -d))
        .orElseThrow();
  }

  private static Grid ending(Grid grid, int nextToLast, int last) {
    List<Integer> order =
        IntStream.range(0, grid.rank()).filter(d -> d != nextToLast && d != last).boxed().toList();
    return grid.arranged(Grid.join(Grid.join(order, nextToLast), last));
  }

  private static List<Integer> where(Grid grid, Predicate<Dimension> test) {
    return IntStream.range(0, grid.rank())
        .filter(d -> test.test(grid.dimension(d)))
        .boxed()
        .toList();
  }
}
