package oddsmith.workbench.editing;

import oddsmith.engine.source.Span;

/**
 * A few characters of a file, and the words round them, for a list of places to go to.
 *
 * @param column from 0, in UTF-16 units as the editor counts
 */
public record TextPlace(
    String file, int line, int column, String before, String text, String after) {
  private static final int MOST_BEFORE = 24;
  private static final int MOST_AFTER = 100;

  static TextPlace of(String file, Span span) {
    Span line = span.file().line(span.line());
    String all = span.file().text();
    int from = Math.max(line.start(), span.start() - MOST_BEFORE);
    int to = Math.max(span.end(), Math.min(line.end(), span.end() + MOST_AFTER));
    return new TextPlace(
        file,
        span.line(),
        span.start() - line.start(),
        (from > line.start() ? "…" : "") + all.substring(from, span.start()).stripLeading(),
        span.text(),
        all.substring(span.end(), to).stripTrailing());
  }
}
