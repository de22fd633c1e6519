package oddsmith.reports.charts;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.experiments.results.Estimate;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Words;

/** One bar a row, made of its parts in the order of the legend. Losses stack to the left. */
final class Stacks extends RowPainter {
  private static final double THICKNESS = 24;

  private record Part(int series, Estimate estimate, double from, double to) {}

  Stacks(Grid grid) {
    super(grid, Guides.NONE, grid.dimension(grid.rank() - 1));
  }

  @Override
  public void legend(Legend legend) {
    legend.fills(series);
  }

  @Override
  DoubleSummaryStatistics reach() {
    Map<List<Object>, Double> sides = new HashMap<>();
    grid.cells()
        .forEach(
            (place, cell) ->
                sides.merge(
                    List.of(place.subList(0, place.size() - 1), cell.value() < 0),
                    cell.value(),
                    Double::sum));
    DoubleSummaryStatistics reach =
        sides.values().stream().mapToDouble(Double::doubleValue).summaryStatistics();
    reach.accept(0);
    return reach;
  }

  @Override
  double rowHeight() {
    return THICKNESS + 8;
  }

  @Override
  double figuresWidth() {
    return 16;
  }

  private List<Part> parts(Grid panel, int row) {
    List<Part> parts = new ArrayList<>();
    double left = 0;
    double right = 0;
    for (int s = 0; s < series.size(); s++) {
      Estimate cell = panel.at(row, s).orElse(null);
      if (cell != null && cell.value() > 0) {
        parts.add(new Part(s, cell, right, right + cell.value()));
        right += cell.value();
      } else if (cell != null && cell.value() < 0) {
        parts.add(new Part(s, cell, left + cell.value(), left));
        left += cell.value();
      }
    }
    return parts;
  }

  @Override
  void plot(Plot plot, Grid panel, int row, double middle) {
    for (Part part : parts(panel, row)) {
      plot.box(
          part.from(),
          -middle - THICKNESS / 2,
          part.to(),
          -middle + THICKNESS / 2,
          Palette.fill(part.series()));
    }
  }

  @Override
  void letter(Canvas canvas, Plot plot, Grid panel, int row, double middle) {
    for (Part part : parts(panel, row)) {
      double left = plot.x(part.from());
      Rectangle2D box =
          new Rectangle2D.Double(left, middle - THICKNESS / 2, plot.x(part.to()) - left, THICKNESS);
      Color fill = Palette.fill(part.series());
      Palette.stripe(canvas, box, part.series());
      String text = Words.brief(part.estimate());
      double width = Palette.SMALL.width(text) + 4;
      if (width + 2 < box.getWidth()) {
        canvas.box(box.getCenterX() - width / 2, middle - 7, width, 14, fill);
        canvas.text(
            text,
            box.getCenterX(),
            middle,
            Palette.SMALL.in(Palette.on(fill)),
            Canvas.Align.CENTRE);
      }
    }
  }
}
