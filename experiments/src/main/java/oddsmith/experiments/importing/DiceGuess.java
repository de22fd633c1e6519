package oddsmith.experiments.importing;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.sheet.ChartFile;
import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Range;

/**
 * The dice that a chart's rolls suggest.
 *
 * @param reason why, in words that follow "because"
 */
record DiceGuess(String dice, String reason) {
  private static final List<Integer> SIDES = List.of(6, 2, 3, 4, 8, 10, 12, 20, 30, 100, 1000);
  private static final Pattern IN_A_HEADING =
      Pattern.compile("[^-+\\d]*\\b(\\d?)[dw](\\d{1,4}|%)(?!\\w)[^-+\\d]*");
  private static final int MOST_DICE = 10;

  static DiceGuess of(ChartFile file, String name) {
    Matcher named = IN_A_HEADING.matcher(file.rollHeading().toLowerCase(Locale.ROOT));
    if (file.rollHeading().length() < 100 && named.matches()) {
      String dice = named.group(1).replace("1", "") + "d" + named.group(2).replace("%", "100");
      return new DiceGuess(dice, "the rolls are headed so");
    }
    List<Range> ranges = file.entries().stream().flatMap(entry -> entry.ranges().stream()).toList();
    int[] ends =
        ranges.stream()
            .flatMapToInt(range -> IntStream.of(range.low(), range.high()))
            .filter(end -> end != Integer.MIN_VALUE && end != Integer.MAX_VALUE)
            .sorted()
            .toArray();
    Range written = new Range(ends[0], ends[ends.length - 1]);
    boolean openBelow = ranges.stream().anyMatch(range -> range.low() == Integer.MIN_VALUE);
    boolean openAbove = ranges.stream().anyMatch(range -> range.high() == Integer.MAX_VALUE);
    String runs =
        "the rolls run from "
            + written.low()
            + (openBelow ? " or less" : "")
            + " to "
            + written.high()
            + (openAbove ? " or more" : "");

    Optional<String> dice =
        digitDice(ends, written)
            .or(
                () ->
                    openBelow || openAbove
                        ? reaching(written, openBelow, openAbove)
                        : spanning(written));
    return new DiceGuess(dice.orElseThrow(() -> unknown(name, runs, written)), runs);
  }

  /**
   * Rolls whose digits are all 1 to 6 are a d66 even with a row missing, which is then an error.
   */
  private static Optional<String> digitDice(int[] ends, Range written) {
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

  private static Optional<String> spanning(Range written) {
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
  private static Optional<String> reaching(Range written, boolean openBelow, boolean openAbove) {
    for (int count = 1; count <= 2; count++) {
      boolean bottom = openBelow ? written.low() >= count : written.low() == count;
      boolean top = openAbove ? written.high() <= 6 * count : written.high() == 6 * count;
      if (bottom && top) {
        return Optional.of(count == 1 ? "d6" : "2d6");
      }
    }
    return written.high() >= 10 && written.low() <= 3 ? spanning(written) : Optional.empty();
  }

  private static BadInput unknown(String name, String runs, Range written) {
    String example = written.low() == 1 ? "d" + written.high() : "\"d6 + 1\"";
    return new BadInput(
        Diagnostic.error(
                "can't tell the dice of `" + name + "`: " + runs + ", which fits no common dice")
            .help(
                "look for a missing first or last row, or name the dice, as in `--dice "
                    + example
                    + "`"));
  }
}
