package oddsmith.reports.publish;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.render.text.Csv;
import oddsmith.reports.wording.Labels;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** Results as CSV: a row for each figure, at full precision, with chances from 0 to 1. */
final class DataFile {
  private DataFile() {}

  static String of(Exhibit exhibit) {
    Table table = exhibit.data().labelled();
    if (!exhibit.played().isEmpty()) {
      List<String> headings = new ArrayList<>(table.columnNames());
      headings.add("played");
      String heading = Labels.distinct(headings).get(table.columnCount());
      table.addColumns(
          StringColumn.create(heading, Collections.nCopies(table.rowCount(), exhibit.played())));
    }
    List<List<Object>> rows = new ArrayList<>(List.of(List.copyOf(table.columnNames())));
    for (Row row : table) {
      rows.add(IntStream.range(0, table.columnCount()).mapToObj(row::getObject).toList());
    }
    StringWriter text = new StringWriter().append(Csv.BYTE_ORDER_MARK);
    try {
      Csv.write(rows, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
