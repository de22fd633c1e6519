package oddsmith.importer.layout;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;
import org.jspecify.annotations.Nullable;

/**
 * A table with a column of rolls and a column of results. It has a chart for each column, where
 * there are several of either.
 */
record RollLayout(CellGrid grid, ImportRequest request) implements Layout {
  @Override
  public List<ChartDraft> read() {
    if (grid.fit() == 0) {
      throw noRolls();
    }
    ColumnDetector columns = new ColumnDetector(grid);
    requireRolls(columns);
    int named = columns.headings().named(request.column());
    List<Integer> alternatives = columns.alternatives();
    if (alternatives.contains(named)) {
      return List.of(draft(columns.reading(named, -1), -1));
    } else if (!alternatives.isEmpty()) {
      return alternatives.stream().map(own -> draft(columns.reading(own, named), own)).toList();
    } else if (named < 0 && columns.likelyLabels().size() > 1) {
      return columns.likelyLabels().stream()
          .map(own -> draft(columns.reading(-1, own), own))
          .toList();
    }
    return List.of(draft(columns.reading(-1, named), -1));
  }

  private ChartDraft draft(ColumnDetector columns, int own) {
    ChartDraft draft = new ChartDraft(columns.headings(), columns.rolls());
    if (own >= 0) {
      draft.forColumn(own);
    } else if (request.column() == null) {
      columns.choice().ifPresent(draft.notes::add);
    }
    RowCollector rows = new RowCollector(grid, columns, draft.problems);
    List<RowCollector.Line> lines = rows.lines();
    List<List<Range>> ranges =
        RollColumn.read(
            lines.stream().map(RowCollector.Line::rolls).toList(), draft.notes, draft.problems);
    for (int i = 0; i < lines.size(); i++) {
      RowCollector.Line line = lines.get(i);
      draft.add(ranges.get(i), line.rolls().span(), line.label(), line.value());
    }
    draft.use(rows.used());
    return draft;
  }

  /** Whether the numbers stand where rolls do, with no heading that calls them something else. */
  static boolean leadsWithRolls(ColumnDetector columns) {
    String heading = columns.headingOf(columns.rolls());
    return columns.rolls() < columns.labels()
        && (heading.isEmpty() || Heading.NUMBER.matches(heading) || Heading.ROLL.matches(heading));
  }

  /** Any other numbers may be a list's prices, stats or weights. */
  private void requireRolls(ColumnDetector columns) {
    if (leadsWithRolls(columns) || columns.tops() >= 0 || columns.blocks().size() > 1) {
      return;
    }
    String heading = columns.headingOf(columns.rolls());
    boolean headed = Heading.ROLL.matches(heading);
    List<Range> written = grid.rollsFrom(columns.heading() + 1, columns.rolls());
    List<Range> rolls = RollSpans.sorted(written);
    long joins =
        IntStream.range(1, rolls.size())
            .filter(i -> RollSpans.followsOn(rolls.get(i - 1).high(), rolls.get(i).low()))
            .count();
    // Dice such as d4 * 10 leave even gaps.
    boolean even =
        IntStream.range(1, rolls.size())
                .map(i -> rolls.get(i).low() - rolls.get(i - 1).high())
                .distinct()
                .count()
            == 1;
    boolean spread =
        RollSpans.areDisjoint(rolls)
            && (request.dice() != null
                || (!heading.equalsIgnoreCase("range") && (headed || (even && rolls.size() > 2))));
    if (!spread && 3 * joins < (headed ? 1.5 : 2) * (rolls.size() - 1)) {
      throw noRollColumn(request, columns.headings());
    }
    boolean numbered =
        (heading.isEmpty() || Heading.NUMBER.matches(heading)) && written.equals(rolls);
    if (columns.rolls() > columns.labels()
        && !(headed || numbered || request.dice() != null || grid.hasRanges(columns.rolls()))
        && columns.alternatives().isEmpty()) {
      throw weightsOrRolls(request, columns.headings(), columns.rolls(), columns.rolls());
    }
  }

  private DiagnosticException noRolls() {
    List<Cell> cells = grid.rows().stream().flatMap(List::stream).toList();
    Optional<Diagnostic> failure =
        cells.stream().flatMap(cell -> cell.failure().stream()).findFirst();
    if (failure.isPresent()) {
      return new DiagnosticException(failure.get());
    }
    return grid.height() < 2
        ? noChart(request.file())
        : noRollColumn(request, new HeadingRow(grid, 0));
  }

  static DiagnosticException noChart(String file) {
    return new DiagnosticException(
        Diagnostic.error("`" + file + "` holds no chart: no row has a roll and a label")
            .help("give each row both, as in `11-12 Wizard's Tower`, or in two columns"));
  }

  static DiagnosticException noRollColumn(ImportRequest request, @Nullable HeadingRow headings) {
    String add = "add a column headed `Roll`, with cells such as `1-3`; or ";
    Diagnostic error = Diagnostic.error("`" + request.file() + "` has no roll column");
    if (request.forAPack() || headings == null) {
      return new DiagnosticException(
          error.help(add + "let `oddsmith import` make a chart of a list or of weights"));
    }
    List<Integer> numbers =
        headings.grid().columns().filter(column -> headings.grid().rollsIn(column) > 1).toList();
    String weights =
        ImportRequest.flag(
            "weights", numbers.size() == 1 ? headings.nameOf(numbers.get(0)) : "COLUMN");
    return new DiagnosticException(
        error
            .at(headings.line())
            .help(
                add
                    + "give "
                    + weights
                    + " if that says how likely each row is, or `--weights equal`"));
  }

  static DiagnosticException weightsOrRolls(
      ImportRequest request, HeadingRow headings, int weights, int rolls) {
    String name = headings.nameOf(weights);
    Diagnostic error =
        Diagnostic.error(
            headings.line(),
            "`%s` has no roll column that is headed as one: `%s` may be weights, or %s rolls"
                .formatted(
                    request.file(),
                    name,
                    weights == rolls ? "else" : "`" + headings.nameOf(rolls) + "`"));
    String dice =
        new DiceFromRolls(headings.grid().rollsFrom(headings.row() + 1, rolls))
            .dice()
            .orElse("DICE");
    return new DiagnosticException(
        error.help(
            request.forAPack()
                ? "head the rolls `Roll`; or let `oddsmith import` make a chart of the weights"
                : "give %s for weights, or %s for rolls"
                    .formatted(
                        ImportRequest.flag("weights", name), ImportRequest.flag("dice", dice))));
  }
}
