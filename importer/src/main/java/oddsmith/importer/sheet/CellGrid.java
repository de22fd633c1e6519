package oddsmith.importer.sheet;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file that aren't blank, cut into cells.
 *
 * @param name the name of the sheet; empty for a text file
 * @param fault what is wrong with the sheet, to be told only if it is the one to read
 */
record CellGrid(List<List<Cell>> rows, String name, @Nullable Diagnostic fault) {
  /** Whatever lies further right than this is no part of a chart. */
  static final int COLUMNS = 100;

  CellGrid {
    rows = rows.stream().filter(row -> !row.stream().allMatch(Cell::isEmpty)).toList();
  }

  CellGrid(List<List<Cell>> rows) {
    this(rows, "", null);
  }

  long filled(int row) {
    return rows.get(row).stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** A column's letter, as a spreadsheet shows it. */
  static String letter(int column) {
    return (column < 26 ? "" : letter(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  int width() {
    return rows.stream().mapToInt(List::size).max().orElse(0);
  }

  /** A short row ends in empty cells. */
  Cell cell(int row, int column) {
    List<Cell> cells = rows.get(row);
    return column < cells.size()
        ? cells.get(column)
        : new Cell("", cells.get(cells.size() - 1).span());
  }

  /** Whether a cell is one with the cell above it. */
  boolean isMergedUp(int row, int column) {
    return row > 0
        && column >= 0
        && !cell(row, column).isEmpty()
        && cell(row, column).span().equals(cell(row - 1, column).span());
  }

  /** Whether a row has a roll in this column, and room for something beside it. */
  boolean hasRoll(int row, int column) {
    return rows.get(row).size() > 1
        && !isMergedUp(row, column)
        && RollRangeParser.areIn(cell(row, column).text());
  }

  int rollsIn(int column) {
    return (int) IntStream.range(0, rows.size()).filter(row -> hasRoll(row, column)).count();
  }

  /** The ranges of each cell of a column that has rolls; none for a date. */
  List<List<Range>> rangesIn(int column) {
    return IntStream.range(0, rows.size())
        .filter(row -> hasRoll(row, column))
        .mapToObj(row -> RollRangeParser.parse(cell(row, column).text()))
        .toList();
  }

  boolean hasRanges(int column) {
    return rangesIn(column).stream()
        .anyMatch(ranges -> !ranges.isEmpty() && ranges.get(0).size() > 1);
  }

  /** The most rolls that any one column has. */
  int fit() {
    return IntStream.range(0, width()).map(this::rollsIn).max().orElse(0);
  }

  static DiagnosticException tooLong(String name) {
    return new DiagnosticException(
        "`"
            + name
            + "` has more rows than the limit of "
            + Spelling.number(Limits.CHART_FILE_ROWS));
  }
}
