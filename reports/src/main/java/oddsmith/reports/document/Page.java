package oddsmith.reports.document;

import java.util.Map;
import oddsmith.reports.drawing.Templates;

/** A report as one HTML page, which needs no other file and runs no script. */
public final class Page {
  /** Each chart is in the page at both widths, so its lettering is as large on a phone. */
  public static final int WIDE = 620;

  public static final int NARROW = 340;

  private Page() {}

  public static String of(Document document, Anchors anchors) {
    return Templates.render("page.jte", Map.of("document", document, "anchors", anchors));
  }
}
