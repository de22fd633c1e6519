package oddsmith.importer.chart;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.source.Printable;
import oddsmith.engine.types.Range;
import oddsmith.importer.layout.ChartFile;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.RollOdds;
import oddsmith.importer.rolls.RollSpans;

/**
 * What a chart is rolled on.
 *
 * @param modifier what the chart takes as its argument, such as {@code + bonus}; may be empty
 * @param usual that argument's default
 * @param reason why these were taken, in words to follow "because"; empty if they were given
 */
public record ChartDice(String dice, String modifier, int usual, String reason) {
  private static final Pattern MODIFIED =
      Pattern.compile("(.*\\S)\\s*([-+])\\s*(?![dD][F%]$)([a-zA-Z_]+)");
  private static final int LARGEST_DEFAULT = 20;

  ChartDice(String dice, String reason) {
    this(dice, "", 0, reason);
  }

  /** Such as {@code 2d6} or {@code d6 + bonus}. */
  static ChartDice given(String typed, ChartFile chart) {
    String dice = Printable.of(typed).strip();
    Matcher parts = MODIFIED.matcher(dice);
    return parts.matches()
        ? modified(parts.group(1), parts.group(2) + " " + parts.group(3), "", chart)
        : new ChartDice(dice, "");
  }

  /** Its argument's default is 0, or else the least that leaves a row for every roll. */
  static ChartDice modified(String dice, String modifier, String reason, ChartFile chart) {
    String named =
        modifier.substring(0, 2)
            + new RuleNames(Set.of("roll")).fresh(RuleNames.of(modifier.substring(2), "bonus"));
    Set<Integer> rolls = RollOdds.of(dice, Effort.FULL).keySet();
    Range rows = RollSpans.hull(chart.ranges());
    long sign = modifier.startsWith("-") ? -1 : 1;
    int usual =
        IntStream.rangeClosed(0, LARGEST_DEFAULT)
            .filter(amount -> rolls.stream().allMatch(roll -> rows.contains(roll + sign * amount)))
            .findFirst()
            .orElse(0);
    return new ChartDice(dice, named, usual, reason);
  }

  /** The name of the chart's argument; empty if it has none. */
  public String argument() {
    return modifier.isEmpty() ? "" : modifier.substring(2);
  }

  /** As the rules have them. */
  public String written() {
    return (dice + " " + modifier).strip();
  }

  /** With the argument at its default. */
  public String rolled() {
    return DiceFromRolls.plus(dice, modifier.startsWith("-") ? -usual : usual);
  }

  public String assumption() {
    return reason.isEmpty() ? "" : "assumed " + written() + ", because " + reason;
  }
}
