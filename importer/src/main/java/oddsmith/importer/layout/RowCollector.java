package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostics;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;

/** Sorts a grid's rows into the chart's own and the titles, sections and footers around them. */
final class RowCollector {
  private static final Pattern ENDS_MID_SENTENCE =
      Pattern.compile(
          "(?:[,;:&(-]| (?:a|an|the|of|to|in|at|by|for|from|with|and|or|but|is|are|its|their|your))$");
  private static final Pattern ENDS_A_SENTENCE = Pattern.compile("[.!?][\"”’)]?$");

  /** A label as long as this may have met the edge of a page's column. */
  private static final int FULL_LINE = 40;

  /** The cells of one row of the chart. */
  record Line(Cell rolls, Cell label, Cell value) {}

  private final CellGrid grid;
  private final ColumnDetector columns;
  private final Diagnostics problems;
  private final List<Line> lines = new ArrayList<>();
  private final Set<Integer> used = new HashSet<>();

  RowCollector(CellGrid grid, ColumnDetector columns, Diagnostics problems) {
    this.grid = grid;
    this.columns = columns;
    this.problems = problems;
    columns.blocks().forEach(this::collect);
  }

  private void collect(int column) {
    int shift = column - columns.rolls();
    List<Integer> rolled =
        columns.body().stream()
            .filter(row -> grid.hasRoll(row, column) && grid.filled(row) > 1)
            .toList();
    int first = rolled.isEmpty() ? 0 : rolled.get(0);
    int last = rolled.isEmpty() ? -1 : rolled.get(rolled.size() - 1);
    int open = -1;
    for (int row : columns.body()) {
      if (row < first && grid.filled(row) < 2) {
        continue;
      }
      Cell cell = rollsAt(row, column);
      Cell label = grid.cell(row, Math.max(0, columns.labels() + shift));
      if (grid.isMergedUp(row, column)) {
        // One roll beside several rows: the rest go on with its label, or repeat it.
        if (open >= 0 && !label.isEmpty() && !grid.isMergedUp(row, columns.labels() + shift)) {
          join(label);
        }
        used.add(row);
      } else if (RollRangeParser.areIn(cell.text())) {
        lines.add(new Line(cell, label, grid.cell(row, Math.max(0, columns.values() + shift))));
        used.add(row);
        open = row;
      } else if (!columns.alternatives().isEmpty() && cell.saysNothing()) {
        used.add(row);
      } else if (cell.isEmpty() && open >= 0 && open == row - 1 && goesOn(row, label, shift)) {
        join(label);
        used.add(row);
        open = row;
      } else if (cell.isError()) {
        cell.failure().ifPresent(problems::add);
      } else if (!cell.isEmpty()
          && !label.isEmpty()
          && !columns.headings().isRepeated(row, columns.rolls())
          && (row < last || ColumnDetector.startsLikeARoll(cell))) {
        problems.add(RollColumn.notARoll(cell));
      }
    }
  }

  /** Whether a line with no roll is the rest of the label just above it. */
  private boolean goesOn(int row, Cell rest, int shift) {
    Cell above = grid.cell(row - 1, Math.max(0, columns.labels() + shift));
    if (rest.isEmpty() || above.isEmpty() || rest.span().line() != above.span().line() + 1) {
      return false;
    }
    String text = above.text();
    return Character.isLowerCase(rest.text().codePointAt(0))
        || (above.isWords() && ENDS_MID_SENTENCE.matcher(text).find())
        || (text.length() >= FULL_LINE && !ENDS_A_SENTENCE.matcher(text).find());
  }

  private void join(Cell rest) {
    Line line = lines.get(lines.size() - 1);
    String start = line.label().text();
    if (start.length() <= Limits.LETTERS) {
      boolean hyphenated = start.endsWith("-") && !start.endsWith(" -");
      Cell label = new Cell(start + (hyphenated ? "" : " ") + rest.text(), line.label().span());
      Cell value = columns.values() == columns.labels() ? label : line.value();
      lines.set(lines.size() - 1, new Line(line.rolls(), label, value));
    }
  }

  private Cell rollsAt(int row, int column) {
    Cell cell = grid.cell(row, column);
    Cell top =
        columns.tops() < 0
            ? cell
            : grid.cell(row, Math.max(0, columns.tops() + column - columns.rolls()));
    return top.isEmpty() || top.text().equals(cell.text())
        ? cell
        : new Cell(cell.text() + "-" + top.text(), cell.span().to(top.span()));
  }

  List<Line> lines() {
    return lines;
  }

  /** The rows that were read. */
  Set<Integer> used() {
    return used;
  }
}
