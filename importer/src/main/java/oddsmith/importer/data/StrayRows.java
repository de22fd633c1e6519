package oddsmith.importer.data;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.sheet.CellText;
import oddsmith.engine.source.Diagnostic;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.DataSheet;

/**
 * A list's rows, without the titles of its sections and its sums.
 *
 * @param doubts a warning for each row left out that might be a unit
 */
record StrayRows(List<List<Cell>> kept, List<Diagnostic> doubts) {
  /** With fewer columns that every other row fills, a lone name may be a row of defaults. */
  private static final int FULL_COLUMNS = 3;

  private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand |sub ?-?)?totals?:?");
  private static final Pattern SUM =
      Pattern.compile("(?i).*(?:totals?|sum|summe|gesamt|averages?)\\b.*");

  static StrayRows removedFrom(DataSheet sheet) {
    List<List<Cell>> wide = sheet.rows().stream().filter(row -> !isLone(row)).toList();
    long full =
        IntStream.range(0, sheet.headings().size())
            .filter(column -> wide.stream().noneMatch(row -> row.get(column).isEmpty()))
            .count();
    List<List<Cell>> kept = new ArrayList<>();
    List<Diagnostic> doubts = new ArrayList<>();
    for (List<Cell> row : sheet.rows()) {
      Cell first = row.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse(null);
      if (first == null || isTotal(row, kept)) {
        continue;
      }
      Cell sum = row.stream().filter(StrayRows::speaksOfASum).findFirst().orElse(null);
      if (sum != null && addsUp(row, kept)) {
        doubts.add(leftOut(sum, "a total", "rename it"));
      } else if (isLone(row) && !wide.isEmpty() && full >= FULL_COLUMNS) {
        doubts.add(leftOut(first, "a title or a note", "fill in its cells"));
      } else {
        kept.add(row);
      }
    }
    sheet.totals().stream()
        .filter(cell -> !speaksOfASum(cell))
        .forEach(cell -> doubts.add(leftOut(cell, "a total", "move it up, or rename it")));
    return new StrayRows(kept, doubts);
  }

  private static boolean isLone(List<Cell> row) {
    return row.stream().filter(cell -> !cell.isEmpty()).limit(2).count() < 2;
  }

  private static boolean speaksOfASum(Cell cell) {
    return cell.text().length() > 2 && SUM.matcher(cell.text()).matches();
  }

  /** Its only word is "Total", or it has no name and adds up the rows above. */
  private static boolean isTotal(List<Cell> row, List<List<Cell>> above) {
    List<Cell> words = row.stream().filter(StrayRows::isWord).limit(2).toList();
    return words.isEmpty()
        ? lacksAName(row, above) && addsUp(row, above)
        : words.size() == 1 && TOTAL.matcher(words.get(0).text()).matches();
  }

  private static boolean lacksAName(List<Cell> row, List<List<Cell>> above) {
    return !above.isEmpty()
        && IntStream.range(0, row.size())
            .anyMatch(column -> row.get(column).isEmpty() && isWord(above.get(0).get(column)));
  }

  private static boolean isWord(Cell cell) {
    return !cell.isEmpty() && Character.isLetter(cell.text().charAt(0));
  }

  /** Whether it has numbers, and each is the sum of those above it. */
  private static boolean addsUp(List<Cell> row, List<List<Cell>> above) {
    int[] numbers = IntStream.range(0, row.size()).filter(at -> number(row.get(at)) != 0).toArray();
    return above.size() > 1
        && numbers.length > 0
        && IntStream.of(numbers).allMatch(column -> addsUp(row, column, above));
  }

  private static boolean addsUp(List<Cell> row, int column, List<List<Cell>> above) {
    double sum = above.stream().mapToDouble(other -> number(other.get(column))).sum();
    return Math.abs(sum - number(row.get(column))) < 1e-6;
  }

  private static double number(Cell cell) {
    return CellText.marked(cell.text())
        .map(marked -> marked.number().replace(',', '.'))
        .filter(digits -> digits.matches("[-+]?\\d+(?:\\.\\d+)?"))
        .map(Double::parseDouble)
        .orElse(0.0);
  }

  private static Diagnostic leftOut(Cell cell, String what, String mend) {
    return Diagnostic.warning(
            cell.span(),
            "row %s, `%s`, is left out as %s"
                .formatted(cell.span().line(), Cell.brief(cell.text()), what))
        .help("if it is one of the list, " + mend);
  }
}
