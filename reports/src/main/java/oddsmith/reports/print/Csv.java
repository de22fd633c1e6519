package oddsmith.reports.print;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import oddsmith.engine.source.Printable;
import oddsmith.experiments.results.Numbers;

/** Writes rows as CSV that a spreadsheet opens without running any of it. */
public final class Csv {
  private Csv() {}

  public static void write(Iterable<List<Object>> rows, Writer out) throws IOException {
    for (List<Object> row : rows) {
      StringJoiner line = new StringJoiner(",", "", "\n");
      for (Object value : row) {
        line.add(cell(value));
      }
      out.write(line.toString());
    }
  }

  private static String cell(Object value) {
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
    return quote ? "\"" + text.replace("\"", "\"\"") + "\"" : text;
  }
}
