package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.program.Lineup;

/** The last column of a CSV table, which says how the seats played as {@code --set} would. */
final class PlayedColumn {
  private PlayedColumn() {}

  static List<List<Object>> added(List<List<Object>> rows, IntFunction<Lineup> ofRow) {
    return added("played", rows, ofRow);
  }

  /** The rows are counted from 0, below the headings. With no choices there is no column. */
  static List<List<Object>> added(
      String heading, List<List<Object>> rows, IntFunction<Lineup> ofRow) {
    return ofText(heading, rows, row -> ofRow.apply(row).written());
  }

  static List<List<Object>> ofText(
      String heading, List<List<Object>> rows, IntFunction<String> ofRow) {
    List<String> cells = IntStream.range(0, rows.size() - 1).mapToObj(ofRow).toList();
    if (cells.stream().allMatch(String::isEmpty)) {
      return rows;
    }
    List<List<Object>> longer = new ArrayList<>();
    for (List<Object> row : rows) {
      String cell = longer.isEmpty() ? heading : cells.get(longer.size() - 1);
      longer.add(Stream.concat(row.stream(), Stream.of(cell)).toList());
    }
    return longer;
  }
}
