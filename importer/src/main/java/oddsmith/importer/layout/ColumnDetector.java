package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/** Finds the parts of a grid: the heading, and the columns that hold rolls, labels and values. */
final class ColumnDetector {
  private static final Pattern STARTS_LIKE_A_ROLL =
      Pattern.compile(
          "[+<>≤≥]?\\d|nat(?:ural)? ?\\d|(?:otherwise|else|doubles?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$",
          Pattern.CASE_INSENSITIVE);

  private final CellGrid grid;

  /** The row of the headings, or -1. */
  private final int heading;

  private final List<Integer> body;

  /** The column of the ranges' tops, where they have one of their own; otherwise -1. */
  private final int tops;

  private final List<Integer> blocks;
  private final List<Integer> alternatives;
  private final List<LabelColumn> candidates;
  private final int values;

  /** For a grid that has some rolls. */
  ColumnDetector(CellGrid grid) {
    this(grid, -1, -1);
  }

  private ColumnDetector(CellGrid grid, int alternative, int results) {
    this.grid = grid;
    int fit = grid.fit();
    List<Integer> numeric =
        grid.columns().filter(column -> 2 * grid.rollsIn(column) > fit).toList();
    int likeliest = likeliestRolls(numeric);
    tops = topsOf(likeliest, numeric);
    heading = headingOver(likeliest);
    body = grid.rowsFrom(heading + 1).toList();

    RollColumnKin kin = new RollColumnKin(grid, heading, likeliest);
    List<Integer> sideBySide = kin.blocks(tops);
    alternatives = sideBySide.size() > 1 || tops >= 0 ? List.of() : kin.alternatives();
    blocks = alternative >= 0 ? List.of(alternative) : sideBySide;
    candidates = labelColumns();
    values = results < 0 ? labels() : results;
  }

  /** With one of the alternatives for its rolls, and a column for its results. -1 leaves either. */
  ColumnDetector reading(int alternative, int results) {
    return alternative < 0 && results < 0 ? this : new ColumnDetector(grid, alternative, results);
  }

  private int likeliestRolls(List<Integer> numeric) {
    // With nothing else to be the labels, `1 1-2`, `2 3-4` are rolls and their results.
    if (grid.width() == 2
        && numeric.size() == 2
        && RollSpans.areWhole(grid.rollsFrom(0, 0))
        && !grid.hasRanges(0)
        && headedRow(1, Heading.ROLL) < 0
        && grid.hasRanges(1)) {
      return 0;
    }
    int likeliest =
        Collections.max(
            numeric,
            Comparator.comparing((Integer column) -> headedRow(column, Heading.ROLL) >= 0)
                .thenComparing(grid::hasRanges)
                .thenComparing(column -> topsOf(column, numeric) >= 0)
                .thenComparing(this::countsUp));
    return numeric.stream()
        .filter(column -> topsOf(column, numeric) == likeliest)
        .findFirst()
        .orElse(likeliest);
  }

  private int headingOver(int rolls) {
    int headed = headedRow(rolls, Heading.ROLL);
    if (headed >= 0) {
      return headed;
    }
    List<Integer> above =
        IntStream.range(0, grid.rows().size())
            .takeWhile(row -> !grid.hasRoll(row, rolls) || grid.filled(row) < 2)
            .filter(row -> grid.filled(row) > 1 && !startsLikeARoll(grid.cell(row, rolls)))
            .boxed()
            .toList();
    // A row with nothing in this column may be the first of another column's chart.
    return above.stream()
        .filter(
            row ->
                !grid.cell(row, rolls).saysNothing()
                    || row.equals(above.get(0))
                    || grid.cell(row, 0).isEmpty())
        .max(Comparator.naturalOrder())
        .orElse(-1);
  }

  /**
   * The row with such a heading over this column, or -1. It must stand above most of the rolls, and
   * is the last before the next roll, since a title may look like one.
   */
  private int headedRow(int column, Heading words) {
    int found = -1;
    int rollsAbove = 0;
    int most = grid.rollsIn(column) / 2;
    for (int row = 0; row < grid.rows().size() && rollsAbove < Math.max(1, most); row++) {
      if (grid.hasRoll(row, column)) {
        if (found >= 0) {
          break;
        }
        rollsAbove++;
      } else if (grid.filled(row) > 1 && words.matches(grid.cell(row, column).text())) {
        // In the row `1-2,2d6` the dice are a result.
        found = grid.hasRoll(row, 0) ? found : row;
      }
    }
    return found;
  }

  /** How many of a column's numbers are followed somewhere by the next: prices seldom are. */
  private long countsUp(int column) {
    Set<Integer> numbers =
        grid.rangesIn(column).stream()
            .flatMap(List::stream)
            .map(Range::low)
            .collect(Collectors.toSet());
    return numbers.stream().filter(number -> numbers.contains(number + 1)).count();
  }

  /**
   * The column that ends the ranges which this one starts, by its heading or its numbers; or -1.
   */
  private int topsOf(int column, List<Integer> numeric) {
    if (grid.hasRanges(column)) {
      return -1;
    }
    if (headedRow(column, Heading.FROM) >= 0) {
      return grid.columns()
          .filter(other -> other != column && headedRow(other, Heading.TO) >= 0)
          .findFirst()
          .orElse(-1);
    }
    return numeric.contains(column + 1)
            && followOn(grid.rangesIn(column), grid.rangesIn(column + 1))
        ? column + 1
        : -1;
  }

  /** Whether the pairs are ranges, not all of one roll, and most start where the last left off. */
  private static boolean followOn(List<List<Range>> lows, List<List<Range>> highs) {
    if (lows.size() != highs.size()
        || lows.equals(highs)
        || Stream.concat(lows.stream(), highs.stream()).anyMatch(List::isEmpty)) {
      return false;
    }
    int joins = 0;
    for (int i = 1; i < lows.size(); i++) {
      int last = highs.get(i - 1).get(0).high();
      joins += RollSpans.followsOn(last, lows.get(i).get(0).low()) ? 1 : 0;
    }
    return 4 * joins >= 3 * (lows.size() - 1) && joins > 0;
  }

  static boolean startsLikeARoll(Cell cell) {
    return STARTS_LIKE_A_ROLL.matcher(cell.text()).lookingAt()
        && !Heading.ROLL.matches(cell.text());
  }

  /** The columns that might hold the labels, likeliest first. */
  private List<LabelColumn> labelColumns() {
    return LabelColumn.ranked(
        headings(),
        grid.columns()
            .filter(
                column ->
                    column != tops && !blocks.contains(column) && !alternatives.contains(column))
            .filter(column -> blocks.size() == 1 || (column > rolls() && column < blocks.get(1))),
        body.stream().filter(row -> grid.hasRoll(row, rolls())).toList());
  }

  HeadingRow headings() {
    return new HeadingRow(grid, heading);
  }

  int heading() {
    return heading;
  }

  /** The rows under the heading. */
  List<Integer> body() {
    return body;
  }

  int rolls() {
    return blocks.get(0);
  }

  int tops() {
    return tops;
  }

  /** The columns of rolls: more than one where a long chart goes on beside itself. */
  List<Integer> blocks() {
    return blocks;
  }

  /** Where the labels have several columns of rolls, as for each terrain, all of those. */
  List<Integer> alternatives() {
    return alternatives;
  }

  int labels() {
    return candidates.isEmpty() ? grid.width() : candidates.get(0).index();
  }

  /** The column of the labels; or if another is about as likely to be meant, all of their kind. */
  List<Integer> likelyLabels() {
    List<LabelColumn> akin =
        candidates.stream().filter(other -> other.isAkinTo(candidates.get(0))).toList();
    boolean several =
        akin.stream().filter(other -> other.rivals(candidates.get(0))).count() > 1
            || akin.stream()
                    .filter(other -> Heading.SETTING.matches(headingOf(other.index())))
                    .count()
                > 1;
    return several ? akin.stream().map(LabelColumn::index).sorted().toList() : List.of(labels());
  }

  int values() {
    return values;
  }

  String headingOf(int column) {
    return headings().over(column);
  }

  /** Which columns were read, where there was a choice. */
  Optional<String> choice() {
    List<String> left = new ArrayList<>();
    candidates.stream()
        .skip(1)
        .filter(column -> column.length() > 0)
        .map(LabelColumn::index)
        .sorted()
        .forEach(column -> left.add("`" + headings().nameOf(column) + "`"));
    if (left.isEmpty() && tops < 0 && blocks.size() == 1) {
      return Optional.empty();
    }
    return Optional.of(
        "took the rolls from column "
            + Spelling.list(blocks.stream().map(CellGrid::letter).toList(), "and")
            + (tops < 0 ? "" : " to " + CellGrid.letter(tops))
            + ", and the labels from column "
            + Spelling.list(
                blocks.stream().map(block -> CellGrid.letter(labels() + block - rolls())).toList(),
                "and")
            + (left.isEmpty() ? "" : "; left out " + Spelling.list(left, "and")));
  }
}
