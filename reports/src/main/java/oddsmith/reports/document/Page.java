package oddsmith.reports.document;

import java.util.Map;
import oddsmith.reports.drawing.Templates;

/** A report as one HTML page, which needs no other file and runs no script. */
public final class Page {
  /** Each chart is in the page at both widths, so its lettering is as large on a phone. */
  public static final int WIDE = 620;

  public static final int NARROW = 340;

  private static final int LONGEST_UNBROKEN = 18;

  private Page() {}

  public static String of(Document document, Anchors anchors) {
    return Templates.render("page.jte", Map.of("document", document, "anchors", anchors));
  }

  /** Keeps each figure on one line with its interval. */
  public static String unbroken(String text) {
    return text.replace(" ± ", "\u00a0±\u00a0");
  }

  /** Whether the words of a cell are few enough to stay on one line, as a verdict should. */
  public static boolean isShort(String cell) {
    return cell.length() <= LONGEST_UNBROKEN;
  }
}
