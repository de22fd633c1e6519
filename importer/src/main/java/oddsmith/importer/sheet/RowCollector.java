package oddsmith.importer.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Spelling;

/** Sorts a grid's rows into the chart's own and the titles, sections and footers around them. */
final class RowCollector {
  private static final Pattern ENDS_MID_SENTENCE =
      Pattern.compile(
          "(?:[,;:&(-]| (?:a|an|the|of|to|in|at|by|for|from|with|and|or|but|is|are|its|their|your))$");
  private static final Pattern ENDS_A_SENTENCE = Pattern.compile("[.!?][\"”’)]?$");

  /** A label as long as this may have met the edge of a page's column. */
  private static final int FULL_LINE = 40;

  private static final int MOST_LINES_NAMED = 8;

  /** The cells of one row of the chart. */
  record Line(Cell rolls, Cell label, Cell value) {}

  private final CellGrid grid;
  private final ColumnDetector columns;
  private final Diagnostics problems;
  private final List<Line> lines = new ArrayList<>();
  private final SortedSet<Integer> used = new TreeSet<>();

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
      } else if (columns.isAlternativeNamed() && cell.saysNothing()) {
        used.add(row);
      } else if (cell.isEmpty() && open >= 0 && open == row - 1 && goesOn(row, label, shift)) {
        join(label);
        used.add(row);
        open = row;
      } else if (cell.isError()) {
        cell.failure().ifPresent(problems::add);
      } else if (!cell.isEmpty()
          && !label.isEmpty()
          && !repeatsHeading(row)
          && (row < last || ColumnDetector.startsLikeARoll(cell))) {
        problems.add(
            Diagnostic.error(cell.span(), "`" + ChartFile.brief(cell.text()) + "` is not a roll")
                .help("write a number, or a range such as `2-4` or `7+`"));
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

  private boolean repeatsHeading(int row) {
    return columns.heading() >= 0
        && grid.cell(row, columns.rolls()).text().equals(columns.headingOf(columns.rolls()));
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

  /** The rows from the chart's first onwards that are no part of it. */
  private List<Integer> unused() {
    return columns.body().stream()
        .filter(
            row ->
                !used.isEmpty()
                    && row > used.first()
                    && !used.contains(row)
                    && !repeatsHeading(row))
        .toList();
  }

  /** A note of the text that was passed over. */
  Optional<String> skipped() {
    List<Integer> rows = unused();
    List<String> numbers = new ArrayList<>();
    rows.stream()
        .limit(MOST_LINES_NAMED)
        .forEach(row -> numbers.add(String.valueOf(grid.cell(row, 0).span().line())));
    if (rows.size() > MOST_LINES_NAMED) {
      numbers.add((rows.size() - MOST_LINES_NAMED) + " more");
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            rows.size() == 1
                ? "left out line " + numbers.get(0) + ", which has no roll"
                : "left out lines " + Spelling.list(numbers, "and") + ", which have no roll");
  }

  ChartFile.Context context() {
    List<String> titles = new ArrayList<>(List.of(grid.name()));
    IntStream.range(0, used.first())
        .filter(row -> row != columns.heading())
        .forEach(row -> titles.add(textOf(row)));
    Collections.reverse(titles);
    List<String> others = new ArrayList<>(unused().stream().map(this::textOf).toList());
    if (columns.heading() >= 0) {
      others.add(textOf(columns.heading()));
    }
    return new ChartFile.Context(columns.headingOf(columns.rolls()), titles, others);
  }

  private String textOf(int row) {
    return grid.rows().get(row).stream()
        .filter(cell -> !cell.isEmpty())
        .map(Cell::text)
        .collect(Collectors.joining(" "));
  }
}
