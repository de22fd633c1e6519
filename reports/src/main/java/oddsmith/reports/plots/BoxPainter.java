package oddsmith.reports.plots;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.NumberText;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;

/**
 * A box plot of each row: its median, its middle half and its middle nine tenths. XChart's own box
 * chart wants every observation, where we have percentiles.
 */
final class BoxPainter extends RowPainter {
  private final String counted;

  BoxPainter(ResultTable table, Guides guides, String counted) {
    super(table, guides);
    this.counted = counted;
  }

  @Override
  public void legend(Legend legend) {
    FanPainter.explain(legend, counted);
    legend.guides(guides, table.unit());
  }

  @Override
  double rowHeight() {
    return 26;
  }

  @Override
  void paint(Canvas canvas, ResultTable panel, RowLayout rows) {
    Axes axes = xyAxes(canvas, rows);
    List<Integer> empty = new ArrayList<>();
    for (int row = 0; row < rows.count(); row++) {
      double[] at = panel.slice(List.of(row)).values();
      if (Double.isNaN(at[0])) {
        empty.add(row);
        continue;
      }
      axes.box(at[0], rows.at(row, -7), at[4], rows.at(row, 7), FanPainter.OUTER);
      axes.box(at[1], rows.at(row, -7), at[3], rows.at(row, 7), FanPainter.INNER);
      axes.series(
              new double[] {at[2], at[2]},
              new double[] {rows.at(row, -9), rows.at(row, 9)},
              XYSeriesRenderStyle.Line)
          .setLineStyle(FanPainter.MEDIAN)
          .setLineColor(Palette.NAVY);
    }
    axes.paint(() -> axes.guides(guides, true));
    for (int row : empty) {
      double y = axes.y(rows.at(row, 0));
      canvas.text(NumberText.NOTHING, rows.area().getX() + 6, y, Palette.SMALL, Canvas.Align.LEFT);
    }
  }
}
