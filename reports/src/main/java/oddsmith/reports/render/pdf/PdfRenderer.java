package oddsmith.reports.render.pdf;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Pen;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Element;
import oddsmith.reports.model.Section;
import oddsmith.reports.model.TextTable;

/** Renders a document as printed pages. It sets paragraphs, lists and tables. */
public final class PdfRenderer {
  private static final double AFTER_TEXT = 7;
  private static final double AFTER_ITEM = 3;
  private static final double AFTER_TABLE = 12;
  private static final double INDENT = 14;

  /** Lines of a title or a lead, which are repeated on each page of a long table. */
  private static final int MOST_LINES = 16;

  /** A table stays in a column unless wrapping its words would make it this much taller. */
  private static final double SQUEEZE = 1.45;

  private PdfRenderer() {}

  /** The pages, each with this footer and its number. An empty section is left out. */
  public static List<Drawing> pages(Document document, Paper paper, String footer) {
    List<Flowable> opening = new ArrayList<>();
    opening.add(text(document.title(), Pens.TITLE, "", paper.fullWidth(), AFTER_ITEM));
    opening.addAll(flowables(document.opening(), paper));
    ColumnLayout layout = new ColumnLayout(paper);
    layout.section("", opening);
    for (Section section : document.sections()) {
      layout.section(section.title(), flowables(section.elements(), paper));
    }
    return layout.finish(footer);
  }

  private static List<Flowable> flowables(List<Element> elements, Paper paper) {
    List<Flowable> all = new ArrayList<>();
    for (Element element : elements) {
      if (element instanceof Element.Paragraph paragraph) {
        paragraph
            .lines()
            .forEach(line -> all.add(text(line, Pens.TEXT, "", paper.fullWidth(), AFTER_TEXT)));
      } else if (element instanceof Element.Bullets list) {
        all.addAll(list(list, paper));
      } else if (element instanceof Element.Table table) {
        all.add(table(table, paper));
      } else {
        throw new IllegalArgumentException("no printed form for " + element);
      }
    }
    return all;
  }

  private static List<Flowable> list(Element.Bullets list, Paper paper) {
    List<Flowable> all = new ArrayList<>();
    if (!list.title().isEmpty()) {
      all.add(text(list.title(), Pens.HEADING, "", paper.fullWidth(), AFTER_ITEM));
    }
    int count = list.items().size();
    double width = paper.columnWidth();
    for (int i = 0; i < count; i++) {
      String mark = list.numbered() ? (i + 1) + "." : "•";
      all.add(
          text(
              list.items().get(i),
              Pens.TEXT,
              mark,
              width,
              i + 1 < count ? AFTER_ITEM : AFTER_TEXT));
    }
    return all;
  }

  /** A strip for each line, so that no text is too long to print. A mark hangs to its left. */
  private static Flowable text(String text, Pen pen, String mark, double width, double gap) {
    double indent = mark.isEmpty() ? 0 : Math.max(INDENT, Pens.STRONG.width(mark) + 1);
    List<Drawing> strips = new ArrayList<>();
    for (String line : pen.wrap(text, width - indent)) {
      Canvas strip = new Canvas(width);
      strip.lines(List.of(strips.isEmpty() ? mark : ""), 0, 0, Pens.STRONG, Canvas.Align.LEFT);
      strip.lines(List.of(line), indent, 0, pen, Canvas.Align.LEFT);
      strip.down(pen.lineHeight());
      strips.add(strip.finish());
    }
    return new Flowable(new Canvas(width).finish(), strips, gap);
  }

  private static double height(TextTable cells, double width) {
    return new TableLayout(cells, width).rows().stream().mapToDouble(Drawing::height).sum();
  }

  private static Flowable table(Element.Table table, Paper paper) {
    TextTable cells = table.cells();
    boolean narrow =
        TableLayout.leastWidth(cells) <= paper.columnWidth()
            && height(cells, paper.columnWidth()) <= height(cells, paper.fullWidth()) * SQUEEZE;
    double width = narrow ? paper.columnWidth() : paper.fullWidth();
    TableLayout layout = new TableLayout(cells, width);
    Canvas head = new Canvas(width);
    head.paragraph(table.title(), Pens.HEADING, 6);
    head.paragraph(table.lead(), Pens.TEXT, MOST_LINES);
    head.down(2);
    head.append(layout.head());
    List<Drawing> rows = new ArrayList<>(layout.rows());
    if (!cells.remark().isEmpty()) {
      Canvas remark = new Canvas(width);
      remark.down(2);
      remark.paragraph(cells.remark(), Pens.SMALL, Integer.MAX_VALUE);
      rows.add(remark.finish());
    }
    return new Flowable(head.finish(), rows, AFTER_TABLE);
  }
}
