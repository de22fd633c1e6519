package oddsmith.reports.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.NumberText;

/** Lays a table out as a table for people to read. */
public final class Pivot {
  private static final int MOST_ROWS = 120;
  private static final int LONGEST_FRACTION = 9;
  private static final int COMFORTABLE_COLUMNS = 7;
  private static final int MOST_COLUMNS = 13;

  private Pivot() {}

  /** The table with one factor across the top, where one is short enough, and the rest down. */
  public static TextTable of(ResultTable table) {
    int last = table.rank() - 1;
    if (last > 0
        && table.factor(last).size() > COMFORTABLE_COLUMNS
        && table.factor(last - 1).size() < table.factor(last).size()) {
      return of(table.withLast(last - 1));
    }
    boolean across = last > 0 && table.factor(last).size() <= MOST_COLUMNS;
    ResultTable shown = across ? table : table.padded(table.rank());
    int down = shown.rank() - 1;
    Factor top = shown.factor(down);
    boolean fractions =
        !across
            && table.isExact()
            && areShort(table.cells().values().stream().map(Numbers::fraction).toList());

    List<String> headings = new ArrayList<>();
    shown
        .factors()
        .subList(0, down)
        .forEach(d -> headings.add(d.label().isEmpty() ? "Figure" : d.label()));
    headings.addAll(
        across
            ? IntStream.range(0, top.size()).mapToObj(top::heading).toList()
            : List.of(table.quantity()));
    if (fractions) {
      headings.add("Fraction");
    }
    boolean exact = table.isExact();
    List<List<String>> rows = new ArrayList<>();
    List<List<Optional<IntervalEstimate>>> pivot = shown.pivot(MOST_ROWS);
    for (List<Integer> place : shown.places(down, MOST_ROWS)) {
      List<String> row = new ArrayList<>();
      for (int d = 0; d < down; d++) {
        row.add(shown.factor(d).heading(place.get(d)));
      }
      for (Optional<IntervalEstimate> figure : pivot.get(rows.size())) {
        IntervalEstimate cell = figure.orElse(null);
        row.add(cell == null ? NumberText.NOTHING : NumberText.cell(cell, exact));
        if (fractions) {
          row.add(cell == null ? "" : Numbers.fraction(cell));
        }
      }
      rows.add(row);
    }
    return TextTable.of(headings, down, rows)
        .spanning(across ? top.label() : "")
        .remarking(remark(rows, shown.count(down)));
  }

  private static boolean areShort(List<String> fractions) {
    return 3 * fractions.stream().filter(one -> one.contains("/")).count()
            >= Math.max(1, fractions.size())
        && fractions.stream().allMatch(one -> !one.isEmpty() && one.length() <= LONGEST_FRACTION);
  }

  private static String remark(List<List<String>> rows, long all) {
    List<String> remarks = new ArrayList<>();
    if (rows.stream().anyMatch(row -> row.contains(NumberText.NOTHING))) {
      remarks.add("A dash means that no trial gives that figure.");
    }
    if (all > rows.size()) {
      remarks.add(
          "These are the first "
              + rows.size()
              + " of "
              + Spelling.counted(all, "row")
              + "; the CSV file has them all.");
    }
    return String.join(" ", remarks);
  }
}
