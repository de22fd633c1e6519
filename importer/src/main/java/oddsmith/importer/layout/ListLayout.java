package oddsmith.importer.layout;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.DiceMention;
import oddsmith.importer.rolls.RollOdds;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;

/** A plain list, whose rows are each as likely as the next. */
record ListLayout(CellGrid grid, ImportRequest request) implements Layout {
  private static final Pattern BULLET = Pattern.compile("\\h?[*•+–-]\\h");
  private static final Pattern A_TITLE = Pattern.compile("\\h*#.*|.*:\\W*|\\h*\\*\\*.*\\*\\*\\h*");
  private static final Pattern A_HEADING =
      Pattern.compile(
          "(?i)(?:name|result|item|event|encounter|outcome|option|card|label)s?|entr(?:y|ies)");
  private static final Pattern LIKE_A_TITLE =
      Pattern.compile(
          "(?i)\\b(?:table|list|chart|random|names|events|encounters|results|items|loot|rumou?rs|weather)\\b");
  private static final Set<Integer> SIDES = Set.of(4, 6, 8, 10, 12, 20, 100);
  private static final int WORDS_IN_AN_ITEM = 8;

  static Optional<Layout> of(CellGrid grid, ImportRequest request) {
    return grid.height() > 1 && (isOneColumn(grid) || request.weighsEqually())
        ? Optional.of(new ListLayout(grid, request))
        : Optional.empty();
  }

  static boolean isOneColumn(CellGrid grid) {
    return grid.fit() == 0 && grid.rowsFrom(0).allMatch(row -> grid.filled(row) == 1);
  }

  static boolean isBulleted(CellGrid grid, int row) {
    return BULLET.matcher(grid.lineOf(row).text()).lookingAt();
  }

  /** Whether a line is marked as a title. */
  static boolean isTitle(CellGrid grid, int row) {
    return !isBulleted(grid, row) && A_TITLE.matcher(grid.lineOf(row).text()).matches();
  }

  @Override
  public List<ChartDraft> read() {
    if (request.forAPack()) {
      throw RollLayout.noRollColumn(request, null);
    }
    List<Integer> wide = grid.rowsFrom(0).filter(row -> grid.filled(row) > 1).toList();
    // Numbers that start some pasted lines, and don't count them off, are part of the items.
    List<Range> numbers = grid.width() > 2 ? List.of() : grid.rollsFrom(0, 0);
    boolean inColumns = wide.size() > 1 && (numbers.isEmpty() || RollSpans.areWhole(numbers));
    boolean headed =
        inColumns && grid.columns().noneMatch(column -> grid.hasRoll(wide.get(0), column));
    HeadingRow headings = new HeadingRow(grid, headed ? wide.get(0) : -1);
    List<Integer> rows = inColumns ? wide.subList(headed ? 1 : 0, wide.size()) : items();
    int named = inColumns ? headings.named(request.column()) : -1;
    int labels =
        named >= 0 ? named : LabelColumn.ranked(headings, grid.columns(), rows).get(0).index();
    ChartDraft draft = new ChartDraft(headings, labels);
    draft.number(
        ChartFile.Basis.LIST,
        DiceFromRolls.die(rows.size()),
        "it is a list of " + Spelling.counted(rows.size(), "row") + ", each as likely as the next");
    for (int i = 0; i < rows.size(); i++) {
      Cell label = inColumns ? grid.cell(rows.get(i), labels) : whole(rows.get(i));
      draft.add(List.of(Range.of(i + 1)), label.span(), label, label);
    }
    draft.use(rows);
    return List.of(draft);
  }

  private Cell whole(int row) {
    return grid.filled(row) == 1
        ? grid.cell(row, grid.firstFilled(row))
        : new Cell(grid.textOf(row), grid.lineOf(row));
  }

  /** The lines with bullets, or else all those under the title. */
  private List<Integer> items() {
    List<Integer> bulleted = grid.rowsFrom(0).filter(row -> isBulleted(grid, row)).toList();
    if (bulleted.size() > 1) {
      return bulleted;
    }
    int first = 0;
    while (first < grid.height() - 1 && (isTitle(grid, first) || (first == 0 && headsTheRest()))) {
      first++;
    }
    List<Integer> rows = grid.rowsFrom(first).toList();
    if (request.weighsEqually()) {
      return rows;
    } else if (first == 0
        && (rows.size() < 3 || rows.stream().map(grid::textOf).anyMatch(ListLayout::isProse))) {
      throw new DiagnosticException(
          Diagnostic.error("`" + request.file() + "` holds no chart: no row has a roll and a label")
              .help(
                  "give each row both, as in `11-12 Wizard's Tower`; or, if each line is a row of a list, give `--weights equal`"));
    } else if (first == 0 && mayHaveAHeading()) {
      String line = Cell.brief(grid.textOf(0));
      throw new DiagnosticException(
          grid.lineOf(0),
          "`" + line + "` may be this list's heading, or its first row",
          "give "
              + ImportRequest.flag("column", line)
              + " for a heading, or `--weights equal` for a row");
    }
    return rows;
  }

  /** A column mostly has one. Pasted lines have none if they are just enough for a die. */
  private boolean mayHaveAHeading() {
    return grid.width() == 1
        || !grid.name().isEmpty()
        || !SIDES.contains(grid.height())
        || LIKE_A_TITLE.matcher(grid.textOf(0)).find();
  }

  private boolean headsTheRest() {
    String line = grid.textOf(0);
    boolean setApart = grid.followsABlank(1) && grid.height() > 2 && !grid.followsABlank(2);
    return Cell.brief(line).equalsIgnoreCase(request.column())
        || setApart
        || A_HEADING.matcher(line).matches()
        || namesTheCount(line);
  }

  /** As {@code d6 Names} does over six more lines. An item may be {@code d6 rats}. */
  private boolean namesTheCount(String line) {
    return DiceMention.in(line).stream()
        .anyMatch(
            mention ->
                line.matches("(?i).*\\broll\\b.*|.*\\)")
                    || RollOdds.ifPlain(mention.dice())
                        .filter(odds -> odds.size() == grid.height() - 1)
                        .isPresent());
  }

  static boolean isProse(String text) {
    return text.endsWith(".")
        || text.split(" ", -1).length > WORDS_IN_AN_ITEM
        || text.codePoints().noneMatch(Character::isLetter);
  }
}
