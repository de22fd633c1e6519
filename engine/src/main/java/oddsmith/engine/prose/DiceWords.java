package oddsmith.engine.prose;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;

/**
 * Says a dice term: "4D6 (keep the highest 3)".
 *
 * @param say words for a count, a face or the like
 */
record DiceWords(Function<Expression, String> say) {
  String of(Expression.Dice dice) {
    String count = say.apply(dice.count());
    List<String> sides = dice.sides().stream().map(say).toList();
    String die =
        switch (dice.die()) {
          case NUMBERED -> numbered(sides.get(0));
          case D66 -> "D66";
          case D666 -> "D666";
          case FUDGE -> "a Fudge die";
          case LISTED -> "a die marked " + Spelling.list(sides, "and");
        };
    String all;
    if (count.equals("1")) {
      all = die;
    } else if (!count.matches("\\d+")) {
      all = "as many of " + die + " as " + count;
    } else {
      all = die.startsWith("D") ? count + die : count + " of " + die;
    }
    return dice.suffixes().isEmpty()
        ? all
        : dice.suffixes().stream()
            .map(this::suffix)
            .collect(Collectors.joining(", then ", all + " (", ")"));
  }

  /** At the table, D66 means two digits. */
  private static String numbered(String sides) {
    return sides.matches("\\d+") && !sides.matches("666?")
        ? "D" + sides
        : "a die with " + sides + " sides";
  }

  private String suffix(Expression.Suffix suffix) {
    String number = say.apply(suffix.number());
    String some = number.equals("1") ? "" : " " + number;
    String faces =
        switch (suffix.comparison()) {
          case "<" -> "under " + number;
          case "<=" -> "of " + number + " or less";
          case ">" -> "over " + number;
          case ">=" -> "of " + number + " or more";
          default -> "of " + number;
        };
    String exploding = suffix.comparison().isEmpty() ? "a top face" : "each roll " + faces;
    return switch (suffix.action()) {
      case "kh" -> "keep the highest" + some;
      case "kl" -> "keep the lowest" + some;
      case "dh" -> "drop the highest" + some;
      case "dl" -> "drop the lowest" + some;
      case "ro" -> "reroll any die " + faces + ", once";
      case "r" -> "keep rerolling any die " + faces;
      case "!", "!!" -> exploding + " rolls again and adds";
      case "!o", "!!o" -> exploding + " rolls again and adds, once";
      case "e" -> exploding + " earns another die";
      case "eo" -> exploding + " earns another die, once";
      default -> throw new Paraphrase.Unsayable();
    };
  }
}
