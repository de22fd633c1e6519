package oddsmith.importer.sheet;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollRangeParser;
import org.jspecify.annotations.Nullable;

/** The rows of a file, a sheet or a table that aren't blank, cut into cells. */
public final class CellGrid {
  /** Whatever lies further right than this is no part of a chart. */
  static final int COLUMNS = 100;

  private final List<List<Cell>> rows;
  private final String name;
  private final @Nullable Diagnostic fault;
  private final int width;
  private final char separator;

  /** For each column that has been asked about, the rows with a roll there. */
  private final Map<Integer, BitSet> rolled = new HashMap<>();

  private final Map<Integer, List<List<Range>>> ranges = new HashMap<>();

  CellGrid(List<List<Cell>> rows, String name, @Nullable Diagnostic fault) {
    this(rows, name, fault, '\0');
  }

  CellGrid(List<List<Cell>> rows, String name, @Nullable Diagnostic fault, char separator) {
    this.separator = separator;
    this.rows = rows.stream().filter(row -> !row.stream().allMatch(Cell::isEmpty)).toList();
    this.name = name;
    this.fault = fault;
    this.width = this.rows.stream().mapToInt(List::size).max().orElse(0);
  }

  CellGrid(List<List<Cell>> rows) {
    this(rows, "", null);
  }

  /** Other rows of the same sheet. */
  public CellGrid with(List<List<Cell>> others) {
    return new CellGrid(others, name, fault);
  }

  public List<List<Cell>> rows() {
    return rows;
  }

  /** The name of its sheet; empty unless it is from a workbook. */
  public String name() {
    return name;
  }

  /** What stands between its cells, if it is from a CSV or TSV file. */
  public char separator() {
    return separator;
  }

  /** What is wrong with it, to be told only if it is the one to read. */
  @Nullable Diagnostic fault() {
    return fault;
  }

  public int height() {
    return rows.size();
  }

  public int width() {
    return width;
  }

  public Stream<Integer> columns() {
    return IntStream.range(0, width).boxed();
  }

  /** The numbers of the rows from this one on. */
  public Stream<Integer> rowsFrom(int first) {
    return IntStream.range(first, rows.size()).boxed();
  }

  /** A short row ends in empty cells. */
  public Cell cell(int row, int column) {
    List<Cell> cells = rows.get(row);
    return column < cells.size()
        ? cells.get(column)
        : new Cell("", cells.get(cells.size() - 1).span());
  }

  public long filled(int row) {
    return rows.get(row).stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The first column with anything in this row. */
  public int firstFilled(int row) {
    return (int) rows.get(row).stream().takeWhile(Cell::isEmpty).count();
  }

  public String textOf(int row) {
    return rows.get(row).stream()
        .filter(cell -> !cell.isEmpty())
        .map(Cell::text)
        .collect(Collectors.joining(" "));
  }

  /** The line of the file that a row starts on. */
  public Span lineOf(int row) {
    return cell(row, 0).line();
  }

  /** Whether a blank line stands above a row. */
  public boolean followsABlank(int row) {
    return row > 0 && lineOf(row).line() > lineOf(row - 1).line() + 1;
  }

  /** A column's letter, as a spreadsheet shows it. */
  public static String letter(int column) {
    return (column < 26 ? "" : letter(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  /** Whether a cell is one with the cell above it. */
  public boolean isMergedUp(int row, int column) {
    return row > 0
        && column >= 0
        && !cell(row, column).isEmpty()
        && cell(row, column).equals(cell(row - 1, column));
  }

  /** Whether a row has a roll in this column, and room for something beside it. */
  public boolean hasRoll(int row, int column) {
    return rolled(column).get(row);
  }

  private BitSet rolled(int column) {
    return rolled.computeIfAbsent(
        column,
        unused -> {
          BitSet found = new BitSet();
          rowsFrom(0).filter(row -> isRoll(row, column)).forEach(found::set);
          return found;
        });
  }

  /** After other cells, {@code +1} is likelier a result. */
  private boolean isRoll(int row, int column) {
    String text = cell(row, column).text();
    return rows.get(row).size() > 1
        && !isMergedUp(row, column)
        && RollRangeParser.areIn(text)
        && (!text.startsWith("+") || column == firstFilled(row));
  }

  public int rollsIn(int column) {
    return rolled(column).cardinality();
  }

  /** The ranges of each cell of a column that has rolls; none for a date. */
  public List<List<Range>> rangesIn(int column) {
    return ranges.computeIfAbsent(
        column,
        unused ->
            rolled(column).stream()
                .mapToObj(row -> RollRangeParser.parse(cell(row, column).text()))
                .toList());
  }

  /** All the rolls of a column from a row on, with each date in its likeliest sense. */
  public List<Range> rollsFrom(int first, int column) {
    return rolled(column).stream()
        .filter(row -> row >= first)
        .boxed()
        .flatMap(row -> RollRangeParser.likeliest(cell(row, column).text()).stream())
        .toList();
  }

  public boolean hasRanges(int column) {
    return rangesIn(column).stream().anyMatch(own -> !own.isEmpty() && own.get(0).size() > 1);
  }

  /** The most rolls that any one column has. */
  public int fit() {
    return columns().mapToInt(this::rollsIn).max().orElse(0);
  }

  static DiagnosticException tooLong(String name) {
    return new DiagnosticException(
        "`"
            + name
            + "` has more rows than the limit of "
            + Spelling.number(Limits.CHART_FILE_ROWS));
  }
}
