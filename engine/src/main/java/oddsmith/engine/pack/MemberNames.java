package oddsmith.engine.pack;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.Typeset;
import oddsmith.engine.syntax.Parser;

/** Makes a name of a label. It depends on that label alone, so a new row renames no other. */
public final class MemberNames {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}]+");

  private MemberNames() {}

  /** The owner's name goes before what can't be a name by itself, as in {@code unit_1st_foot}. */
  public static String of(String label, String owner) {
    String words = words(label);
    if (words.isEmpty()) {
      words =
          words(
              label
                  .codePoints()
                  .mapToObj(symbol -> Objects.toString(Character.getName(symbol), ""))
                  .collect(Collectors.joining(" ")));
    }
    return Parser.isName(words) ? words : words(owner) + "_" + words;
  }

  private static String words(String text) {
    String plain =
        Typeset.plain(text.toLowerCase(Locale.ROOT))
            .replace("'", "")
            .replace("&", " and ")
            .replace("+", " plus ");
    return Arrays.stream(BETWEEN_WORDS.split(plain))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining("_"));
  }
}
