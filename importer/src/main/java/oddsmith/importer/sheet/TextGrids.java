package oddsmith.importer.sheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.importer.rolls.RollRangeParser;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Cuts a text file into cells. */
record TextGrids(SourceFile file) {
  private static final Pattern RULE = Pattern.compile("[\\s|:+=-]*+");
  private static final Pattern BAR = Pattern.compile("(?<!\\\\)\\|");
  private static final Pattern LINE_BREAK = Pattern.compile("<br ?/?>", Pattern.CASE_INSENSITIVE);

  static CellGrid of(SourceFile file) {
    requireFewRows(file);
    TextGrids text = new TextGrids(file);
    Separator separator = Separator.of(file);
    CellGrid grid =
        switch (separator) {
          case GAP -> PastedLines.of(file);
          case BAR -> text.markdown();
          case TAB, SEMICOLON, COMMA -> text.separated(separator.mark, TextGrids::startsWithARoll);
        };
    if (grid.fault() != null) {
      throw new DiagnosticException(grid.fault());
    }
    return grid;
  }

  /**
   * A file of data, cut at each separator that might be its own. A stray quote is the fault of the
   * one cut that it spoils.
   */
  static List<CellGrid> everyCut(SourceFile file) {
    requireFewRows(file);
    TextGrids text = new TextGrids(file);
    List<CellGrid> cuts = new ArrayList<>();
    for (Separator separator : List.of(Separator.COMMA, Separator.SEMICOLON, Separator.TAB)) {
      if (cuts.isEmpty() || file.text().indexOf(separator.mark) >= 0) {
        cuts.add(text.separated(separator.mark, TextGrids::isAsWide));
      }
    }
    if (file.text().contains("|")) {
      cuts.add(text.markdown());
    }
    return cuts;
  }

  private static void requireFewRows(SourceFile file) {
    if (file.text().lines().filter(line -> !line.isBlank()).count() > Limits.CHART_FILE_ROWS) {
      throw CellGrid.tooLong(file.name());
    }
  }

  /** Whether a line inside a quoted cell looks like a row of its own. */
  private interface RowTest {
    boolean isRow(String line, char separator, int width);
  }

  private CellGrid separated(char separator, RowTest test) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(separator != '\t')
            .setTrailingData(true)
            .get();
    List<List<Cell>> rows = new ArrayList<>();
    int line = 1;
    try (CSVParser parser = CSVParser.parse(file.text(), format)) {
      for (CSVRecord record : parser) {
        rows.add(located(record.toList(), file.line(line)));
        // A stray quote may be closed by the next one, some rows further down.
        if (record.stream()
            .filter(value -> value.indexOf('\n') >= 0)
            .flatMap(value -> value.lines().skip(1))
            .anyMatch(inner -> test.isRow(inner, separator, record.size()))) {
          return openQuote(rows, line);
        }
        line = (int) Math.min(parser.getCurrentLineNumber() + 1, file.lineCount());
      }
    } catch (IOException | UncheckedIOException unclosed) {
      return openQuote(rows, line);
    }
    return new CellGrid(rows, "", null, separator);
  }

  private static boolean startsWithARoll(String line, char separator, int unusedWidth) {
    int at = line.indexOf(separator);
    return at > 0 && RollRangeParser.areIn(line.substring(0, at).strip());
  }

  private static boolean isAsWide(String line, char separator, int width) {
    long separators = line.chars().filter(letter -> letter == separator).count();
    return separators >= Math.max(2, width - 1) || startsWithARoll(line, separator, width);
  }

  private CellGrid openQuote(List<List<Cell>> rowsBefore, int line) {
    return new CellGrid(
        rowsBefore,
        "",
        Diagnostic.error(file.line(line), "a quote opens a cell in this row, and isn't closed")
            .help("close it, or remove it; a quote inside a quoted cell is written twice"));
  }

  private CellGrid markdown() {
    List<List<Cell>> rows = new ArrayList<>();
    for (int number = 1; number <= file.lineCount(); number++) {
      String line = file.line(number).text().strip();
      if (line.contains("|") && !RULE.matcher(line).matches()) {
        Stream<String> parts = BAR.splitAsStream(line.startsWith("|") ? line.substring(1) : line);
        rows.add(located(parts.map(TextGrids::unescaped).toList(), file.line(number)));
      } else if (!RULE.matcher(line).matches() && !RollRangeParser.areIn(line)) {
        // A title may name the dice.
        rows.add(located(List.of(unescaped(line)), file.line(number)));
      }
    }
    return new CellGrid(rows);
  }

  private static String unescaped(String markdown) {
    return LINE_BREAK.matcher(PastedLines.unmarked(markdown).replace("\\|", "|")).replaceAll(" ");
  }

  /** Gives each value its place on the line, or the whole line where quoting has changed it. */
  static List<Cell> located(List<String> values, Span line) {
    List<Cell> cells = new ArrayList<>();
    String written = line.text();
    int from = 0;
    for (String value : values.subList(0, Math.min(values.size(), CellGrid.COLUMNS))) {
      String text = value.strip();
      int at = written.indexOf(text, from);
      from = at < 0 ? from : at + text.length();
      cells.add(
          Cell.of(
              text, at < 0 ? line : new Span(line.file(), line.start() + at, line.start() + from)));
    }
    return cells;
  }
}
