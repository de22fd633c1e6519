package oddsmith.importer.data;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.sheet.DataTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellValues;
import oddsmith.importer.sheet.DataSheet;
import org.jspecify.annotations.Nullable;

/** One column of a list, read as whichever type the rules ask for. */
final class SheetColumn implements DataTable.Column {
  private static final Pattern BETWEEN_ITEMS = Pattern.compile(" ?[,;] ?");
  private static final List<Integer> USUAL_TIMES = List.of(2, 4, 10, 100, 1000);

  private final String heading;
  private final int place;
  private final List<Cell> cells;

  /** The last reader used, since a column is read row after row as one type. */
  private volatile @Nullable CellValues reader;

  SheetColumn(String heading, int place, List<Cell> cells) {
    this.heading = heading;
    this.place = place;
    this.cells = cells;
  }

  @Override
  public String heading() {
    return heading;
  }

  /** Counted from 0. */
  int place() {
    return place;
  }

  List<Cell> cells() {
    return cells;
  }

  @Override
  public String text(int row) {
    Cell cell = cells.get(row);
    if (cell.isError()) {
      throw new DiagnosticException(readerOf(Type.INT).failure(cell));
    }
    return cell.saysNothing() ? "" : cell.label();
  }

  @Override
  public Span span(int row) {
    return cells.get(row).span();
  }

  @Override
  public OptionalInt read(int row, Type type, int times) {
    return read(cells.get(row), type, times);
  }

  private OptionalInt read(Cell cell, Type type, int times) {
    CellValues values = readerOf(type);
    OptionalInt value;
    try {
      value = values.read(cell, times);
    } catch (DiagnosticException failure) {
      throw type.equals(Type.INT) ? explained(failure, cell) : failure;
    }
    if (value.isEmpty() && (cell.text().equals("?") || cell.text().equalsIgnoreCase("unknown"))) {
      throw new DiagnosticException(values.fault(cell, "is still to be filled in"));
    }
    return value;
  }

  /** Says how the rules can keep dice or a fraction. */
  private DiagnosticException explained(DiagnosticException failure, Cell cell) {
    Diagnostic error = failure.diagnostics().get(0);
    String column = "column \"" + heading + "\"";
    if (CellText.dice(cell.text()).isPresent()) {
      return new DiagnosticException(
          readerOf(Type.INT)
              .fault(cell, "is dice, where a fixed number is needed")
              .help(
                  "give the column a table of its own, which rolls at each call: `table NAME(unit: Unit) -> int from FILE "
                      + column
                      + "`"));
    }
    OptionalInt times = wholeTimes();
    return times.isEmpty()
        ? failure
        : new DiagnosticException(
            error.help(
                "to keep the fraction, read the column by itself with `%s times %s`, so that 1 counts as %s"
                    .formatted(column, times.getAsInt(), times.getAsInt())));
  }

  /** The least round number that makes every cell whole. */
  OptionalInt wholeTimes() {
    return USUAL_TIMES.stream()
        .mapToInt(times -> times)
        .filter(times -> isAll(Type.INT, times))
        .findFirst();
  }

  boolean isAll(Type type, int times) {
    try {
      cells.forEach(cell -> readerOf(type).read(cell, times));
      return true;
    } catch (DiagnosticException notSo) {
      return false;
    }
  }

  @Override
  public List<Integer> readList(int row, Type item, int times) {
    List<Integer> items = new ArrayList<>();
    for (String part : BETWEEN_ITEMS.split(text(row), -1)) {
      read(new Cell(part, span(row)), item, times).ifPresent(items::add);
    }
    return items;
  }

  @Override
  public Diagnostic fault(int row, String what) {
    return readerOf(Type.INT).fault(cells.get(row), what);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two large enums costs more than a cell does.
  private CellValues readerOf(Type type) {
    CellValues last = reader;
    if (last == null || last.type() != type) {
      last = new CellValues(heading, type, cells);
      reader = last;
    }
    return last;
  }

  long fingerprint() {
    long hash = SplitMix64.hash(DataSheet.key(heading));
    for (Cell cell : cells) {
      BigDecimal unrounded = readerOf(Type.INT).unrounded(cell);
      String text = unrounded == null ? cell.text() : unrounded.toPlainString();
      hash =
          SplitMix64.fold(hash, SplitMix64.hash(cell.saysNothing() ? "" : text.replace(',', '.')));
    }
    return hash;
  }
}
