package oddsmith.reports.plots;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.List;
import java.util.function.IntFunction;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;

/** A fan chart: the median of each series as a line, inside bands that hold most of the trials. */
final class FanPainter implements Painter {
  static final Color OUTER = Palette.faded(Palette.BLUE, 0.2);

  /** It is painted over the outer band. */
  static final Color INNER = Palette.faded(Palette.BLUE, 0.3);

  static final BasicStroke MEDIAN = Canvas.solid(2.5);

  private final ResultTable table;
  private final Factor series;

  FanPainter(ResultTable table) {
    this.table = table;
    series = table.factor(table.rank() - 2);
  }

  static void explain(Legend legend, String counted) {
    legend.add("Median", Palette.NAVY, MEDIAN);
    legend.shade("Half of the " + counted, Palette.faded(Palette.BLUE, 1 - 0.8 * 0.7));
    legend.shade("Nine " + counted + " in ten", OUTER);
  }

  @Override
  public void legend(Legend legend) {
    legend.trails(series, true, false);
    if (series.size() == 1) {
      explain(legend, "trials");
    } else {
      legend.shade("Half of the trials, around the median", Palette.faded(Palette.MUTED, 0.2));
    }
  }

  @Override
  public void panel(Canvas canvas, ResultTable panel) {
    boolean alone = series.size() == 1;
    ResultTable shown = alone ? table : table.keeping(table.rank() - 1, List.of(1, 2, 3));
    int height = table.rank() > 3 ? LinePainter.SHORT : LinePainter.TALL;
    AxisRange up = LinePainter.range(shown, Guides.NONE);
    LevelChart chart = new LevelChart(canvas, panel.factor(0), false, table.quantity(), up, height);
    for (int s = 0; s < series.size(); s++) {
      int which = s;
      Palette.Trail trail = Palette.TRAILS.get(s);
      IntFunction<double[]> percentile = p -> panel.series(p).series(which).values();
      if (alone) {
        chart.band(percentile.apply(0), percentile.apply(4), OUTER);
      }
      Color inner = alone ? INNER : Palette.faded(trail.colour(), 0.2);
      chart.band(percentile.apply(1), percentile.apply(3), inner);
      chart.line(percentile.apply(2), alone ? Palette.NAVY : trail.colour(), trail.stroke());
    }
    chart.paint(Guides.NONE);
  }
}
