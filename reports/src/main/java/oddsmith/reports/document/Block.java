package oddsmith.reports.document;

import java.util.List;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.tables.Listing;

/** One item of a section. Its text is plain: each kind of page escapes it in its own way. */
public sealed interface Block
    permits Block.Paragraph, Block.Points, Block.Command, Block.Table, Finding, Exhibit {
  /** Running text. */
  record Paragraph(String text) implements Block {
    public Paragraph {
      text = Lettering.clean(text);
    }
  }

  /** A list under a heading. */
  record Points(String title, List<String> points) implements Block {
    public Points {
      points = points.stream().map(Lettering::clean).toList();
    }
  }

  /** A line to type, already quoted for the shell. */
  record Command(String line) implements Block {}

  /**
   * A table with no chart.
   *
   * @param title may be empty
   * @param folded whether it is for reference, and stays shut until the reader opens it
   */
  record Table(String title, Listing listing, boolean folded) implements Block {
    public Table {
      title = Lettering.clean(title);
    }
  }
}
