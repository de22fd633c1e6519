package oddsmith.importer.layout;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.Heading;

/**
 * How much a column is like a list of names: filled, headed as one, in words, varied, and short.
 *
 * @param length how many letters its cells have in all
 */
record LabelColumn(
    int index,
    boolean filled,
    boolean headedAsLabels,
    boolean inWords,
    boolean headedAsProse,
    boolean varied,
    long length) {

  private static final Comparator<LabelColumn> LIKELIEST_FIRST =
      Comparator.comparing(LabelColumn::filled)
          .thenComparing(LabelColumn::headedAsLabels)
          .thenComparing(LabelColumn::inWords)
          .thenComparing(column -> !column.headedAsProse)
          .thenComparing(LabelColumn::varied)
          .reversed()
          .thenComparingLong(LabelColumn::length);

  /** Some columns as they are in these rows, the likeliest to hold the labels first. */
  static List<LabelColumn> ranked(
      HeadingRow headings, Stream<Integer> columns, List<Integer> rows) {
    return columns
        .map(
            column ->
                of(
                    column,
                    headings.over(column),
                    rows.stream().map(row -> headings.grid().cell(row, column)).toList()))
        .sorted(LIKELIEST_FIRST)
        .toList();
  }

  private static LabelColumn of(int index, String heading, List<Cell> cells) {
    List<Cell> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
    return new LabelColumn(
        index,
        2 * filled.size() > cells.size(),
        Heading.LABEL.matches(heading),
        2 * filled.stream().filter(Cell::isWords).count() > cells.size(),
        Heading.PROSE.matches(heading),
        3 * filled.stream().map(Cell::text).distinct().count() > 2L * cells.size(),
        filled.stream().mapToLong(cell -> cell.text().length()).sum());
  }

  /** Whether it holds the same kind of thing as the likeliest column. */
  boolean isAkinTo(LabelColumn likeliest) {
    return length > 0
        && headedAsLabels == likeliest.headedAsLabels
        && headedAsProse == likeliest.headedAsProse
        && (likeliest.inWords ? inWords : filled == likeliest.filled);
  }

  /** Whether nothing but chance put the likeliest column ahead of this one. */
  boolean rivals(LabelColumn likeliest) {
    return isAkinTo(likeliest)
        && (!likeliest.inWords || (varied == likeliest.varied && length < 2 * likeliest.length));
  }
}
