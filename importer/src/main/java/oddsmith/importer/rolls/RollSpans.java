package oddsmith.importer.rolls;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.types.Range;

/** How some ranges of rolls lie together. */
public final class RollSpans {
  /** No dice start higher than 4d6 does, but for those that are read as digits. */
  private static final int HIGHEST_START = 4;

  private RollSpans() {}

  /** Whether a roll comes straight after another. On a d66, 21 comes after 16. */
  public static boolean followsOn(int last, int next) {
    return next == last + 1L
        || (last > 10 && last % 10 == 6 && next == last + (last % 100 == 66 ? 45L : 5L));
  }

  public static boolean canStartAChart(int roll) {
    return roll <= HIGHEST_START || roll == 11 || roll == 111;
  }

  public static Range hull(List<Range> ranges) {
    return new Range(
        ranges.stream().mapToInt(Range::low).min().orElse(0),
        ranges.stream().mapToInt(Range::high).max().orElse(-1));
  }

  public static List<Range> sorted(List<Range> ranges) {
    return ranges.stream().sorted(Comparator.comparingInt(Range::low)).toList();
  }

  public static boolean areDisjoint(List<Range> ranges) {
    List<Range> sorted = sorted(ranges);
    return IntStream.range(1, sorted.size())
        .allMatch(i -> sorted.get(i - 1).high() < sorted.get(i).low());
  }

  /** Whether they start where a chart may, and leave no roll out and take none twice. */
  public static boolean areWhole(List<Range> ranges) {
    List<Range> sorted = sorted(ranges);
    return !sorted.isEmpty()
        && canStartAChart(sorted.get(0).low())
        && IntStream.range(1, sorted.size())
            .allMatch(i -> followsOn(sorted.get(i - 1).high(), sorted.get(i).low()));
  }

  /** Whether they are whole, and all the rolls of common dice. 2 to 6 is likelier a 2d6 begun. */
  public static boolean areComplete(List<Range> ranges) {
    return areWhole(ranges)
        && new DiceFromRolls(ranges)
            .dice()
            .filter(dice -> !dice.matches("\\d+d3"))
            .filter(dice -> !dice.matches("d66+") || hull(ranges).high() % 100 == 66)
            .isPresent();
  }
}
