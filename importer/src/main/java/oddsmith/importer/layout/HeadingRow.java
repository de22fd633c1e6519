package oddsmith.importer.layout;

import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import org.jspecify.annotations.Nullable;

/**
 * The headings over a grid's columns.
 *
 * @param row -1 if there are none
 */
record HeadingRow(CellGrid grid, int row) {
  /** The nearest row above this one that has more than a title. */
  static HeadingRow above(CellGrid grid, int body) {
    return new HeadingRow(
        grid, IntStream.range(0, body).filter(row -> grid.filled(row) > 1).max().orElse(-1));
  }

  String over(int column) {
    return row < 0 ? "" : grid.cell(row, column).text();
  }

  /** What the user would name a column by. */
  String nameOf(int column) {
    return over(column).isEmpty() ? CellGrid.letter(column) : Cell.brief(over(column));
  }

  boolean isRepeated(int other, int column) {
    return row >= 0 && grid.cell(other, column).text().equals(over(column));
  }

  /** The column with this heading, or else this letter; -1 if none is wanted. */
  int named(@Nullable String wanted) {
    if (wanted == null) {
      return -1;
    }
    return find(wanted)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(
                            "`%s` has no column `%s`"
                                .formatted(grid.lineOf(0).file().name(), wanted))
                        .suggestOrList(wanted, grid.columns().map(this::nameOf).toList())));
  }

  Optional<Integer> find(String wanted) {
    return grid.columns()
        .filter(column -> row >= 0 && over(column).equalsIgnoreCase(wanted.strip()))
        .findFirst()
        .or(
            () ->
                grid.columns()
                    .filter(column -> CellGrid.letter(column).equals(wanted))
                    .findFirst());
  }

  Span line() {
    return grid.lineOf(Math.max(0, row));
  }
}
