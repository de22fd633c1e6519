package oddsmith.reports.print;

import java.util.ArrayList;
import java.util.List;

/** Headings, paragraphs, lists and tables, all of plain text that a layout has yet to make safe. */
public final class Page {
  private final List<Block> blocks = new ArrayList<>();

  sealed interface Block permits Heading, Paragraph, Bullets, Verbatim, TextTable {}

  record Heading(String text) implements Block {}

  /** Each line starts afresh. */
  record Paragraph(List<String> lines) implements Block {}

  record Bullets(String lead, List<String> items) implements Block {}

  /** Lines that keep their spaces. */
  record Verbatim(List<String> lines) implements Block {}

  public Page heading(String text) {
    blocks.add(new Heading(text));
    return this;
  }

  /** Adds a paragraph of the lines that aren't empty, if there are any. */
  public Page paragraph(String... lines) {
    List<String> kept = new ArrayList<>(List.of(lines));
    kept.removeAll(List.of(""));
    if (!kept.isEmpty()) {
      blocks.add(new Paragraph(kept));
    }
    return this;
  }

  /** Adds a list under a line that leads into it, unless it has no items. */
  public Page bullets(String lead, List<String> items) {
    if (!items.isEmpty()) {
      blocks.add(new Bullets(lead, List.copyOf(items)));
    }
    return this;
  }

  public Page verbatim(List<String> lines) {
    if (!lines.isEmpty()) {
      blocks.add(new Verbatim(List.copyOf(lines)));
    }
    return this;
  }

  /** Adds a table, unless it has no rows. */
  public Page table(TextTable table) {
    if (!table.isEmpty()) {
      blocks.add(table);
    }
    return this;
  }

  /** As a terminal shows it. */
  public String text() {
    return TextLayout.of(this);
  }

  List<Block> blocks() {
    return blocks;
  }
}
