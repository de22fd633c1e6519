package oddsmith.reports.charts;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.Grid;

/** Draws one kind of chart. It is made for a whole grid, so that all its panels share a scale. */
interface Painter {
  void legend(Legend legend);

  /** Draws the part of the grid that is left when the dimensions of the panels are fixed. */
  void panel(Canvas canvas, Grid panel);

  /** The least and greatest of the figures, their intervals and the guides. */
  static DoubleSummaryStatistics reach(Grid grid, Guides guides) {
    DoubleStream ends =
        grid.cells().values().stream()
            .flatMapToDouble(e -> DoubleStream.of(e.low(), e.value(), e.high()));
    return DoubleStream.concat(ends, guides.values()).filter(Double::isFinite).summaryStatistics();
  }
}
