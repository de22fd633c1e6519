package oddsmith.reports.model;

import java.util.List;

/** One block of a document. Its text is plain: each renderer escapes it in its own way. */
public sealed interface Element
    permits Element.Paragraph, Element.Bullets, Element.Verbatim, Element.Table, Finding, Exhibit {

  /** Running text. Each of its lines starts afresh. */
  record Paragraph(List<String> lines) implements Element {
    public Paragraph(String text) {
      this(List.of(text));
    }
  }

  /** A list under a title. On paper, steps are numbered. */
  record Bullets(String title, List<String> items, boolean numbered) implements Element {
    public Bullets(String title, List<String> items) {
      this(title, items, false);
    }
  }

  /** Lines that keep their spaces, such as a command to type. */
  record Verbatim(List<String> lines) implements Element {}

  /**
   * A table with no chart.
   *
   * @param title may be empty
   * @param lead a line between the title and the table; may be empty
   * @param folded whether it is for reference: shut on a web page, and left out of a forum post
   */
  record Table(String title, String lead, TextTable cells, boolean folded) implements Element {
    public Table(String title, TextTable cells, boolean folded) {
      this(title, "", cells, folded);
    }
  }
}
