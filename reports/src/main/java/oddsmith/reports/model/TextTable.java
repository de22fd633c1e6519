package oddsmith.reports.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.program.Favour;
import oddsmith.engine.source.Spelling;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.wording.Labels;

/** Rows of text under headings, for people to read. */
public final class TextTable {
  private static final int MOST_LISTED = 500;

  private final List<Column> columns = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();
  private int keyColumns;
  private String span = "";
  private String remark = "";
  private final Map<List<Integer>, Shade> shades = new HashMap<>();

  /** How a printed page marks a cell. The strength runs from 0 to 1. */
  public record Shade(Favour favour, double strength) {}

  private record Column(String heading, boolean numeric) {}

  /** A table whose first columns are words and whose others are figures. */
  public static TextTable of(List<String> headings, int labelColumns, List<List<String>> rows) {
    TextTable table = new TextTable();
    for (String heading : headings) {
      table.columns.add(new Column(heading, table.columns.size() >= labelColumns));
    }
    rows.forEach(table::row);
    return table;
  }

  public static TextTable ofWords(List<String> headings, List<List<String>> rows) {
    return of(headings, headings.size(), rows);
  }

  /** As {@link #of}, but a very long table is cut short, with a remark that says so. */
  public static TextTable ofFigures(
      List<String> headings, int labelColumns, List<List<String>> rows) {
    if (rows.size() <= MOST_LISTED) {
      return of(headings, labelColumns, rows);
    }
    return of(headings, labelColumns, rows.subList(0, MOST_LISTED))
        .remarking(
            "These are the first "
                + MOST_LISTED
                + " of "
                + Spelling.counted(rows.size(), "row")
                + ".");
  }

  /** Adds columns of words. */
  public TextTable words(String... headings) {
    for (String heading : headings) {
      columns.add(new Column(heading, false));
    }
    return this;
  }

  /** Adds columns of figures, which are aligned on the right. */
  public TextTable figures(String... headings) {
    for (String heading : headings) {
      columns.add(new Column(heading, true));
    }
    return this;
  }

  /** Lets a terminal break the table into bands, each repeating the columns added so far. */
  public TextTable mayBreakAfterThese() {
    keyColumns = columns.size();
    return this;
  }

  public void row(String... cells) {
    row(List.of(cells));
  }

  public void row(List<String> cells) {
    if (cells.size() != columns.size()) {
      throw new IllegalArgumentException(cells + " doesn't fit " + columns);
    }
    rows.add(List.copyOf(cells));
  }

  /** Puts one heading over all the columns of figures. */
  public TextTable spanning(String heading) {
    span = heading;
    return this;
  }

  /** Puts these words at the start of the note under the table. */
  public TextTable remarking(String words) {
    remark = (words + " " + remark).strip();
    return this;
  }

  /** Marks a cell of the last row. */
  public void shade(int column, Shade shade) {
    shades.put(List.of(rows.size() - 1, column), shade);
  }

  /** A copy whose cells are safe for any page, and whose headings all differ. */
  public TextTable cleaned() {
    TextTable copy = new TextTable().spanning(Lettering.clean(span));
    for (String heading : Labels.distinct(headings().stream().map(Lettering::clean).toList())) {
      copy.columns.add(new Column(heading, isNumeric(copy.columns.size())));
    }
    rows.forEach(row -> copy.row(row.stream().map(Lettering::clean).toList()));
    return copy.remarking(Lettering.clean(remark));
  }

  public List<String> headings() {
    return columns.stream().map(Column::heading).toList();
  }

  /** The headings for a layout that has only one row of them, each with its span in front. */
  public List<String> fullHeadings() {
    return columns.stream()
        .map(one -> (one.numeric && !span.isEmpty() ? span + ": " : "") + one.heading)
        .toList();
  }

  public boolean isNumeric(int column) {
    return columns.get(column).numeric;
  }

  /** How many columns, from the left, hold words. */
  public int labelColumns() {
    return (int) columns.stream().takeWhile(column -> !column.numeric).count();
  }

  public int keyColumns() {
    return keyColumns;
  }

  public List<List<String>> rows() {
    return Collections.unmodifiableList(rows);
  }

  public String span() {
    return span;
  }

  public String remark() {
    return remark;
  }

  public Optional<Shade> shadeAt(int row, int column) {
    return Optional.ofNullable(shades.get(List.of(row, column)));
  }

  /** The places of the columns that have anything in them. */
  public List<Integer> columnsInUse() {
    List<Integer> used = new ArrayList<>();
    for (int place = 0; place < columns.size(); place++) {
      for (List<String> row : rows) {
        if (!row.get(place).isEmpty()) {
          used.add(place);
          break;
        }
      }
    }
    return used;
  }
}
