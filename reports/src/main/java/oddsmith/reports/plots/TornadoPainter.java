package oddsmith.reports.plots;

import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.NumberText;

/** Changes as bars to either side of zero, which is in the middle. A row has those that it has. */
final class TornadoPainter extends RowPainter {
  private static final double LANE = 14;

  /** Light enough for a whisker to show on each. */
  static final List<Color> FILLS = List.of(Palette.BLUE, Palette.ORANGE, new Color(0xaab2bf));

  TornadoPainter(ResultTable table, Guides guides) {
    super(table, guides);
  }

  @Override
  public void legend(Legend legend) {
    for (int s = 0; s < series.size(); s++) {
      if (!table.series(s).isEmpty()) {
        legend.shade(series.label(s), FILLS.get(s));
      }
    }
  }

  @Override
  DoubleSummaryStatistics extent() {
    DoubleSummaryStatistics extent = new DoubleSummaryStatistics();
    table
        .ends()
        .filter(Double::isFinite)
        .forEach(
            end -> {
              extent.accept(end);
              extent.accept(-end);
            });
    return extent;
  }

  @Override
  double rowHeight() {
    return Math.min(2, series.size()) * LANE + 10;
  }

  @Override
  double figuresWidth() {
    return Painter.figureWidth(table) + 30;
  }

  @Override
  void paint(Canvas canvas, ResultTable panel, RowLayout rows) {
    Axes axes = xyAxes(canvas, rows);
    panel
        .cells()
        .forEach(
            (place, figure) -> {
              double middle = middle(panel, place);
              axes.box(
                  0,
                  rows.at(place.get(0), middle - LANE / 2 + 0.5),
                  figure.value(),
                  rows.at(place.get(0), middle + LANE / 2 - 0.5),
                  FILLS.get(place.get(1)));
            });
    axes.paint(() -> axes.guides(guides, true));
    panel
        .cells()
        .forEach(
            (place, figure) -> {
              double y = axes.y(rows.at(place.get(0), middle(panel, place)));
              axes.whiskerAcross(figure, y);
              canvas.text(
                  signed(figure),
                  canvas.width(),
                  y,
                  Palette.SMALL.in(Palette.INK),
                  Canvas.Align.RIGHT);
            });
  }

  private static String signed(IntervalEstimate figure) {
    return (figure.value() > 0 ? "+" : "") + NumberText.brief(figure);
  }

  /** How far below the middle of its row a bar lies. */
  private double middle(ResultTable panel, List<Integer> place) {
    List<Integer> present =
        IntStream.range(0, series.size())
            .filter(s -> panel.at(place.get(0), s).isPresent())
            .boxed()
            .toList();
    return (present.indexOf(place.get(1)) - (present.size() - 1) / 2.0) * LANE;
  }
}
