package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/**
 * A table that takes two rolls: one down the side and one across the top, or both beside each row.
 * The chart reads them as digits, as a d66 does.
 *
 * @param first the column of the first roll
 * @param across the columns that a grid's second roll heads; none if it has a column of its own
 */
record TwoRollLayout(HeadingRow headings, int first, List<Integer> across, ImportRequest request)
    implements Layout {
  private static final Pattern FIRST = Pattern.compile("(?i).*\\b(?:first|1st|tens)\\b.*");
  private static final Range FACES = new Range(0, 99);

  /** One row or cell of the table. With no second roll, it has them all. */
  private record Pick(int row, List<Range> first, List<Range> second, Cell label) {}

  static Optional<Layout> of(CellGrid grid, ImportRequest request) {
    int top =
        grid.rowsFrom(0)
            .filter(row -> grid.columns().filter(column -> grid.hasRoll(row, column)).count() > 1)
            .findFirst()
            .orElse(-1);
    if (top < 0) {
      return Optional.empty();
    }
    List<Integer> rolled = grid.columns().filter(column -> grid.hasRoll(top, column)).toList();
    int left = rolled.get(0);
    if (left > 0 && isGrid(grid, top, rolled)) {
      return request.column() != null
          ? Optional.empty()
          : Optional.of(new TwoRollLayout(new HeadingRow(grid, top), left - 1, rolled, request));
    }
    HeadingRow headings = HeadingRow.above(grid, top);
    String heading = headings.over(left);
    List<Range> firsts = grid.rollsFrom(headings.row() + 1, left).stream().distinct().toList();
    List<Range> seconds = grid.rollsFrom(top, left + 1);
    boolean paired =
        (headings.row() < 0 || Heading.ROLL.matches(heading) || FIRST.matcher(heading).matches())
            && rolled.contains(left + 1)
            && grid.width() > left + 2
            && RollSpans.areDisjoint(firsts)
            && !RollSpans.areDisjoint(seconds)
            // Each first roll has several rows; if each had one, the second column would be
            // results.
            && grid.rowsFrom(top + 1)
                .anyMatch(row -> grid.hasRoll(row, left + 1) && sharesItsRoll(grid, row, left));
    return paired
        ? Optional.of(new TwoRollLayout(headings, left, List.of(), request))
        : Optional.empty();
  }

  private static boolean sharesItsRoll(CellGrid grid, int row, int column) {
    Cell cell = grid.cell(row, column);
    Range before = RollSpans.hull(RollRangeParser.likeliest(grid.cell(row - 1, column + 1).text()));
    return (cell.isEmpty() || cell.text().equals(grid.cell(row - 1, column).text()))
        && RollSpans.followsOn(
            before.high(),
            RollSpans.hull(RollRangeParser.likeliest(grid.cell(row, column + 1).text())).low());
  }

  /** Numbers across the top that no dice give are levels or the like, with a chart for each. */
  private static boolean isGrid(CellGrid grid, int top, List<Integer> columns) {
    int side = columns.get(0) - 1;
    List<Range> rolls = rollsAcross(grid, top, columns);
    return columns.get(columns.size() - 1) == side + columns.size()
        && IntStream.rangeClosed(0, top).noneMatch(row -> grid.hasRoll(row, side))
        && grid.rollsIn(side) > 1
        && RollSpans.areComplete(rolls);
  }

  private static List<Range> rollsAcross(CellGrid grid, int top, List<Integer> columns) {
    return columns.stream()
        .flatMap(column -> RollRangeParser.likeliest(grid.cell(top, column).text()).stream())
        .toList();
  }

  @Override
  public List<ChartDraft> read() {
    ChartDraft draft = new ChartDraft(headings, first);
    List<Pick> picks = across.isEmpty() ? rowPicks(draft) : cellPicks(draft);
    draft.problems.throwIfAnyErrors();
    DiceFromRolls down =
        new DiceFromRolls(picks.stream().flatMap(pick -> pick.first().stream()).toList());
    DiceFromRolls along =
        new DiceFromRolls(picks.stream().flatMap(pick -> pick.second().stream()).toList());
    List<String> named = namedDice();
    String one = diceOf(down, named, first);
    String other =
        diceOf(
            along,
            named.stream().filter(dice -> named.size() == 1 || !dice.equals(one)).toList(),
            first + 1);
    Range ones = DiceFromRolls.spanOf(one).orElseThrow();
    Range others = DiceFromRolls.spanOf(other).orElseThrow();
    int base = others.high() < 10 ? 10 : 100;
    String dice =
        one.equals("d6") && other.equals("d6")
            ? "d66"
            : (one.contains(" ") ? "(" + one + ")" : one) + " * " + base + " + " + other;
    if (request.dice() == null && !request.forAPack()) {
      requireAgreement(named, one, other, dice);
    }
    draft.number(
        ChartFile.Basis.TWO_ROLLS,
        dice,
        "it takes two rolls, and the %s gives the %s"
            .formatted(
                across.isEmpty() ? "first" : "one down the side",
                base == 10 ? "tens" : "hundreds"));
    for (Pick pick : picks) {
      List<Range> ranges = new ArrayList<>();
      for (int roll = Math.min(ones.low(), down.written().low());
          roll <= Math.max(ones.high(), down.written().high());
          roll++) {
        int face = roll;
        if (pick.first().stream().anyMatch(range -> range.contains(face))) {
          for (Range second : pick.second().isEmpty() ? List.of(others) : pick.second()) {
            int low = second.low() == Integer.MIN_VALUE ? others.low() : second.low();
            int high = second.high() == Integer.MAX_VALUE ? others.high() : second.high();
            ranges.add(new Range(face * base + low, face * base + high));
          }
        }
      }
      draft.add(ranges, pick.label().span(), pick.label(), pick.label());
      draft.use(List.of(pick.row()));
    }
    return List.of(draft);
  }

  private List<Pick> cellPicks(ChartDraft draft) {
    CellGrid grid = headings.grid();
    List<Integer> rows =
        grid.rowsFrom(headings.row() + 1).filter(row -> grid.hasRoll(row, first)).toList();
    List<List<Range>> down = rolls(rows.stream().map(row -> grid.cell(row, first)).toList(), draft);
    List<List<Range>> along =
        rolls(across.stream().map(column -> grid.cell(headings.row(), column)).toList(), draft);
    List<Pick> picks = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      for (int j = 0; j < across.size(); j++) {
        picks.add(
            new Pick(
                rows.get(i), down.get(i), along.get(j), grid.cell(rows.get(i), across.get(j))));
      }
    }
    return picks;
  }

  private List<Pick> rowPicks(ChartDraft draft) {
    CellGrid grid = headings.grid();
    List<Integer> rows = new ArrayList<>();
    List<Cell> firsts = new ArrayList<>();
    for (int row : grid.rowsFrom(headings.row() + 1).toList()) {
      Cell cell = grid.cell(row, first);
      Cell second = grid.cell(row, first + 1);
      if (RollRangeParser.areIn(cell.text())
          || (cell.isEmpty() && !rows.isEmpty() && grid.hasRoll(row, first + 1))) {
        firsts.add(cell.isEmpty() ? firsts.get(firsts.size() - 1) : cell);
        rows.add(row);
        if (!second.saysNothing()
            && !second.text().equalsIgnoreCase("any")
            && !RollRangeParser.areIn(second.text())) {
          draft.problems.add(RollColumn.notARoll(second));
        }
      }
    }
    int named = headings.named(request.column());
    int labels =
        named >= 0
            ? named
            : LabelColumn.ranked(
                    headings,
                    grid.columns().filter(column -> column != first && column != first + 1),
                    rows)
                .get(0)
                .index();
    List<List<Range>> down = rolls(firsts, draft);
    List<List<Range>> along =
        rolls(rows.stream().map(row -> grid.cell(row, first + 1)).toList(), draft);
    return IntStream.range(0, rows.size())
        .mapToObj(
            i -> new Pick(rows.get(i), down.get(i), along.get(i), grid.cell(rows.get(i), labels)))
        .toList();
  }

  /** A side that runs 10, 20, 30 gives its tens. */
  private static List<List<Range>> rolls(List<Cell> cells, ChartDraft draft) {
    if (cells.stream().allMatch(cell -> cell.text().matches("\\d?0"))) {
      return cells.stream()
          .map(cell -> List.of(Range.of(Integer.parseInt(cell.text()) / 10)))
          .toList();
    }
    return RollColumn.read(cells, draft.notes, draft.problems);
  }

  /** The dice of the headings and the titles. */
  private List<String> namedDice() {
    List<String> lines =
        new ArrayList<>(List.of(headings.over(first).replaceAll("[/\\\\×]|(?<=\\d) ?x", " , ")));
    lines.add(across.isEmpty() ? headings.over(first + 1) : "");
    IntStream.range(0, headings.row()).forEach(row -> lines.add(headings.grid().textOf(row)));
    return DiceMention.in(lines).stream().map(DiceMention::dice).toList();
  }

  private String diceOf(DiceFromRolls rolls, List<String> named, int column) {
    List<DiceMention> own = across.isEmpty() ? DiceMention.in(headings.over(column)) : List.of();
    return Stream.concat(
            own.stream().map(mention -> rolls.fromZero(mention.dice())),
            named.stream().map(rolls::fromZero).filter(rolls::areSpannedBy))
        .findFirst()
        .or(rolls::dice)
        .or(
            () ->
                rolls.written().low() == 1 && request.dice() != null
                    ? Optional.of("d" + rolls.written().high())
                    : Optional.empty())
        .filter(
            dice ->
                DiceFromRolls.spanOf(dice)
                    .filter(span -> FACES.contains(span.low()) && FACES.contains(span.high()))
                    .isPresent())
        .filter(
            dice -> FACES.contains(rolls.written().low()) && FACES.contains(rolls.written().high()))
        .orElseThrow(
            () ->
                new DiagnosticException(
                    headings.line(),
                    "this table takes two rolls, and for one of them "
                        + rolls.inWords()
                        + ", which fits no common dice",
                    "look for a missing row or column, or name both dice in the heading"));
  }

  /** Where only one die is named, the numbers across the top may be levels and no roll at all. */
  private void requireAgreement(List<String> named, String one, String other, String both) {
    String plain = other.replace(" - 1", "");
    Set<String> forBoth = new HashSet<>(List.of(plain, other, "d66", "d100"));
    forBoth.add("2" + plain);
    String corner = headings.over(first);
    boolean silent = named.isEmpty() && (corner.isEmpty() || Heading.ROLL.matches(corner));
    if (!across.isEmpty()
        && !silent
        && (named.stream().noneMatch(forBoth::contains)
            || corner.matches("(?i).*\\b(?:level|lvl|tier|turn|round|players)\\b.*"))) {
      throw new DiagnosticException(
          headings.line(),
          "the numbers across the top may be a second roll, or each column may be a chart on "
              + one,
          "give %s for two rolls, or %s for one column"
              .formatted(
                  ImportRequest.flag("dice", both),
                  ImportRequest.flag("column", headings.nameOf(across.get(0)))));
    }
  }
}
