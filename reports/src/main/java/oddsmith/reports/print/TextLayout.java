package oddsmith.reports.print;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.source.Printable;
import org.jspecify.annotations.Nullable;

/** Lays a page out for a terminal. The width is fixed, so the text is the same everywhere. */
final class TextLayout {
  private static final int WIDTH = 100;
  private static final String GAP = "  ";

  /** One long label doesn't push a whole table apart: past this it just overhangs. */
  private static final int WIDEST_COLUMN = 64;

  private final StringBuilder out = new StringBuilder();

  private TextLayout() {}

  static String of(Page page) {
    TextLayout layout = new TextLayout();
    boolean spaced = true;
    for (Page.Block block : page.blocks()) {
      layout.out.append(spaced ? "" : "\n");
      layout.add(block);
      spaced = block instanceof Page.Heading;
    }
    return layout.out.toString();
  }

  private void add(Page.Block block) {
    if (block instanceof Page.Heading heading) {
      line(heading.text());
      line("─".repeat(Math.min(WIDTH, width(heading.text()))));
    } else if (block instanceof Page.Paragraph paragraph) {
      for (String text : paragraph.lines()) {
        wrap(text, "", paragraph.lines().size() > 1 ? GAP : "");
      }
    } else if (block instanceof Page.Bullets bullets) {
      wrap(bullets.lead(), "", "");
      for (String item : bullets.items()) {
        wrap(item, "  - ", "    ");
      }
    } else if (block instanceof Page.Verbatim verbatim) {
      for (String text : verbatim.lines()) {
        line(text);
      }
    } else if (block instanceof TextTable table) {
      table(table);
    }
  }

  private void wrap(String text, String firstIndent, String laterIndent) {
    StringBuilder line = new StringBuilder(firstIndent);
    boolean fresh = true;
    for (String word : Printable.of(text).split(" ", -1)) {
      if (!fresh && width(line) + 1 + width(word) > WIDTH) {
        line(line.toString());
        line = new StringBuilder(laterIndent);
        fresh = true;
      }
      line.append(fresh ? "" : " ").append(word);
      fresh = false;
    }
    line(line.toString());
  }

  private void table(TextTable table) {
    Map<Integer, Integer> band = new LinkedHashMap<>();
    int keysWidth = 0;
    int bandWidth = 0;
    for (int column : table.columnsInUse()) {
      int width = width(table.column(column).heading());
      for (List<String> row : table.rows()) {
        width = Math.max(width, Math.min(WIDEST_COLUMN, width(row.get(column))));
      }
      if (table.keyColumns() > 0 && bandWidth > keysWidth && bandWidth + width > WIDTH) {
        band(table, band);
        out.append('\n');
        band.keySet().removeIf(place -> place >= table.keyColumns());
        bandWidth = keysWidth;
      }
      band.put(column, width);
      bandWidth += width + GAP.length();
      keysWidth = column < table.keyColumns() ? bandWidth : keysWidth;
    }
    band(table, band);
  }

  private void band(TextTable table, Map<Integer, Integer> widths) {
    row(table, widths, null);
    for (List<String> cells : table.rows()) {
      row(table, widths, cells);
    }
  }

  /** With no cells, the headings. */
  private void row(TextTable table, Map<Integer, Integer> widths, @Nullable List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (Map.Entry<Integer, Integer> place : widths.entrySet()) {
      TextTable.Column column = table.column(place.getKey());
      String cell = cells == null ? column.heading() : cells.get(place.getKey());
      String padding = " ".repeat(Math.max(0, place.getValue() - width(cell)));
      line.append(column.numeric() ? padding : cell).append(column.numeric() ? cell : padding);
      line.append(GAP);
    }
    line(line.toString());
  }

  private void line(String text) {
    out.append(Printable.of(text).stripTrailing()).append('\n');
  }

  /** In cells of a terminal: accents take none, and East Asian letters and emoji two. */
  private static int width(CharSequence text) {
    int width = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean accent = c >= 0x300 && c <= 0x36F;
      boolean wide = (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60);
      width += accent ? 0 : wide ? 2 : 1;
    }
    return width;
  }
}
