package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;

/** A chart that a layout is reading from a table. */
final class ChartDraft {
  private static final int MOST_LINES_NAMED = 8;

  final List<String> notes = new ArrayList<>();
  final Diagnostics problems = new Diagnostics();

  private final HeadingRow headings;
  private final int rolls;
  private final List<ChartFile.Entry> entries = new ArrayList<>();
  private final SortedSet<Integer> used = new TreeSet<>();
  private ChartFile.Numbering numbering = ChartFile.Numbering.AS_WRITTEN;
  private String column = "";

  /** Starts a chart whose rolls or weights are in this column. */
  ChartDraft(HeadingRow headings, int rolls) {
    this.headings = headings;
    this.rolls = rolls;
  }

  /** Marks it as the chart of one column among several. */
  ChartDraft forColumn(int own) {
    column = headings.nameOf(own);
    return this;
  }

  void number(ChartFile.Basis basis, String dice, String reason) {
    numbering = new ChartFile.Numbering(basis, dice, reason);
  }

  void use(Collection<Integer> rows) {
    used.addAll(rows);
  }

  void add(List<Range> ranges, Span span, Cell label, Cell value) {
    entries.add(new ChartFile.Entry(ranges, span, label, value));
    if (Math.max(label.shown().length(), value.shown().length()) > Limits.LETTERS) {
      problems.add(
          Diagnostic.error(
              label.span(),
              "this row has a cell of more letters than the limit of "
                  + Spelling.number(Limits.LETTERS)));
    } else if (value.isEmpty()) {
      problems.add(
          Diagnostic.error(
                  span,
                  label.isEmpty() && column.isEmpty()
                      ? "this row has no label"
                      : "this row has no result"
                          + (column.isEmpty()
                              ? " in that column"
                              : " in the column `" + column + "`"))
              .help(
                  "fill it in, with a dash for nothing; CSV keeps a merged cell only in its first row"));
    } else {
      value
          .failure()
          .or(() -> column.isEmpty() ? label.failure() : Optional.empty())
          .ifPresent(problems::add);
    }
  }

  /** Takes the text of the file that may speak for all its tables. */
  ChartFile finish(ChartFile.TableName table, List<String> preamble) {
    problems.throwIfAnyErrors();
    CellGrid grid = headings.grid();
    if (entries.isEmpty()) {
      throw RollLayout.noChart(grid.lineOf(0).file().name());
    }
    List<String> titles = new ArrayList<>(List.of(grid.name()));
    IntStream.range(0, used.first())
        .filter(row -> row != headings.row())
        .forEach(row -> titles.add(grid.textOf(row)));
    Collections.reverse(titles);
    List<Integer> unused =
        grid.rowsFrom(used.first())
            .filter(row -> !used.contains(row) && !headings.isRepeated(row, rolls))
            .toList();
    List<String> others = new ArrayList<>(preamble);
    unused.forEach(row -> others.add(grid.textOf(row)));
    if (headings.row() >= 0) {
      others.add(grid.textOf(headings.row()));
    }
    if (!unused.isEmpty()) {
      notes.add(leftOut(unused));
    }
    return new ChartFile(
        table,
        column,
        numbering,
        entries,
        new ChartFile.Context(headings.over(rolls), titles, others),
        notes);
  }

  private String leftOut(List<Integer> rows) {
    List<String> numbers = new ArrayList<>();
    rows.stream()
        .limit(MOST_LINES_NAMED)
        .forEach(row -> numbers.add(String.valueOf(headings.grid().lineOf(row).line())));
    if (rows.size() > MOST_LINES_NAMED) {
      numbers.add((rows.size() - MOST_LINES_NAMED) + " more");
    }
    String why =
        switch (numbering.basis()) {
          case ROLLS, TWO_ROLLS -> " no roll";
          case WEIGHTS -> " no weight";
          case LIST -> " no place in the list";
        };
    return rows.size() == 1
        ? "left out line " + numbers.get(0) + ", which has" + why
        : "left out lines " + Spelling.list(numbers, "and") + ", which have" + why;
  }
}
