package oddsmith.reports.drawing;

import java.text.Normalizer;
import java.util.regex.Pattern;
import oddsmith.engine.source.Printable;

/** Makes users' text safe for any kind of page. */
public final class Lettering {
  static final int UNKNOWN = 0xFFFD;
  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

  private Lettering() {}

  /**
   * One line, with quotation marks for the backticks of a message, and a replacement mark for each
   * control code and anything else that XML forbids.
   */
  public static String clean(String text) {
    StringBuilder clean = new StringBuilder(text.length());
    Printable.of(Normalizer.normalize(text, Normalizer.Form.NFC))
        .codePoints()
        .map(
            c ->
                Character.getType(c) == Character.SURROGATE || c == 0xFFFE || c == 0xFFFF
                    ? UNKNOWN
                    : c)
        .forEach(clean::appendCodePoint);
    return clean.indexOf("`") < 0 ? clean.toString() : QUOTED.matcher(clean).replaceAll("“$1”");
  }
}
