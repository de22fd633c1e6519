package oddsmith.engine.sheet;

import java.util.regex.Pattern;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Typeset;

/** The text of one cell, with its spacing made plain, and where it stands in its file. */
public record Cell(String text, Span span) {
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u2060\\uFEFF\\u00AD]");

  static Cell of(String raw, Span span) {
    String visible = INVISIBLE.matcher(Typeset.composed(raw)).replaceAll("");
    return new Cell(SPACES.matcher(visible).replaceAll(" ").strip(), span);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }
}
