package oddsmith.reports.render.text;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.source.Printable;
import oddsmith.experiments.results.Numbers;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Writes rows as CSV that a spreadsheet opens without running any of it. */
public final class Csv {
  /** Without it, Excel reads a file in the machine's own code page. */
  public static final char BYTE_ORDER_MARK = '\uFEFF';

  // The library's own choice of what to quote passes over a semicolon, at which many spreadsheets
  // split a line. So the choice is made here, cell by cell.
  private static final CSVFormat ROWS =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').setQuote(null).get();
  private static final CSVFormat QUOTED =
      CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL).get();

  private Csv() {}

  /** A list to add rows to, which starts with the headings in this line of CSV. */
  public static List<List<Object>> headed(String headings) {
    return new ArrayList<>(List.of(List.of((Object[]) headings.split(",", -1))));
  }

  public static void write(Iterable<List<Object>> rows, Writer out) throws IOException {
    CSVPrinter printer = new CSVPrinter(out, ROWS);
    for (List<Object> row : rows) {
      printer.printRecord(row.stream().map(Csv::cell).toList());
    }
  }

  /** One cell, quoted if need be. */
  public static String cell(Object value) {
    if (value instanceof Double number) {
      return Double.isFinite(number) ? Numbers.data(number) : "";
    } else if (!(value instanceof String)) {
      return value.toString();
    }
    String text = Printable.of((String) value);
    String start = text.stripLeading();
    if (!start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 && !text.matches("-\\d+")) {
      text = "'" + text;
    }
    boolean quote = text.contains(",") || text.contains("\"") || text.contains(";");
    return quote ? QUOTED.format(text) : text;
  }
}
