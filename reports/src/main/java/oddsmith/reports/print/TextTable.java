package oddsmith.reports.print;

import java.util.ArrayList;
import java.util.List;

/** Rows of text under headings. A column with nothing in it is left out. */
public final class TextTable implements Page.Block {
  private final List<Column> columns = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();
  private int keyColumns;

  record Column(String heading, boolean numeric) {}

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

  boolean isEmpty() {
    return rows.isEmpty();
  }

  int keyColumns() {
    return keyColumns;
  }

  Column column(int place) {
    return columns.get(place);
  }

  List<List<String>> rows() {
    return rows;
  }

  List<Integer> columnsInUse() {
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
