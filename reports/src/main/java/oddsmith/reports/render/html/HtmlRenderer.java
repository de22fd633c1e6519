package oddsmith.reports.render.html;

import java.util.Map;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.drawing.Templates;
import oddsmith.reports.model.Anchors;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.model.TextTable;

/** Renders a document as one HTML page, which needs no other file and runs no script. */
public final class HtmlRenderer {
  /** Each chart is in the page at both widths, so its lettering is as large on a phone. */
  public static final int WIDE = Exhibit.WIDE;

  public static final int NARROW = 340;

  private static final int LONGEST_UNBROKEN = 18;

  private HtmlRenderer() {}

  public static String render(Document document) {
    return Templates.render(
        "page.jte", Map.of("document", document, "anchors", new Anchors(document)));
  }

  /** Keeps each figure on one line with its interval. */
  public static String unbroken(String text) {
    return Lettering.clean(text).replace(" ± ", "\u00a0±\u00a0");
  }

  /**
   * Whether a phone has no room for the columns side by side. A grid of short figures stays one.
   */
  public static boolean isCrowded(TextTable table) {
    return table.headings().size() > 3
        && table.rows().stream()
            .flatMap(row -> row.stream().skip(1))
            .anyMatch(cell -> cell.chars().anyMatch(c -> c == ' ' || Character.isLetter(c)));
  }

  /** Whether the words of a cell are few enough to stay on one line, as a verdict should. */
  public static boolean isShort(String cell) {
    return cell.length() <= LONGEST_UNBROKEN;
  }
}
