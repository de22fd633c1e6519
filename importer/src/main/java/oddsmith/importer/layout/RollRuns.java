package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/**
 * Cuts a column of rolls where they start again: for the next table, or for a chart within a row,
 * after which the first goes on.
 */
final class RollRuns {
  private static final int MOST_TITLES = 3;
  private static final int LONGEST_NESTING = 500;
  private static final int MOST_STEPS = 20_000;

  /** A row of the grid that has rolls, and how far it is indented. */
  private record Rolled(int row, Range rolls, int indent) {}

  private final CellGrid grid;
  private final ColumnDetector columns;
  private final List<Rolled> rows;

  /** The places in {@link #rows} where the rolls start again, and the end. */
  private final TreeSet<Integer> starts = new TreeSet<>();

  private int steps;

  private RollRuns(CellGrid grid) {
    this.grid = grid;
    columns = new ColumnDetector(grid);
    rows =
        columns.body().stream()
            .filter(row -> grid.hasRoll(row, columns.rolls()))
            .map(row -> new Rolled(row, rollsAt(row), indentOf(row)))
            .toList();
    for (int i = 2; i < rows.size() - 1; i++) {
      if (startsAgain(i) && !starts.contains(i - 1)) {
        starts.add(i);
      }
    }
    starts.add(rows.size());
  }

  static List<SheetTable> split(CellGrid grid) {
    RollRuns runs = new RollRuns(grid);
    boolean rolled =
        RollLayout.leadsWithRolls(runs.columns)
            || Heading.ROLL.matches(runs.columns.headingOf(runs.columns.rolls()));
    boolean one =
        runs.starts.size() == 1
            || !rolled
            || runs.columns.blocks().size() > 1
            || runs.columns.tops() >= 0
            || RollSpans.areWhole(runs.rolls(0, runs.rows.size()));
    return one ? List.of(new SheetTable(grid)) : runs.tables();
  }

  private Range rollsAt(int row) {
    return RollSpans.hull(RollRangeParser.likeliest(grid.cell(row, columns.rolls()).text()));
  }

  private int indentOf(int row) {
    String line = grid.lineOf(row).text();
    return line.substring(0, line.length() - line.stripLeading().length())
        .replace("\t", "    ")
        .length();
  }

  private boolean startsAgain(int i) {
    int low = rows.get(i).rolls().low();
    Range before = rows.get(i - 1).rolls();
    // A d10 ends at 0, and a d66 starts above a d6.
    boolean back =
        low < before.low()
            || (low == 1 && before.equals(Range.of(0)) && rows.get(i - 2).rolls().high() == 9);
    boolean digits = low > 10 && before.high() < 10 && isSetApart(i);
    boolean titled =
        isSetApart(i)
            && low < before.low()
            && DiceMention.in(grid.textOf(rows.get(i).row() - 1)).stream()
                .anyMatch(DiceMention::naming);
    return ((RollSpans.canStartAChart(low) && (back || digits)) || titled)
        && (followsOn(i, i + 1) || titled);
  }

  private boolean followsOn(int last, int next) {
    return RollSpans.followsOn(rows.get(last).rolls().high(), rows.get(next).rolls().low());
  }

  /** By a title, more space than the rows have between them, or the name in another column. */
  private boolean isSetApart(int i) {
    int row = rows.get(i).row();
    return row > rows.get(i - 1).row() + 1
        || (grid.followsABlank(row) && !grid.followsABlank(rows.get(i - 1).row()))
        || !markOf(i, Math.min(i + 2, rows.size())).isEmpty();
  }

  /** What a column before the rolls says of all these rows, as of a region's. */
  private String markOf(int from, int to) {
    for (int column = 0; column < columns.rolls(); column++) {
      int own = column;
      String mark = grid.cell(rows.get(from).row(), column).text();
      if (!mark.isEmpty()
          && column != columns.labels()
          && rows.subList(from, to).stream()
              .map(one -> grid.cell(one.row(), own).text())
              .allMatch(text -> text.isEmpty() || text.equals(mark))) {
        return mark.matches("\\d+") ? (columns.headingOf(column) + " " + mark).strip() : mark;
      }
    }
    return "";
  }

  private List<Range> rolls(int from, int to) {
    return rows.subList(from, to).stream().map(Rolled::rolls).toList();
  }

  private int endOf(int start) {
    return Objects.requireNonNull(starts.higher(start));
  }

  /** Gives each row the place of the first row of its table. */
  private List<SheetTable> tables() {
    int[] owners = new int[rows.size()];
    Map<Integer, Integer> outers = new HashMap<>();
    for (int start = 0; start < rows.size(); ) {
      int end = endOf(start);
      List<Integer> nested = end == rows.size() ? List.of() : nesting(start, end);
      Arrays.fill(owners, start, end, start);
      for (int i = 0; i < nested.size(); i++) {
        owners[start + i] = nested.get(i);
        outers.put(nested.get(i), start);
      }
      outers.remove(start);
      start = nested.isEmpty() ? end : start + nested.size();
    }
    Map<Integer, SheetTable> tables = new LinkedHashMap<>();
    rowsOf(owners, outers.keySet())
        .forEach(
            (start, cells) -> {
              SheetTable outer = outers.containsKey(start) ? tables.get(outers.get(start)) : null;
              String title =
                  outer == null
                      ? markOf(start, endOf(start))
                      : grid.cell(rows.get(start - 1).row(), columns.labels()).text();
              tables.put(start, new SheetTable(grid.with(cells), title, outer));
            });
    return List.copyOf(tables.values());
  }

  /** A line with no roll goes with the row above it, unless it is a title of the table below. */
  private Map<Integer, List<List<Cell>>> rowsOf(int[] owners, Set<Integer> inner) {
    Map<Integer, List<List<Cell>>> tables = new TreeMap<>();
    int from = 0;
    for (int i = 0; i < rows.size(); i++) {
      int to =
          i + 1 == rows.size()
              ? grid.height()
              : owners[i + 1] == i + 1 ? titlesFrom(i + 1) : rows.get(i + 1).row();
      List<List<Cell>> table = tables.computeIfAbsent(owners[i], unused -> new ArrayList<>());
      int row = rows.get(i).row();
      table.addAll(grid.rows().subList(from, row));
      boolean ownHeadings = IntStream.range(from, row).anyMatch(above -> grid.filled(above) > 1);
      if (i > 0 && owners[i] == i && columns.heading() >= 0 && !ownHeadings && !inner.contains(i)) {
        table.add(grid.rows().get(columns.heading()));
      }
      table.addAll(grid.rows().subList(row, to));
      from = to;
    }
    return tables;
  }

  /**
   * Goes up from a table's first row, but not past a blank line or into the last row's own text.
   */
  private int titlesFrom(int i) {
    int row = rows.get(i).row();
    int after = rows.get(i - 1).row() + 1;
    boolean spaced = grid.followsABlank(rows.get(i + 1).row());
    int top = Math.max(after, row - 1);
    while (top > after && row - top < MOST_TITLES) {
      int above = top - 1;
      boolean parted = !spaced && grid.followsABlank(top) && !ListLayout.isTitle(grid, above);
      boolean endsTheLast =
          above == after && !grid.followsABlank(above) && grid.textOf(above).endsWith(".");
      if (parted || endsTheLast) {
        break;
      }
      top = above;
    }
    return top;
  }

  /** The owners of the rows from here, if this table has charts within it; otherwise none. */
  private List<Integer> nesting(int start, int end) {
    boolean indented = rows.get(end).indent() > rows.get(end - 1).indent() + 1;
    boolean whole =
        RollSpans.areWhole(rolls(start, end)) && RollSpans.areWhole(rolls(end, endOf(end)));
    if (isSetApart(end) && whole && !indented) {
      return List.of();
    }
    List<List<Integer>> readings = new ArrayList<>();
    walk(start, start, new ArrayList<>(List.of(start)), readings);
    boolean stacked =
        !indented
            && whole
            && RollSpans.areComplete(rolls(start, end))
            && starts
                .subSet(end, readings.isEmpty() ? end + 1 : start + readings.get(0).size())
                .stream()
                .allMatch(next -> RollSpans.areComplete(rolls(next, endOf(next))));
    if (readings.size() == 1 && !stacked && steps <= MOST_STEPS) {
      return readings.get(0);
    } else if (readings.isEmpty() && (stacked || isSetApart(end) || (indented && whole))) {
      return List.of();
    }
    throw new DiagnosticException(
        grid.lineOf(rows.get(end).row()),
        "the rolls start again here: it looks like a chart within a row, but where that ends isn't clear",
        "indent the rows of the inner chart; or, if this is another chart, put its title above it");
  }

  /**
   * Tries each way to go on, by backtracking, until it has found two. Each chart must have all the
   * rolls of common dice, and the outer one must go on after an inner.
   *
   * @param last the outer chart's last row so far
   * @param owners those of the rows that have been placed
   */
  private void walk(int start, int last, List<Integer> owners, List<List<Integer>> readings) {
    int next = start + owners.size();
    if (readings.size() > 1 || ++steps > MOST_STEPS || owners.size() > LONGEST_NESTING) {
      return;
    }
    if (last == next - 1
        && starts.contains(next)
        && next > endOf(start)
        && isComplete(start, owners)) {
      readings.add(List.copyOf(owners));
    }
    if (next == rows.size()) {
      return;
    }
    if (followsOn(last, next) && rows.get(next).indent() <= rows.get(start).indent() + 1) {
      owners.add(start);
      walk(start, next, owners, readings);
      owners.remove(owners.size() - 1);
    }
    for (int end = next + 1;
        starts.contains(next) && end < rows.size() && followsOn(end - 1, end);
        end++) {
      if (rows.get(end).indent() < rows.get(next).indent() - 1) {
        break;
      } else if (RollSpans.areComplete(rolls(next, end + 1))) {
        owners.addAll(Collections.nCopies(end + 1 - next, next));
        walk(start, last, owners, readings);
        owners.subList(next - start, owners.size()).clear();
      }
    }
  }

  private boolean isComplete(int start, List<Integer> owners) {
    return RollSpans.areComplete(
        IntStream.range(0, owners.size())
            .filter(i -> owners.get(i) == start)
            .mapToObj(i -> rows.get(start + i).rolls())
            .toList());
  }
}
