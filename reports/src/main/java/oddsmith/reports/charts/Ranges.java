package oddsmith.reports.charts;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import oddsmith.experiments.results.Estimate;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.Dimension;
import oddsmith.reports.tables.Grid;
import oddsmith.reports.tables.Listing;

/** The spread of a figure in each row: its median, its middle half and its middle nine tenths. */
final class Ranges extends RowPainter {
  Ranges(Grid grid) {
    super(grid, Guides.NONE, Dimension.NONE);
  }

  @Override
  public void legend(Legend legend) {
    Bands.explain(legend, true);
  }

  @Override
  DoubleSummaryStatistics reach() {
    return Painter.reach(grid, guides);
  }

  @Override
  double rowHeight() {
    return 26;
  }

  @Override
  double figuresWidth() {
    return 16;
  }

  @Override
  void plot(Plot plot, Grid panel, int row, double middle) {
    double[] at =
        IntStream.range(0, Chart.PERCENTILES.size())
            .mapToDouble(p -> panel.at(row, p).map(Estimate::value).orElse(Double.NaN))
            .toArray();
    if (!Double.isNaN(at[0])) {
      plot.box(at[0], -middle - 7, at[4], -middle + 7, Palette.faded(Palette.BLUE, Bands.OUTER));
      plot.box(at[1], -middle - 7, at[3], -middle + 7, Palette.faded(Palette.BLUE, Bands.INNER));
      plot.segment(at[2], -middle - 9, at[2], -middle + 9, Palette.NAVY, Canvas.solid(2.5));
    }
  }

  @Override
  void letter(Canvas canvas, Plot plot, Grid panel, int row, double middle) {
    if (panel.at(row, 0).isEmpty()) {
      canvas.text(
          Listing.NOTHING,
          plot.x(Double.NEGATIVE_INFINITY) + 6,
          middle,
          Palette.SMALL,
          Canvas.Align.LEFT);
    }
  }
}
