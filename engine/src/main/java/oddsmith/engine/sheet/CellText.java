package oddsmith.engine.sheet;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.engine.source.Typeset;

/** What wargamers write in a cell, be it in a chart, a list of units or a record of games. */
public final class CellText {
  private static final Set<String> YES =
      Set.of("yes", "y", "true", "1", "on", "✓", "✔", "ja", "wahr", "oui", "vrai");
  private static final Set<String> NO =
      Set.of("no", "n", "false", "0", "off", "✗", "✘", "nein", "falsch", "non", "faux");

  private static final String INCHES = "\"|''|″|in\\.?|inch(?:es)?";
  private static final Pattern MARKED =
      Pattern.compile(
          "([x×$£€]?) ?([-+]?[\\d.,½¼¾][\\d.,' ½¼¾]{0,40}?) ?(?:\\+{1,2}|("
              + INCHES
              + ")|(pts?\\.?|points?)|([x×%$£€]|[cm]m|ft|[gsc]p))?");
  private static final Pattern DICE = Pattern.compile("(?<!\\p{L})[dw](?:[\\d%]|f\\b)");
  private static final Pattern DICE_UNIT = Pattern.compile(" ?(?:" + INCHES + "|cm)$");

  /**
   * A number without what is written round it.
   *
   * @param unit what it is measured in; empty for none, and for the plus of {@code 4+}
   */
  public record Marked(String number, String unit) {}

  private CellText() {}

  public static Optional<Boolean> truth(String text) {
    String word = text.toLowerCase(Locale.ROOT).replaceFirst("[.,]0+$", "");
    return YES.contains(word) || NO.contains(word)
        ? Optional.of(YES.contains(word))
        : Optional.empty();
  }

  /** Takes {@code 4+}, {@code 6"}, {@code x3} or {@code 12 pts} apart. */
  public static Optional<Marked> marked(String text) {
    Matcher parts = MARKED.matcher(plain(text));
    if (!parts.matches()) {
      return Optional.empty();
    }
    String after =
        parts.group(3) != null
            ? "\""
            : parts.group(4) != null ? "pts" : parts.group(5) != null ? parts.group(5) : "";
    return Optional.of(new Marked(parts.group(2), (parts.group(1) + after).replace('×', 'x')));
  }

  /** A cell such as {@code D3+1}, {@code 2D6"} or {@code W6x10}, as the rules would write it. */
  public static Optional<String> dice(String text) {
    String plain = plain(text);
    return DICE.matcher(plain).find()
        ? Optional.of(
            DICE_UNIT
                .matcher(plain)
                .replaceFirst("")
                .replaceAll("(?<!\\p{L})w(?=\\d)", "d")
                .replaceAll("(?<=\\d) ?[x×] ?(?=d?\\d)", " * "))
        : Optional.empty();
  }

  private static String plain(String text) {
    return Typeset.plain(text).toLowerCase(Locale.ROOT);
  }
}
