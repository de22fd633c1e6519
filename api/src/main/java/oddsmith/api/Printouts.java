package oddsmith.api;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import oddsmith.reports.printouts.Printout;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Converts what the command line would print to a Tablesaw table. */
final class Printouts {
  // A column's type goes by its heading, so that it is the same whatever the results are.
  private static final Set<String> DECIMALS =
      Set.of("value", "low", "high", "before", "after", "difference", "margin");
  private static final Set<String> COUNTS = Set.of("trials", "trials_needed", "kept");

  private Printouts() {}

  static Table table(String name, Printout printout) {
    Iterator<List<Object>> rows = printout.rows().iterator();
    Table table = Table.create(name);
    rows.next().forEach(heading -> table.addColumns(column(heading.toString())));
    rows.forEachRemaining(
        row -> {
          for (int place = 0; place < row.size(); place++) {
            append(table.column(place), row.get(place));
          }
        });
    return table;
  }

  private static Column<?> column(String heading) {
    if (DECIMALS.contains(heading)) {
      return DoubleColumn.create(heading);
    }
    return COUNTS.contains(heading) ? LongColumn.create(heading) : StringColumn.create(heading);
  }

  private static void append(Column<?> column, Object cell) {
    if (column instanceof StringColumn words) {
      words.append(cell.toString());
    } else if (cell instanceof String digits && !digits.isEmpty()) {
      column.appendCell(digits);
    } else if (!(cell instanceof Number number)) {
      column.appendMissing();
    } else if (column instanceof LongColumn counts) {
      counts.append(number.longValue());
    } else {
      ((DoubleColumn) column).append(number.doubleValue());
    }
  }
}
