package oddsmith.engine.sheet;

import java.text.Normalizer;
import java.util.regex.Pattern;
import oddsmith.engine.source.Span;

/** The text of one cell, with its spacing made plain, and where it stands in its file. */
public record Cell(String text, Span span) {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u2060\\uFEFF\\u00AD]");

  static Cell of(String raw, Span span) {
    String visible =
        INVISIBLE.matcher(Normalizer.normalize(raw, Normalizer.Form.NFC)).replaceAll("");
    return new Cell(SPACES.matcher(visible).replaceAll(" ").strip(), span);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }
}
