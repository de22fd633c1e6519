package oddsmith.engine.source;

import java.util.Arrays;

/** A text that the user wrote, under the name that errors call it by. Lines end in {@code \n}. */
public final class SourceFile {
  private final String name;
  private final String text;
  private final int[] lineStarts;

  public SourceFile(String name, String text) {
    this.name = name;
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.lineStarts = lineStarts(this.text);
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The line, counted from 1, that holds the character at this offset. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** A whole line, counted from 1, without its line end. */
  public Span line(int line) {
    int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
    return new Span(this, lineStarts[line - 1], end);
  }

  public int lineCount() {
    return lineStarts.length;
  }

  private static int[] lineStarts(String text) {
    int[] starts = new int[16];
    int lines = 1;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      if (lines == starts.length) {
        starts = Arrays.copyOf(starts, lines * 2);
      }
      starts[lines++] = end + 1;
    }
    return Arrays.copyOf(starts, lines);
  }
}
