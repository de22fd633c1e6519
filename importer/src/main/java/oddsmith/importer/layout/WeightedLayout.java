package oddsmith.importer.layout;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.rolls.RowWeight;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/**
 * A table that gives each row a weight, a count or a chance: once, or in a column for each chart.
 * The rows get their shares of one die.
 *
 * @param numbered a column that counts off the rows, and so may be their rolls; or -1
 */
record WeightedLayout(
    HeadingRow headings, List<Integer> weights, int numbered, ImportRequest request)
    implements Layout {
  private static final Pattern TOTAL =
      Pattern.compile("(?i)(?:grand )?(?:totals?|sum|summe|gesamt):?");
  private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  static Optional<Layout> of(CellGrid grid, ImportRequest request) {
    if (request.weighsEqually() || grid.height() == 0) {
      return Optional.empty();
    }
    HeadingRow headings = headingsOf(grid);
    if (request.weights() != null) {
      return Optional.of(
          new WeightedLayout(headings, List.of(headings.named(request.weights())), -1, request));
    }
    return under(headings, request);
  }

  private static Optional<Layout> under(HeadingRow headings, ImportRequest request) {
    CellGrid grid = headings.grid();
    List<Integer> weights =
        grid.columns().filter(column -> holdsWeights(headings, column)).toList();
    List<Integer> others =
        grid.columns()
            .filter(column -> !weights.contains(column) && 2 * grid.rollsIn(column) > grid.fit())
            .toList();
    boolean labelled =
        grid.columns()
            .anyMatch(
                column ->
                    !weights.contains(column)
                        && body(headings).anyMatch(row -> grid.cell(row, column).isWords()));
    boolean rolled =
        others.stream()
            .anyMatch(
                column ->
                    grid.hasRanges(column)
                        || Heading.ROLL.matches(headings.over(column))
                        || Heading.FROM.matches(headings.over(column)));
    if (weights.isEmpty() || rolled || (!labelled && headings.row() < 0)) {
      return Optional.empty();
    }
    boolean headed =
        weights.stream().anyMatch(column -> Heading.WEIGHT.matches(headings.over(column)));
    int numbered =
        others.stream()
            .filter(column -> RollSpans.areWhole(grid.rollsFrom(headings.row() + 1, column)))
            .findFirst()
            .orElse(-1);
    if (numbered >= 0) {
      List<Range> numbers = grid.rollsFrom(headings.row() + 1, numbered);
      boolean counting = numbers.get(0).low() == 1 && numbers.equals(RollSpans.sorted(numbers));
      boolean asResults =
          request.column() != null
              && headings.find(request.column()).filter(weights::contains).isPresent();
      boolean settled = !headed || !counting || asResults || request.dice() != null;
      return settled
          ? Optional.empty()
          : Optional.of(new WeightedLayout(headings, weights, numbered, request));
    }
    // Beside prices or stats, a weight may be in pounds, and a count of models.
    boolean sure =
        others.isEmpty()
            || weights.stream().anyMatch(column -> Heading.CHANCE.matches(headings.over(column)));
    return sure
        ? Optional.of(new WeightedLayout(headings, weights, -1, request))
        : Optional.empty();
  }

  private static boolean hasAWeight(CellGrid grid, int row) {
    return grid.filled(row) > 1
        && grid.rows().get(row).stream().anyMatch(cell -> weightOf(cell).isPresent());
  }

  /** A row of words that speaks of weights, or else the last one above the first weight. */
  private static HeadingRow headingsOf(CellGrid grid) {
    List<Integer> words =
        grid.rowsFrom(0)
            .filter(row -> grid.filled(row) > 1 && !hasAWeight(grid, row))
            .filter(row -> grid.columns().noneMatch(column -> grid.hasRoll(row, column)))
            .toList();
    List<Integer> weighty =
        words.stream()
            .filter(row -> row <= grid.height() / 2)
            .filter(
                row ->
                    grid.rows().get(row).stream().map(Cell::text).anyMatch(Heading.WEIGHT::matches))
            .toList();
    long first = grid.rowsFrom(0).takeWhile(row -> !hasAWeight(grid, row)).count();
    return new HeadingRow(
        grid,
        weighty.stream()
            .filter(row -> row < first)
            .max(Comparator.naturalOrder())
            .or(() -> weighty.stream().findFirst())
            .or(() -> words.stream().filter(row -> row < first).max(Comparator.naturalOrder()))
            .orElse(-1));
  }

  private static Stream<Integer> body(HeadingRow headings) {
    return headings
        .grid()
        .rowsFrom(headings.row() + 1)
        .filter(row -> headings.grid().filled(row) > 1);
  }

  private static boolean holdsWeights(HeadingRow headings, int column) {
    List<Cell> cells =
        body(headings)
            .map(row -> headings.grid().cell(row, column))
            .filter(cell -> !cell.saysNothing())
            .toList();
    boolean headed = Heading.WEIGHT.matches(headings.over(column));
    long weights =
        cells.stream()
            .flatMap(cell -> weightOf(cell).stream())
            .filter(weight -> headed || weight.kind() != RowWeight.Kind.NUMBER)
            .count();
    return 2 * weights > cells.size()
        && !Heading.ROLL.matches(headings.over(column))
        && cells.stream()
            .noneMatch(
                cell ->
                    weightOf(cell).isEmpty()
                        && RollRangeParser.parse(cell.text()).stream()
                            .anyMatch(range -> range.size() > 1));
  }

  /** A workbook may show a third as 33%. */
  private static Optional<RowWeight> weightOf(Cell cell) {
    BigDecimal held = cell.number();
    return RowWeight.of(cell.text())
        .map(shown -> held == null ? shown : RowWeight.of(held, shown.kind()));
  }

  @Override
  public List<ChartDraft> read() {
    if (numbered >= 0) {
      throw RollLayout.weightsOrRolls(request, headings, weights.get(0), numbered);
    } else if (request.forAPack()) {
      throw RollLayout.noRollColumn(request, null);
    } else if (request.dice() != null) {
      throw new DiagnosticException(
          headings.line(),
          "the numbers under `"
              + headings.nameOf(weights.get(0))
              + "` are weights, which settle the dice",
          "leave out `--dice`; or, if they are rolls, head them `Roll`");
    }
    int named = headings.named(request.column());
    List<LabelColumn> ranked =
        LabelColumn.ranked(
            headings,
            headings.grid().columns().filter(column -> !weights.contains(column)),
            body(headings).toList());
    int labels =
        named >= 0 && !weights.contains(named)
            ? named
            : ranked.isEmpty() ? headings.grid().width() : ranked.get(0).index();
    List<Integer> own = weights.contains(named) ? List.of(named) : withoutWorkedChances();
    return own.stream()
        .map(
            column ->
                own.size() > 1 ? draft(column, labels).forColumn(column) : draft(column, labels))
        .toList();
  }

  /** A sheet often works out each weight's chance in the next column. */
  private List<Integer> withoutWorkedChances() {
    if (weights.size() != 2) {
      return weights;
    }
    List<double[]> shares = new ArrayList<>();
    for (int column : weights) {
      double[] all =
          body(headings)
              .mapToDouble(
                  row ->
                      weightOf(headings.grid().cell(row, column))
                          .map(one -> one.value().doubleValue())
                          .orElse(0.0))
              .toArray();
      double sum = Arrays.stream(all).sum();
      shares.add(Arrays.stream(all).map(weight -> weight / sum).toArray());
    }
    List<Integer> counts =
        weights.stream()
            .filter(
                column ->
                    !Heading.CHANCE.matches(headings.over(column))
                        && Heading.WEIGHT.matches(headings.over(column)))
            .toList();
    boolean agree =
        IntStream.range(0, shares.get(0).length)
            .allMatch(i -> Math.abs(shares.get(0)[i] - shares.get(1)[i]) < 0.01);
    return agree && counts.size() == 1 ? counts : weights;
  }

  private ChartDraft draft(int column, int labels) {
    CellGrid grid = headings.grid();
    ChartDraft draft = new ChartDraft(headings, column);
    List<Integer> weighed =
        body(headings).filter(row -> weightOf(grid.cell(row, column)).isPresent()).toList();
    int first = headings.row() >= 0 || weighed.isEmpty() ? headings.row() + 1 : weighed.get(0);
    int last = weighed.isEmpty() ? -1 : weighed.get(weighed.size() - 1);
    Map<Integer, RowWeight> rows = new LinkedHashMap<>();
    for (int row : grid.rowsFrom(first).toList()) {
      Cell cell = grid.cell(row, column);
      boolean total =
          TOTAL.matcher(grid.cell(row, grid.firstFilled(row)).text()).matches()
              || (grid.cell(row, labels).isEmpty() && row >= last);
      boolean footer =
          row > last
              && grid.filled(row) == 1
              && (grid.followsABlank(row)
                  || row > last + 1
                  || ListLayout.isProse(grid.textOf(row)));
      if (total) {
        draft.notes.add("left out line " + grid.lineOf(row).line() + ", which sums up the others");
        draft.use(List.of(row));
      } else if (!footer && !headings.isRepeated(row, column)) {
        faultIn(cell).ifPresent(draft.problems::add);
        weightOf(cell)
            .filter(weight -> weight.value().getNumerator().signum() > 0)
            .ifPresent(weight -> rows.put(row, weight));
      }
    }
    draft.problems.throwIfAnyErrors();
    if (!rows.isEmpty()) {
      new WeightedDie(headings, column, request).share(draft, rows, labels);
    }
    return draft;
  }

  /** A blank leaves a row out only where there is a column for each chart. */
  private Optional<Diagnostic> faultIn(Cell cell) {
    if (cell.isEmpty() && weights.size() == 1) {
      return Optional.of(
          Diagnostic.error(cell.line(), "this row has no weight")
              .help("give it one, or 0 if it never comes up"));
    } else if (cell.number() == null && THOUSANDS_OR_DECIMALS.matcher(cell.text()).matches()) {
      return Optional.of(
          Diagnostic.error(cell.span(), "`" + cell.text() + "` may have thousands or decimals")
              .help("write it with digits alone"));
    } else if (cell.saysNothing() || weightOf(cell).isPresent()) {
      return Optional.empty();
    }
    return cell.failure()
        .or(
            () ->
                Optional.of(
                    Diagnostic.error(
                            cell.span(), "`" + Cell.brief(cell.text()) + "` is not a weight")
                        .help("write a number, or a chance such as `25%` or `1/4`")));
  }
}
