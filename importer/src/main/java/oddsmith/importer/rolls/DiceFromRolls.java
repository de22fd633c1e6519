package oddsmith.importer.rolls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oddsmith.engine.types.Range;

/** The dice that a chart's rolls suggest by themselves. */
public final class DiceFromRolls {
  private static final List<Integer> SIDES = List.of(6, 2, 3, 4, 8, 10, 12, 20, 30, 100, 1000);
  private static final int MOST_DICE = 10;

  private static final int MOST_FUDGE_DICE = 4;
  private static final int USUAL_MODIFIER = 3;

  /** The dice that charts with modifiers are rolled on. */
  private static final Map<String, Range> MODIFIED =
      new TreeMap<>(
          Map.of(
              "d6",
              new Range(1, 6),
              "2d6",
              new Range(2, 12),
              "3d6",
              new Range(3, 18),
              "d8",
              new Range(1, 8),
              "d10",
              new Range(1, 10),
              "d12",
              new Range(1, 12),
              "d20",
              new Range(1, 20),
              "d100",
              new Range(1, 100)));

  private final int[] ends;
  private final Range written;
  private final boolean openBelow;
  private final boolean openAbove;

  public DiceFromRolls(List<Range> ranges) {
    ends =
        ranges.stream()
            .flatMapToInt(range -> IntStream.of(range.low(), range.high()))
            .filter(end -> end != Integer.MIN_VALUE && end != Integer.MAX_VALUE)
            .sorted()
            .toArray();
    written = new Range(ends[0], ends[ends.length - 1]);
    openBelow = ranges.stream().anyMatch(range -> range.low() == Integer.MIN_VALUE);
    openAbove = ranges.stream().anyMatch(range -> range.high() == Integer.MAX_VALUE);
  }

  /** From the least number that a row has to the greatest. */
  public Range written() {
    return written;
  }

  public String inWords() {
    return "the rolls run from "
        + written.low()
        + (openBelow ? " or less" : "")
        + " to "
        + written.high()
        + (openAbove ? " or more" : "");
  }

  public Optional<String> dice() {
    return digitDice().or(() -> openBelow || openAbove ? reaching() : spanning());
  }

  /** One die with this many sides. */
  public static String die(long sides) {
    return sides == 66 || sides == 666 ? "d(" + sides + ")" : "d" + sides;
  }

  public static String plus(String dice, int amount) {
    return amount == 0 ? dice : dice + (amount < 0 ? " - " : " + ") + Math.abs(amount);
  }

  public boolean isOpen() {
    return openBelow || openAbove;
  }

  /** A d10 is printed 0 to 9, and percentile dice 00 to 99. */
  public String fromZero(String dice) {
    boolean fromZero =
        (dice.equals("d10") && written.equals(new Range(0, 9)))
            || (dice.equals("d100") && written.equals(new Range(0, 99)));
    return fromZero ? dice + " - 1" : dice;
  }

  /** Whether the rolls start and stop where these dice do. */
  public boolean areSpannedBy(String dice) {
    return spanOf(dice)
        .filter(span -> openBelow ? span.low() <= written.low() : span.low() == written.low())
        .filter(span -> openAbove ? span.high() >= written.high() : span.high() == written.high())
        .isPresent();
  }

  public static Optional<Range> spanOf(String dice) {
    return RollOdds.ifPlain(dice).map(odds -> new Range(odds.firstKey(), odds.lastKey()));
  }

  /** These dice and the fixed number that makes them span the rolls, if one does. */
  public Optional<String> shifted(String dice) {
    return spanOf(dice)
        .filter(span -> span.size() == written.size())
        .map(span -> plus(dice, written.low() - span.low()));
  }

  /** Less common dice that span the rolls, to be offered and never assumed. */
  public List<String> unusualDice() {
    List<String> found = new ArrayList<>();
    if (written.low() == -written.high() && written.high() > 0) {
      if (written.high() <= MOST_FUDGE_DICE) {
        found.add(written.high() + "dF");
      }
      if (SIDES.contains(written.high() + 1)) {
        found.add(die(written.high() + 1) + " - " + die(written.high() + 1));
      }
    }
    if (SIDES.contains((int) written.size())) {
      found.add(plus(die(written.size()), written.low() - 1));
    }
    shifted("2d6").ifPresent(found::add);
    return found;
  }

  /** The common dice that these rolls run a little beyond, as they would for a modifier. */
  public Optional<String> exceededDice() {
    return MODIFIED.entrySet().stream()
        .filter(dice -> excessOver(dice.getValue()) <= 2 * USUAL_MODIFIER)
        .min(Comparator.comparingLong(dice -> excessOver(dice.getValue())))
        .map(Map.Entry::getKey);
  }

  private long excessOver(Range span) {
    Range usual = new Range(0, USUAL_MODIFIER);
    return usual.contains(span.low() - written.low())
            && usual.contains(written.high() - span.high())
        ? written.size() - span.size()
        : Long.MAX_VALUE;
  }

  /**
   * Rolls whose digits are all 1 to 6 are a d66 even with a row missing, which is then an error.
   */
  private Optional<String> digitDice() {
    for (Range all : List.of(new Range(11, 66), new Range(111, 666))) {
      boolean onlyItsDigits =
          Arrays.stream(ends)
              .allMatch(end -> all.contains(end) && String.valueOf(end).matches("[1-6]+"));
      if (onlyItsDigits || written.equals(all)) {
        return Optional.of("d" + all.high());
      }
    }
    return Optional.empty();
  }

  private Optional<String> spanning() {
    int count = written.low();
    if (count == 0 && (written.high() == 9 || written.high() == 99)) {
      return Optional.of("d" + (written.high() + 1) + " - 1");
    }
    if (count < 1 || count > MOST_DICE || written.high() % count != 0) {
      return Optional.empty();
    }
    int sides = written.high() / count;
    boolean common =
        SIDES.contains(sides)
            && (count == 1 || sides == 6 || (count <= 4 && sides > 2 && sides <= 20));
    return common ? Optional.of((count == 1 ? "" : count) + "d" + sides) : Optional.empty();
  }

  /** An open end hides where the dice stop, so only a d6, 2d6 or an exact fit is a fair guess. */
  private Optional<String> reaching() {
    for (int count = 1; count <= 2; count++) {
      boolean bottom = openBelow ? written.low() >= count : written.low() == count;
      boolean top = openAbove ? written.high() <= 6 * count : written.high() == 6 * count;
      if (bottom && top) {
        return Optional.of(count == 1 ? "d6" : "2d6");
      }
    }
    return written.high() >= 10 && written.low() <= 3 ? spanning() : Optional.empty();
  }
}
