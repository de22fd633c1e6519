package oddsmith.reports.handout;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.charts.Chart;
import oddsmith.reports.document.Exhibit;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.views.Wording;

/** A view as the players get it: a chart with its figures written on it, or else over its table. */
final class LookupGrid {
  /** Points to a unit of a chart. */
  private static final double SCALE = 0.68;

  private LookupGrid() {}

  static List<Piece> pieces(Exhibit exhibit, Paper paper) {
    Chart chart = exhibit.chart();
    boolean wide = !chart.showsEveryFigure(paper.columnWidth() / SCALE);
    boolean alone = !wide || chart.showsEveryFigure(paper.fullWidth() / SCALE);
    if (alone) {
      return List.of(chart(exhibit, wide ? paper.fullWidth() : paper.columnWidth()));
    }
    boolean wideTable = PrintedTable.naturalWidth(exhibit.listing()) > paper.columnWidth();
    double width = wideTable ? paper.fullWidth() : paper.columnWidth();
    PrintedTable table = new PrintedTable(exhibit.listing(), width, List.of());
    Canvas head = head(exhibit, width);
    head.append(table.head());
    List<Drawing> rows = new ArrayList<>(table.rows());
    Canvas remark = new Canvas(width);
    remark.paragraph(
        exhibit.listing().remark().replace("; the CSV file has them all", ""), Pens.SMALL, 3);
    rows.add(remark.finish());
    return List.of(chart(exhibit, width), new Piece(head.finish(), rows));
  }

  private static Piece chart(Exhibit exhibit, double width) {
    Drawing drawing = exhibit.chart().draw(width / SCALE);
    Canvas scaled = new Canvas(width);
    scaled.place(drawing, 0, 0, SCALE);
    scaled.down(drawing.height() * SCALE);
    return new Piece(head(exhibit, width).finish(), List.of(scaled.finish()));
  }

  private static Canvas head(Exhibit exhibit, double width) {
    Canvas head = new Canvas(width);
    head.paragraph(exhibit.title(), Pens.HEADING, 6);
    head.paragraph(exhibit.subtitle(), Pens.SMALL, 4);
    head.paragraph(exhibit.caution(), Pens.SMALL, 4);
    head.paragraph(
        exhibit.method().equals(Wording.ALL_EXACT) ? "" : exhibit.method(), Pens.SMALL, 4);
    head.down(3);
    return head;
  }
}
