package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.rolls.RowWeight;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/**
 * Cuts grids into tables: those side by side, those under headings of their own, and those that
 * show only by their rolls starting again. A cut is made only between parts that are each a chart,
 * so titles, notes and a chart that goes on elsewhere stay together.
 */
record TableSplitter(ImportRequest request) {
  private static final int MOST_TITLES = 3;

  List<SheetTable> split(List<CellGrid> grids) {
    List<CellGrid> parts =
        rejoined(
            grids.stream()
                .filter(grid -> grid.height() > 0)
                .flatMap(grid -> beside(grid).stream())
                .flatMap(grid -> stacked(grid).stream())
                .toList());
    // A page has other tables too, such as a box of credits.
    boolean choose = grids.size() > 1 && parts.stream().anyMatch(TableSplitter::isChart);
    return parts.stream()
        .filter(
            part ->
                !choose
                    || isChart(part)
                    || (ListLayout.isOneColumn(part)
                        && part.rowsFrom(0).anyMatch(row -> ListLayout.isBulleted(part, row)))
                    || (part.fit() > 2 && RollLayout.leadsWithRolls(new ColumnDetector(part))))
        .flatMap(grid -> beside(grid).stream())
        .flatMap(grid -> restarted(grid).stream())
        .toList();
  }

  /** Whether it has rows under a heading of rolls or weights, or all the rolls of some dice. */
  static boolean isChart(CellGrid grid) {
    List<Integer> wide = grid.rowsFrom(0).filter(row -> grid.filled(row) > 1).toList();
    if (wide.size() < 2) {
      return false;
    }
    int first = grid.firstFilled(wide.get(wide.size() - 1));
    return RollSpans.areComplete(grid.rollsFrom(0, first))
        || grid.columns().anyMatch(column -> isHeaded(grid, column, wide))
        || grid.columns()
            .anyMatch(
                column ->
                    grid.hasRanges(column) && RollSpans.areComplete(grid.rollsFrom(0, column)));
  }

  private static boolean isHeaded(CellGrid grid, int column, List<Integer> wide) {
    for (int i = 1; i < wide.size(); i++) {
      String above = grid.cell(wide.get(i - 1), column).text();
      String text = grid.cell(wide.get(i), column).text();
      Optional<RowWeight> weight = RowWeight.of(text);
      if ((grid.hasRoll(wide.get(i), column) && Heading.ROLL.matches(above))
          || (weight.isPresent()
              && (Heading.WEIGHT.matches(above) || (text.endsWith("%") && above.endsWith("%"))))) {
        return true;
      }
    }
    return false;
  }

  /** Cuts after a blank column, and before a column of rolls that follows a column of labels. */
  private List<CellGrid> beside(CellGrid grid) {
    List<Integer> edges = new ArrayList<>(List.of(0));
    for (int column = 2; column < grid.width() - 1; column++) {
      if (startsATable(grid, column)
          && startsAfresh(slice(grid, edges.get(edges.size() - 1), column))) {
        edges.add(column);
      }
    }
    edges.add(grid.width());
    if (edges.size() == 2 || Layout.of(grid, request) instanceof TwoRollLayout) {
      return List.of(grid);
    }
    List<CellGrid> slices =
        IntStream.range(1, edges.size())
            .mapToObj(i -> slice(grid, edges.get(i - 1), edges.get(i)))
            .toList();
    boolean goesOn =
        slices.stream().noneMatch(this::isWeighted)
            && RollSpans.areDisjoint(
                slices.stream().flatMap(slice -> rollsOf(slice).stream()).toList());
    return goesOn || !slices.stream().allMatch(this::startsAfresh) ? List.of(grid) : slices;
  }

  private static boolean startsATable(CellGrid grid, int column) {
    boolean afterABlank = grid.rowsFrom(0).allMatch(row -> grid.cell(row, column - 1).isEmpty());
    return afterABlank
        || (grid.rollsIn(column) > 1
            && grid.rollsIn(column - 1) == 0
            && grid.rowsFrom(0)
                .takeWhile(row -> !grid.hasRoll(row, column))
                .filter(row -> !grid.hasRoll(row, grid.firstFilled(row)))
                .map(row -> grid.cell(row, column).text())
                .anyMatch(text -> DiceMention.isDice(text) || text.equalsIgnoreCase("roll")));
  }

  private boolean startsAfresh(CellGrid slice) {
    return isChart(slice)
        && (isWeighted(slice) || RollSpans.canStartAChart(RollSpans.hull(rollsOf(slice)).low()));
  }

  /** A title that stands alone at the top is every slice's. */
  private static CellGrid slice(CellGrid grid, int from, int to) {
    long titles = grid.rowsFrom(0).takeWhile(row -> grid.filled(row) == 1).count();
    return grid.with(
        grid.rowsFrom(0)
            .map(
                row ->
                    row < titles
                        ? List.of(grid.cell(row, grid.firstFilled(row)))
                        : IntStream.range(from, to)
                            .mapToObj(column -> grid.cell(row, column))
                            .toList())
            .toList());
  }

  /** Cuts above each row of headings and its titles; and in a file of lists, above each title. */
  private static List<CellGrid> stacked(CellGrid grid) {
    boolean lists = ListLayout.isOneColumn(grid);
    List<Integer> edges = new ArrayList<>(List.of(0));
    for (int row = 1; row < grid.height(); row++) {
      if (lists ? startsAList(grid, row) : startsAnother(grid, row)) {
        int start = row;
        while (!lists
            && start > 1
            && row - start < MOST_TITLES
            && grid.filled(start - 1) == 1
            && (start == row || !ListLayout.isTitle(grid, start))) {
          start--;
        }
        edges.add(start);
      }
    }
    edges.add(grid.height());
    List<List<List<Cell>>> parts = new ArrayList<>();
    List<List<Cell>> waiting = new ArrayList<>();
    for (int i = 1; i < edges.size(); i++) {
      List<List<Cell>> rows = grid.rows().subList(edges.get(i - 1), edges.get(i));
      CellGrid part = grid.with(rows);
      waiting.addAll(rows);
      if (lists ? isList(part) : isChart(part)) {
        parts.add(waiting);
        waiting = new ArrayList<>();
      } else if (!parts.isEmpty() && (part.fit() > 0 || i == edges.size() - 1)) {
        parts.get(parts.size() - 1).addAll(waiting);
        waiting = new ArrayList<>();
      }
    }
    return parts.size() < 2 ? List.of(grid) : parts.stream().map(grid::with).toList();
  }

  private static boolean startsAList(CellGrid grid, int row) {
    return ListLayout.isTitle(grid, row)
        || (row + 1 < grid.height()
            && ListLayout.isBulleted(grid, row + 1)
            && !ListLayout.isBulleted(grid, row)
            && ListLayout.isBulleted(grid, row - 1)
            && !grid.lineOf(row).text().startsWith(" "));
  }

  private static boolean isList(CellGrid part) {
    return part.rowsFrom(0)
            .filter(row -> ListLayout.isBulleted(part, row) || !part.textOf(row).endsWith("."))
            .count()
        > 2;
  }

  /** A row of headings; or after a title, the first row of a list of chances. */
  private static boolean startsAnother(CellGrid grid, int row) {
    if (grid.filled(row) < 2) {
      return false;
    }
    List<Cell> cells = grid.rows().get(row);
    Cell first = cells.get(grid.firstFilled(row));
    boolean setApart = grid.filled(row - 1) == 1 || grid.followsABlank(row);
    long numbers =
        cells.stream()
            .filter(
                cell -> RollRangeParser.areIn(cell.text()) || RowWeight.of(cell.text()).isPresent())
            .count();
    if (numbers == 0) {
      return setApart
          || cells.stream()
              .anyMatch(
                  cell -> DiceMention.isDice(cell.text()) || Heading.WEIGHT.matches(cell.text()));
    }
    return (numbers > 1 && setApart && Heading.ROLL.matches(first.text()))
        || (grid.filled(row - 1) == 1 && grid.fit() == 0 && first.text().endsWith("%"));
  }

  /** Joins each part to the one before, if it only goes on with it. */
  private List<CellGrid> rejoined(List<CellGrid> parts) {
    if (parts.size() > ChartFinder.MOST_TABLES) {
      throw ChartFinder.tooMany(request);
    }
    List<CellGrid> tables = new ArrayList<>();
    for (CellGrid part : parts) {
      int last = tables.size() - 1;
      if (last >= 0 && goesOn(tables.get(last), part)) {
        tables.set(
            last,
            part.with(
                Stream.concat(tables.get(last).rows().stream(), part.rows().stream()).toList()));
      } else {
        tables.add(part);
      }
    }
    return tables;
  }

  private boolean goesOn(CellGrid before, CellGrid part) {
    boolean sameHeadings = headingsOf(before).equalsIgnoreCase(headingsOf(part));
    if (isWeighted(before) || isWeighted(part) || before.fit() == 0 || part.fit() == 0) {
      return sameHeadings
          && part.filled(0) > 1
          && part.lineOf(0).line() == before.lineOf(before.height() - 1).line() + 1;
    }
    List<Range> both = Stream.concat(rollsOf(before).stream(), rollsOf(part).stream()).toList();
    boolean otherDice =
        !sameHeadings
            && !DiceMention.in(headingsOf(part)).isEmpty()
            && !diceOf(before).equals(diceOf(part));
    return RollSpans.areDisjoint(both) && !otherDice && (sameHeadings || RollSpans.areWhole(both));
  }

  private static List<String> diceOf(CellGrid grid) {
    return DiceMention.in(headingsOf(grid)).stream().map(DiceMention::dice).toList();
  }

  private static String headingsOf(CellGrid grid) {
    return grid.rowsFrom(0)
        .filter(row -> grid.filled(row) > 1)
        .findFirst()
        .map(grid::textOf)
        .orElse("");
  }

  private boolean isWeighted(CellGrid grid) {
    return Layout.of(grid, request) instanceof WeightedLayout;
  }

  private static List<Range> rollsOf(CellGrid grid) {
    if (grid.fit() == 0) {
      return List.of();
    }
    ColumnDetector columns = new ColumnDetector(grid);
    return grid.rollsFrom(columns.heading() + 1, columns.rolls());
  }

  private List<SheetTable> restarted(CellGrid grid) {
    return grid.fit() > 0 && Layout.of(grid, request) instanceof RollLayout
        ? RollRuns.split(grid)
        : List.of(new SheetTable(grid));
  }
}
