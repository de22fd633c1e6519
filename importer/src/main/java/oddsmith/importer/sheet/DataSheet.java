package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.source.TextFiles;
import org.jspecify.annotations.Nullable;

/**
 * A spreadsheet's rows under their headings. The headings that the caller knows tell which row
 * holds them, which separator is the file's, and which sheet of a workbook is meant.
 *
 * @param rows each has a cell for each heading. Titles, blank rows and repeated headings are left
 *     out
 * @param totals the first cell of each row that was left out for summing up the others
 */
public record DataSheet(List<Cell> headings, List<List<Cell>> rows, List<Cell> totals) {
  private static final int MOST_TITLE_ROWS = 50;
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?:(?:grand |sub ?-?)?totals?|sum|summe|gesamt|averages?|avg|mean|median|count)[.:]?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern NOT_OF_A_WORD = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

  /** A row that may hold the headings, and how many of them are known. */
  public record Header(CellGrid grid, int row, long known) {
    static final Comparator<Header> LIKELIER =
        Comparator.comparingLong(Header::known)
            .thenComparingLong(one -> one.grid.filled(one.row))
            .thenComparing(one -> one.grid.fault() == null);
  }

  /** Reads a CSV, TSV, Markdown or xlsx file. With no sheet named, it finds one. */
  public static DataSheet read(
      byte[] bytes, String name, @Nullable String sheet, Predicate<String> isKnown) {
    Header header = header(grids(bytes, name, sheet), name, isKnown, "`--sheet NAME`");
    List<Cell> headings = header.grid.rows().get(header.row);
    // A separator left unquoted pushes cells to the right, which harms only those that are read.
    return under(header, isKnown.test(headings.get(headings.size() - 1).text()), word -> true);
  }

  /** Each sheet of a workbook, or each way to cut a text. */
  public static List<CellGrid> grids(byte[] bytes, String name, @Nullable String sheet) {
    if (GridFile.isWorkbook(bytes, name)) {
      return Workbook.sheets(bytes, name, sheet);
    } else if (sheet != null) {
      throw new DiagnosticException(
          "`" + name + "` is not an xlsx workbook, so it has no sheet `" + sheet + "`");
    }
    return TextGrids.everyCut(new SourceFile(name, TextFiles.decode(bytes, name)));
  }

  /** Finds the row of headings. If several sheets have one, the error tells how to name a sheet. */
  public static Header header(
      List<CellGrid> grids, String name, Predicate<String> isKnown, String howToName) {
    List<Header> headers =
        grids.stream()
            .filter(grid -> !grid.rows().isEmpty())
            .map(grid -> headerOf(grid, isKnown))
            .toList();
    Header header = headers.stream().max(Header.LIKELIER).orElse(null);
    for (CellGrid grid : header == null ? grids : List.of(header.grid)) {
      if (grid.fault() != null) {
        throw new DiagnosticException(grid.fault());
      }
    }
    if (header == null) {
      throw new DiagnosticException("`" + name + "` is empty");
    }
    if (!header.grid.name().isEmpty()) {
      requireOneSheet(name, headers, howToName);
    }
    return header;
  }

  private static Header headerOf(CellGrid grid, Predicate<String> isKnown) {
    return IntStream.range(0, Math.min(MOST_TITLE_ROWS, grid.rows().size()))
        .mapToObj(
            row ->
                new Header(
                    grid,
                    row,
                    grid.rows().get(row).stream().map(Cell::text).filter(isKnown).count()))
        .max(Header.LIKELIER)
        .orElseThrow();
  }

  private static void requireOneSheet(String name, List<Header> headers, String howToName) {
    long most = headers.stream().mapToLong(Header::known).max().orElse(0);
    // One heading alone, beside a sheet with many, is a summary's or a note's.
    List<String> likely =
        headers.stream()
            .filter(one -> one.known > 0 && one.known >= Math.min(2, most))
            .map(one -> "`" + one.grid.name() + "`")
            .toList();
    if (likely.size() > 1) {
      throw new DiagnosticException(
          Diagnostic.error(
                  "`" + name + "` has such headings on the sheets " + Spelling.list(likely, "and"))
              .help("name one with " + howToName));
    }
  }

  /**
   * The rows below.
   *
   * @param strict whether a row of a text may have no more cells than the headings
   * @param maySum which of the words for a total can mean one here
   */
  public static DataSheet under(Header header, boolean strict, Predicate<String> maySum) {
    CellGrid grid = header.grid;
    List<Cell> headings = grid.rows().get(header.row);
    if (headings.size() == CellGrid.COLUMNS && !headings.get(CellGrid.COLUMNS - 1).isEmpty()) {
      throw new DiagnosticException(
          headings.get(CellGrid.COLUMNS - 1).span(),
          "this row has more headings than the limit of " + (CellGrid.COLUMNS - 1));
    }
    boolean mayBeShifted = strict && grid.name().isEmpty();
    List<List<Cell>> rows = new ArrayList<>();
    List<Cell> totals = new ArrayList<>();
    for (int row = header.row + 1; row < grid.rows().size(); row++) {
      List<Cell> all = grid.rows().get(row);
      int at = row;
      List<Cell> cells =
          IntStream.range(0, headings.size()).mapToObj(column -> grid.cell(at, column)).toList();
      Cell first = all.stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow();
      if (TOTAL.matcher(first.text()).matches()
          && maySum.test(first.text())
          && isAlone(grid, row, all.indexOf(first))) {
        totals.add(first);
      } else if (!repeats(cells, headings)) {
        if (mayBeShifted) {
          requireNoMoreCells(all, headings.size());
        }
        rows.add(cells);
      }
    }
    return new DataSheet(headings, rows, totals);
  }

  /** A word such as Mean that stands over other words in its column is a row's own. */
  private static boolean isAlone(CellGrid grid, int row, int column) {
    String word = grid.cell(row, column).text();
    return word.toLowerCase(Locale.ROOT).contains("total")
        || IntStream.range(row, grid.rows().size())
            .mapToObj(later -> grid.cell(later, column))
            .allMatch(cell -> !cell.isWords() || TOTAL.matcher(cell.text()).matches());
  }

  private static void requireNoMoreCells(List<Cell> row, int headings) {
    for (Cell cell : row.subList(Math.min(headings, row.size()), row.size())) {
      if (!cell.isEmpty()) {
        throw new DiagnosticException(
            cell.span(),
            "row " + cell.span().line() + " has more cells than there are headings",
            "give every column a heading, and put quotes round a cell that holds the separator");
      }
    }
  }

  private static boolean repeats(List<Cell> cells, List<Cell> headings) {
    return IntStream.range(0, cells.size())
        .allMatch(place -> key(cells.get(place).text()).equals(key(headings.get(place).text())));
  }

  /** What is left of a heading or a name without its case, spacing and punctuation. */
  public static String key(String text) {
    return NOT_OF_A_WORD.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** The cells under one heading. */
  public List<Cell> column(int place) {
    return rows.stream().map(row -> row.get(place)).toList();
  }
}
