package oddsmith.importer.sheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import oddsmith.engine.Limits;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * Makes a grid for a file that isn't laid out in lines. Errors see it as a text with a line for
 * each row. A merged cell stands in each place that it covers.
 */
final class GridBuilder {
  private static final int LAST_ROW = 1 << 20;
  private static final String BETWEEN_CELLS = " | ";

  /** Rows count from 1, and columns from 0. */
  record Place(int row, int column) {}

  /** A {@link Cell} that has no place yet. */
  record Content(String text, String shown, @Nullable BigDecimal number, boolean unsaved) {
    static Content of(String raw) {
      String text = Cell.tidied(raw);
      return new Content(text, text, null, false);
    }

    static Content unsaved(String formula) {
      String text = Cell.tidied("=" + formula);
      return new Content(text, text, null, true);
    }
  }

  private record Merge(Place first, Place last) {}

  private static final Content NOTHING = Content.of("");

  private final String file;
  private final NavigableMap<Integer, List<Content>> contents = new TreeMap<>();
  private final List<Merge> merges = new ArrayList<>();
  private long letters;

  GridBuilder(String file) {
    this.file = file;
  }

  void put(Place place, Content content) {
    if (content.text().isEmpty() || place.column() >= CellGrid.COLUMNS) {
      return;
    }
    List<Content> row = contents.computeIfAbsent(place.row(), unused -> new ArrayList<>());
    while (row.size() <= place.column()) {
      row.add(NOTHING);
    }
    row.set(place.column(), content);
    spend(content.shown().length());
    if (contents.size() > Limits.CHART_FILE_ROWS || place.row() < 1 || place.row() > LAST_ROW) {
      throw CellGrid.tooLong(file);
    }
  }

  /** One long text can be shared by any number of cells. */
  private void spend(int more) {
    letters += more;
    if (letters > Limits.FILE_BYTES) {
      throw new DiagnosticException(
          "`%s` holds more text than the limit of %s letters"
              .formatted(file, Spelling.number(Limits.FILE_BYTES)));
    }
  }

  void merge(Place first, Place last) {
    merges.add(new Merge(first, last));
  }

  CellGrid build(String name) {
    StringBuilder text = new StringBuilder();
    for (int row = 1; !contents.isEmpty() && row <= contents.lastKey(); row++) {
      List<String> shown =
          contents.getOrDefault(row, List.of()).stream().map(Content::shown).toList();
      text.append(String.join(BETWEEN_CELLS, shown)).append('\n');
    }
    SourceFile lines = new SourceFile(file, text.toString());
    NavigableMap<Integer, List<Cell>> rows = new TreeMap<>();
    BitSet used = new BitSet();
    contents.forEach(
        (number, row) -> {
          List<Cell> cells = new ArrayList<>();
          int start = lines.line(number).start();
          for (Content one : row) {
            Span span = new Span(lines, start, start + one.shown().length());
            used.set(cells.size(), used.get(cells.size()) || !one.text().isEmpty());
            cells.add(new Cell(one.text(), span, one.shown(), one.number(), one.unsaved()));
            start = span.end() + BETWEEN_CELLS.length();
          }
          rows.put(number, cells);
        });
    merges.forEach(merge -> fill(merge, rows, used));
    return new CellGrid(List.copyOf(rows.values()), name, null);
  }

  /** A title across the table stays one cell, and so does a cell that is merged only for room. */
  private void fill(Merge merge, NavigableMap<Integer, List<Cell>> rows, BitSet used) {
    int left = merge.first().column();
    List<Cell> top = rows.getOrDefault(merge.first().row(), List.of());
    if (left >= top.size() || top.get(left).isEmpty() || merge.last().row() < merge.first().row()) {
      return;
    }
    Cell cell = top.get(left);
    boolean across = left > 0 && !top.get(left - 1).isEmpty();
    int right = across ? Math.min(merge.last().column(), CellGrid.COLUMNS - 1) : left;
    for (List<Cell> row :
        rows.subMap(merge.first().row(), true, merge.last().row(), true).values()) {
      for (int column = left; column <= right; column++) {
        spend(cell.text().length());
        if (used.get(column)) {
          Span end = row.get(row.size() - 1).span();
          while (row.size() <= column) {
            row.add(new Cell("", end));
          }
          row.set(column, cell);
        }
      }
    }
  }
}
