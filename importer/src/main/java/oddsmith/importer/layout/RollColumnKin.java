package oddsmith.importer.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.RollSpans;
import oddsmith.importer.sheet.CellGrid;
import oddsmith.importer.sheet.Heading;

/** Finds the other columns that hold rolls, given one that does. */
record RollColumnKin(CellGrid grid, int heading, int rolls) {

  /** The columns in which one chart goes on beside itself, from left to right. */
  List<Integer> blocks(int tops) {
    List<Integer> alike =
        grid.columns()
            .filter(column -> headingOf(column).equalsIgnoreCase(headingOf(rolls)))
            .toList();
    if (alike.size() > 1 && (isHeaded(rolls, Heading.ROLL) || isHeaded(rolls, Heading.FROM))) {
      return alike;
    }
    int width = tops == rolls + 1 ? 2 : 1;
    List<Integer> blocks =
        grid.columns()
            .filter(
                column ->
                    column == rolls
                        || (mayGoOn(column)
                            && !ranges(column).isEmpty()
                            && (column < rolls
                                || RollSpans.hull(ranges(column)).low()
                                    > RollSpans.hull(ranges(rolls)).low())
                            && isLabelled(column, width)))
            .toList();
    List<Range> all = new ArrayList<>();
    blocks.forEach(column -> all.addAll(ranges(column)));
    return blocks.size() > 1 && RollSpans.areDisjoint(all) && (width == 2 || mostlyFollowOn(all))
        ? blocks
        : List.of(rolls);
  }

  private boolean mayGoOn(int column) {
    return headingOf(column).isEmpty()
        || headingOf(column).equalsIgnoreCase(headingOf(rolls))
        || isHeaded(column, Heading.ROLL);
  }

  /** Whether most rolls have a label on their right, as many cells away as the rolls take. */
  private boolean isLabelled(int column, int width) {
    List<Integer> rolled = rows().filter(row -> grid.hasRoll(row, column)).toList();
    long labelled =
        rolled.stream()
            .filter(row -> width == 1 || grid.hasRoll(row, column + 1))
            .filter(row -> !grid.cell(row, column + width).isEmpty())
            .filter(
                row ->
                    !grid.hasRoll(row, column + width) || !grid.cell(row, rolls + width).isWords())
            .count();
    return 2 * labelled > rolled.size();
  }

  /** The columns that each roll for the same labels, as for each terrain; none if there is one. */
  List<Integer> alternatives() {
    List<Integer> found =
        grid.columns().filter(column -> column == rolls || isAlternative(column)).toList();
    return found.size() > 1 && found.size() < grid.width() ? found : List.of();
  }

  private boolean isAlternative(int column) {
    List<Range> own = ranges(column);
    List<Range> first = ranges(rolls);
    if (own.isEmpty() || first.isEmpty() || own.get(0).low() > Math.max(3, first.get(0).low())) {
      return false;
    }
    // A number in every row is likelier a price or a score.
    boolean spread =
        grid.hasRanges(column)
            || rows()
                .anyMatch(row -> grid.hasRoll(row, rolls) && grid.cell(row, column).saysNothing());
    boolean tiles = RollSpans.areDisjoint(own) && mostlyFollowOn(own);
    if (isHeaded(rolls, Heading.ROLL)) {
      return isHeaded(column, Heading.ROLL) && tiles && spread;
    }
    boolean sameTop = own.get(own.size() - 1).high() == first.get(first.size() - 1).high();
    return spread && (sameTop || (own.size() > 1 && tiles));
  }

  /** One gap is allowed in a long chart, so that a missing row is an error and hides no column. */
  private static boolean mostlyFollowOn(List<Range> ranges) {
    List<Range> sorted = RollSpans.sorted(ranges);
    List<Long> gaps =
        IntStream.range(1, sorted.size())
            .filter(i -> !RollSpans.followsOn(sorted.get(i - 1).high(), sorted.get(i).low()))
            .mapToObj(i -> (long) sorted.get(i).low() - sorted.get(i - 1).high() - 1)
            .toList();
    return gaps.isEmpty() || (sorted.size() > 4 && gaps.equals(List.of(1L)));
  }

  private List<Range> ranges(int column) {
    return RollSpans.sorted(grid.rollsFrom(heading + 1, column));
  }

  private Stream<Integer> rows() {
    return grid.rowsFrom(heading + 1);
  }

  private String headingOf(int column) {
    return new HeadingRow(grid, heading).over(column);
  }

  private boolean isHeaded(int column, Heading words) {
    return words.matches(headingOf(column));
  }
}
