package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * A chart as a file has it, before it is checked against any dice.
 *
 * @param notes what had to be worked out on the way
 */
public record ChartFile(List<Entry> entries, Context context, List<String> notes) {
  private static final int LONGEST_QUOTE = 60;
  private static final String ZIP = "504b0304";

  /**
   * One row.
   *
   * @param ranges its rolls; an open end is the least or greatest int
   * @param value the cell of the column asked for, or else the label again
   */
  public record Entry(List<Range> ranges, Span span, Cell label, Cell value) {}

  /**
   * The text around the rows, which may name their dice.
   *
   * @param heading what heads the column of rolls; may be empty
   * @param titles the lines above that, nearest first, and the sheet's name
   * @param others the other headings, and the lines among and below the rows
   */
  public record Context(String heading, List<String> titles, List<String> others) {}

  /** Reads a file's bytes. With no sheet or column named, it finds them. */
  public static ChartFile read(
      byte[] bytes, String name, @Nullable String sheet, @Nullable String column) {
    CellGrid grid = gridOf(bytes, name, sheet);
    if (grid.fault() != null) {
      throw new DiagnosticException(grid.fault());
    }
    if (grid.fit() == 0) {
      throw grid.rows().stream()
          .flatMap(List::stream)
          .flatMap(cell -> cell.failure().stream())
          .findFirst()
          .map(DiagnosticException::new)
          .orElse(noChart(name));
    }
    ColumnDetector columns = new ColumnDetector(grid, column);
    ColumnDoubts.refuseAny(grid, columns, column != null);
    Diagnostics problems = new Diagnostics();
    RowCollector rows = new RowCollector(grid, columns, problems);
    List<RowCollector.Line> lines = rows.lines();
    List<String> notes = new ArrayList<>();
    if (column == null) {
      columns.choice().ifPresent(notes::add);
    }
    List<List<Range>> ranges =
        RollColumn.read(lines.stream().map(RowCollector.Line::rolls).toList(), notes, problems);
    rows.skipped().ifPresent(notes::add);
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      RowCollector.Line line = lines.get(i);
      faultIn(line, columns.values() == columns.labels() ? null : column).ifPresent(problems::add);
      entries.add(new Entry(ranges.get(i), line.rolls().span(), line.label(), line.value()));
    }
    problems.throwIfAnyErrors();
    if (entries.isEmpty()) {
      throw noChart(name);
    }
    return new ChartFile(entries, rows.context(), notes);
  }

  private static Optional<Diagnostic> faultIn(RowCollector.Line line, @Nullable String column) {
    if (Math.max(line.label().text().length(), line.value().text().length()) > Limits.LETTERS) {
      return Optional.of(
          Diagnostic.error(
              line.label().span(),
              "this row has a cell of more letters than the limit of "
                  + Spelling.number(Limits.LETTERS)));
    } else if (line.value().isEmpty()) {
      return Optional.of(
          Diagnostic.error(
                  line.rolls().span(),
                  "this row has "
                      + (column == null ? "no label" : "nothing in the column `" + column + "`"))
              .help("fill it in; a CSV file keeps a merged cell only in its first row"));
    }
    return line.value().failure().or(line.label()::failure);
  }

  private static DiagnosticException noChart(String name) {
    return new DiagnosticException(
        Diagnostic.error("`" + name + "` holds no chart: no row has a roll and a label")
            .help("give each row both, as in `11-12 Wizard's Tower`, or in two columns"));
  }

  private static CellGrid gridOf(byte[] bytes, String name, @Nullable String sheet) {
    return isWorkbook(bytes, name, sheet)
        ? Workbook.read(bytes, name, sheet)
        : TextGrids.of(new SourceFile(name, TextFiles.decode(bytes, name)));
  }

  /** A file's first bytes tell its kind, whatever it is called. */
  static boolean isWorkbook(byte[] bytes, String name, @Nullable String sheet) {
    String start = startOf(bytes);
    if (start.equals(ZIP)) {
      return true;
    }
    if (start.equals("d0cf11e0")) {
      throw new DiagnosticException(
          Diagnostic.error("`" + name + "` is an old xls workbook, or has a password")
              .help("save it as xlsx or CSV, without a password"));
    }
    if (sheet != null) {
      throw new DiagnosticException(
          "`" + name + "` is not an xlsx workbook, so it has no sheet `" + sheet + "`");
    }
    return false;
  }

  private static String startOf(byte[] bytes) {
    return HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
  }

  /** How much has to be gone through to read the file. */
  static int unpackedSize(byte[] bytes, String name) {
    return startOf(bytes).equals(ZIP)
        ? WorkbookArchive.of(bytes, name).unpackedSize()
        : bytes.length;
  }

  /** A text, cut short to fit in a message. */
  public static String brief(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }
}
