package oddsmith.reports.drawing;

import java.text.Normalizer;
import oddsmith.engine.source.Printable;

/** Makes users' text safe for any kind of page. */
public final class Lettering {
  static final int UNKNOWN = 0xFFFD;

  private Lettering() {}

  /** One line, with a replacement mark for each control code and anything else that XML forbids. */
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
    return clean.toString();
  }
}
