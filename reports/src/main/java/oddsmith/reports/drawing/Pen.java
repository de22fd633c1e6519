package oddsmith.reports.drawing;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;

/** How text is written, and how much room it takes. */
public record Pen(double size, boolean bold, Color colour) {
  private static final String ELLIPSIS = "…";

  public Typeface typeface() {
    return bold ? Typeface.BOLD : Typeface.REGULAR;
  }

  public Pen in(Color other) {
    return new Pen(size, bold, other);
  }

  public double lineHeight() {
    return size * 1.28;
  }

  public double width(String text) {
    return text.codePoints().mapToDouble(this::advance).sum();
  }

  /** The width of the widest. */
  public double width(List<String> texts) {
    return texts.stream().mapToDouble(this::width).max().orElse(0);
  }

  private double advance(int character) {
    return size * typeface().glyph(character).advance();
  }

  /** Breaks text into lines at spaces, or inside a word that is wider than a line. */
  public List<String> wrap(String text, double room) {
    String clean = Lettering.clean(text).strip();
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (start < clean.length()) {
      int end = fitting(clean, start, room);
      int space = clean.lastIndexOf(' ', end);
      if (end < clean.length() && space > start) {
        end = space;
      }
      lines.add(clean.substring(start, end).strip());
      start = end;
      while (start < clean.length() && clean.charAt(start) == ' ') {
        start++;
      }
    }
    return lines;
  }

  /** As {@link #wrap(String, double)}, ending in an ellipsis where there would be more lines. */
  public List<String> wrap(String text, double room, int mostLines) {
    List<String> lines = wrap(text, room);
    if (lines.size() <= mostLines) {
      return lines;
    }
    List<String> kept = new ArrayList<>(lines.subList(0, mostLines - 1));
    String last = lines.get(mostLines - 1);
    kept.add(last.substring(0, fitting(last, 0, room - width(ELLIPSIS))).strip() + ELLIPSIS);
    return kept;
  }

  /** One line, cut short if need be. */
  public String fit(String text, double room) {
    return String.join("", wrap(text, room, 1));
  }

  /** Where a line that starts here must end. It always takes one character. */
  private int fitting(String text, int start, double room) {
    double used = 0;
    int end = start;
    while (end < text.length()) {
      int character = text.codePointAt(end);
      used += advance(character);
      if (used > room + 1e-6 && end > start) {
        break;
      }
      end += Character.charCount(character);
    }
    return end;
  }
}
