package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DateRangeRecovery;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;

/**
 * Reads a whole column of rolls, since what a date, a zero or a sign means can depend on the
 * others.
 */
final class RollColumn {
  private RollColumn() {}

  static List<List<Range>> read(List<Cell> cells, List<String> notes, Diagnostics problems) {
    List<List<Range>> rows = new ArrayList<>();
    List<Integer> dates = new ArrayList<>();
    for (Cell cell : cells) {
      List<Range> readings = DateRangeRecovery.readings(cell.text());
      if (!readings.isEmpty()) {
        dates.add(rows.size());
      }
      List<Range> ranges =
          readings.isEmpty()
              ? RollRangeParser.parse(cell.text())
              : readings.size() == 1 ? readings : List.of();
      rows.add(ranges);
    }
    for (int row : dates) {
      Cell cell = cells.get(row);
      List<Range> readings = DateRangeRecovery.readings(cell.text());
      List<Range> fitting =
          rows.get(row).isEmpty()
              ? readings.stream().filter(range -> isFree(range, rows)).toList()
              : readings;
      if (fitting.size() == 1) {
        rows.set(row, fitting);
        notes.add(
            "read the date `"
                + cell.text()
                + "` on line "
                + cell.span().line()
                + " as the range "
                + fitting.get(0));
      } else {
        problems.add(
            Diagnostic.error(
                    cell.span(),
                    "a spreadsheet has turned this range into a date, and it may have been "
                        + Spelling.list(readings, "or"))
                .help("format the column as text, and type the range again"));
      }
    }
    raiseZero(rows);
    readAsDigits(cells, rows);
    openBelow(cells, rows);
    for (int row = 0; row < rows.size(); row++) {
      if (rows.get(row).stream().anyMatch(range -> range.size() == 0)) {
        problems.add(
            Diagnostic.error(cells.get(row).span(), "this range runs backwards")
                .help("put the lower roll first"));
      }
    }
    refuseLoneSigns(cells, rows, problems);
    return rows;
  }

  /** A d66 may be printed 1-1, 1-2 and so on, and then 2-1 is no range. */
  private static void readAsDigits(List<Cell> cells, List<List<Range>> rows) {
    List<String> texts =
        cells.stream().map(cell -> RollRangeParser.hyphenated(cell.text())).toList();
    if (texts.stream().allMatch(text -> text.matches("[1-6] ?[-,] ?[1-6]-?"))
        && texts.stream()
            .map(text -> text.replaceAll("\\D", ""))
            .toList()
            .containsAll(List.of("11", "12", "21"))) {
      for (int row = 0; row < rows.size(); row++) {
        rows.set(row, List.of(Range.of(Integer.parseInt(texts.get(row).replaceAll("\\D", "")))));
      }
    }
  }

  /** The lowest roll is "6 or less" if it is written {@code 6-}, and no other has such a dash. */
  private static void openBelow(List<Cell> cells, List<List<Range>> rows) {
    Range all = RollSpans.hull(rows.stream().flatMap(List::stream).toList());
    int lowest = rows.indexOf(List.of(Range.of(all.low())));
    IntPredicate dashed = row -> RollRangeParser.hyphenated(cells.get(row).text()).endsWith("-");
    if (lowest >= 0
        && rows.size() > 1
        && (all.low() > 2 || (all.low() == 2 && all.high() == Integer.MAX_VALUE))
        && dashed.test(lowest)
        && IntStream.range(0, rows.size()).filter(dashed).count() == 1) {
      rows.set(lowest, List.of(new Range(Integer.MIN_VALUE, all.low())));
    }
  }

  /** Among rolls with no signs, {@code +2} may be 2 or more. */
  private static void refuseLoneSigns(
      List<Cell> cells, List<List<Range>> rows, Diagnostics problems) {
    List<Cell> signed = cells.stream().filter(cell -> cell.text().startsWith("+")).toList();
    if (signed.size() < cells.size()
        && rows.stream()
            .flatMap(List::stream)
            .allMatch(
                range -> (range.low() == Integer.MIN_VALUE ? range.high() : range.low()) > 0)) {
      signed.forEach(cell -> problems.add(notARoll(cell)));
    }
  }

  static Diagnostic notARoll(Cell cell) {
    return Diagnostic.error(cell.span(), "`" + Cell.brief(cell.text()) + "` is not a roll")
        .help("write a number, or a range such as `2-4` or `7+`");
  }

  private static boolean isFree(Range range, List<List<Range>> rows) {
    return rows.stream()
        .flatMap(List::stream)
        .noneMatch(other -> other.low() <= range.high() && range.low() <= other.high());
  }

  /** A spreadsheet saves 00 as 0. After the 9, a 0 is the top of a d10. */
  private static void raiseZero(List<List<Range>> rows) {
    int zero = rows.indexOf(List.of(Range.of(0)));
    int top = rows.stream().flatMap(List::stream).mapToInt(Range::high).max().orElse(0);
    if (zero >= 0 && (top == 99 || top == 999 || (top == 9 && zero == rows.size() - 1))) {
      rows.set(zero, List.of(Range.of(top + 1)));
    }
  }
}
