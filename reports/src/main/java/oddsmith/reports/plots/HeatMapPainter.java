package oddsmith.reports.plots;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Pen;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;
import oddsmith.reports.wording.NumberText;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.style.Styler;

/** A grid of figures, darker where they are higher. */
final class HeatMapPainter implements Painter {
  private static final int MOST_BANDS = 3;
  private static final Pen ERROR = new Pen(10.5, false, Palette.INK);

  private final ResultTable table;
  private final AxisRange range;

  HeatMapPainter(ResultTable table) {
    this.table = table;
    DoubleSummaryStatistics extent =
        table.cells().values().stream().mapToDouble(IntervalEstimate::value).summaryStatistics();
    extent.accept(0);
    range = AxisRange.rounded(extent.getMin(), extent.getMax(), 10, table.unit());
  }

  @Override
  public void legend(Legend legend) {
    legend.caption(table.quantity() + ", darker where higher");
  }

  @Override
  public void panel(Canvas canvas, ResultTable given) {
    // On a narrow page, words read better down the side than squeezed along the top.
    ResultTable turned = given.withLast(0);
    ResultTable panel =
        !fits(canvas.width(), given, 40) && fits(canvas.width(), turned, 40) ? turned : given;
    List<ResultTable> bands = bands(canvas.width(), panel);
    for (int band = 0; band < bands.size(); band++) {
      canvas.down(band == 0 ? 0 : 10);
      grid(canvas, bands.get(band));
    }
  }

  /** Too many columns of words go in a few bands, one under another, if no word is then broken. */
  private static List<ResultTable> bands(double width, ResultTable panel) {
    int columns = panel.factor(1).size();
    for (int count = 1; count <= MOST_BANDS && !panel.factor(1).isNumeric(); count++) {
      List<ResultTable> bands = new ArrayList<>();
      for (int band = 0; band < count; band++) {
        bands.add(
            panel.keeping(
                1,
                IntStream.range(band * columns / count, (band + 1) * columns / count)
                    .boxed()
                    .toList()));
      }
      if (columns >= 2 * count && bands.stream().allMatch(band -> fits(width, band, 0))) {
        return bands;
      }
    }
    return List.of(panel);
  }

  private void grid(Canvas canvas, ResultTable panel) {
    Factor rows = panel.factor(0);
    Factor columns = panel.factor(1);
    int left = left(canvas.width(), rows);
    int width = (int) Math.min(canvas.width() - left - 1, columns.size() * 190);
    List<List<String>> labels =
        rows.labels().stream().map(label -> Palette.LABEL.wrap(label, left - 10, 3)).toList();
    int lines = labels.stream().mapToInt(List::size).max().orElse(1);
    int cellHeight =
        lines > 2 ? 54 : lines > 1 || !panel.isExact() ? 38 : rows.size() > 12 ? 24 : 32;

    // The columns are headed at the top, as in a table that players look things up in.
    String title = Palette.SMALL.fit(columns.label(), width);
    canvas.text(title, left + width / 2.0, canvas.y() + 8, Palette.SMALL, Canvas.Align.CENTRE);
    List<List<String>> headings = Axes.headings(columns, width, Palette.LABEL);
    double top = Math.ceil(canvas.y() + 22 + Axes.height(headings, Palette.LABEL));
    String side = Palette.SMALL.fit(rows.label(), left - 6);
    canvas.text(side, 0, top - 12, Palette.SMALL, Canvas.Align.LEFT);

    // With no theme named, a heat map has no axes.
    HeatMapChart chart = new HeatMapChart(0, 0, Styler.ChartTheme.XChart);
    chart.getStyler().setRangeColors(Palette.HEAT.toArray(Color[]::new));
    chart.getStyler().setMin(range.low()).setMax(range.high());
    Rectangle2D area = new Rectangle2D.Double(left, top, width, rows.size() * cellHeight);
    AxisRange across = AxisRange.categories(columns.size());
    Axes axes = new Axes(canvas, chart, area, across, AxisRange.categories(rows.size()));
    List<String> tokens = axes.columns(headings, canvas.y() + 18, Palette.LABEL);
    double cellWidth = width / (double) columns.size();
    boolean lettered = Painter.figureWidth(panel) < cellWidth - 2;
    IntConsumer figures =
        r -> {
          for (int c = 0; c < columns.size() && lettered; c++) {
            double y = axes.y(rows.size() - 1 - r);
            letter(canvas, panel.at(r, c).orElse(null), axes.x(c), y, cellWidth);
          }
        };
    List<String> upwards = new ArrayList<>(axes.rows(labels, figures));
    Collections.reverse(upwards);
    chart.addSeries("heat", tokens, upwards, heat(panel));
    axes.paint(() -> {});
    partCells(canvas, area, rows.size(), columns.size());
    if (!lettered) {
      key(canvas);
    }
  }

  private static void partCells(Canvas canvas, Rectangle2D area, int rows, int columns) {
    for (int r = 1; r < rows; r++) {
      double y = area.getY() + r * area.getHeight() / rows;
      canvas.line(area.getX(), y, area.getMaxX(), y, Color.WHITE, 1.5);
    }
    for (int c = 1; c < columns; c++) {
      double x = area.getX() + c * area.getWidth() / columns;
      canvas.line(x, area.getY(), x, area.getMaxY(), Color.WHITE, 1.5);
    }
  }

  /** Each figure as its column, its row from the bottom, and its value. */
  private static List<Number @Nullable []> heat(ResultTable panel) {
    int last = panel.factor(0).size() - 1;
    // XChart refuses an empty list, and skips a null.
    List<Number @Nullable []> heat = new ArrayList<>(Collections.singleton(null));
    panel
        .cells()
        .forEach(
            (place, figure) ->
                heat.add(new Number[] {place.get(1), last - place.get(0), figure.value()}));
    return heat;
  }

  private static int left(double width, Factor rows) {
    double labels = Math.max(Palette.LABEL.width(rows.labels()), Palette.SMALL.width(rows.label()));
    return (int) Math.min(width * 0.3, labels) + 12;
  }

  /** Whether each column gets at least this much, and room for each word of its heading. */
  static boolean fits(double width, ResultTable panel, double narrowest) {
    Factor columns = panel.factor(1);
    List<String> words =
        columns.labels().stream().flatMap(label -> Arrays.stream(label.split(" "))).toList();
    double cell = (width - left(width, panel.factor(0))) / columns.size();
    return cell > Math.max(narrowest, Palette.LABEL.width(words) + 4);
  }

  /** For cells too narrow for their figures. XChart's key would give chances as raw decimals. */
  private void key(Canvas canvas) {
    Legend key = new Legend(canvas);
    for (int i = 0; i < Palette.HEAT.size(); i++) {
      double value = range.low() + (range.high() - range.low()) * i / (Palette.HEAT.size() - 1);
      key.shade(range.label(value), Palette.HEAT.get(i));
    }
    key.finish();
  }

  /** XChart's own figures would have no interval, and be in the machine's locale. */
  private static void letter(
      Canvas canvas, @Nullable IntervalEstimate cell, double x, double middle, double room) {
    Pen pen = room > 60 ? Palette.LABEL : Palette.SMALL.in(Palette.INK);
    if (cell == null || cell.exact()) {
      canvas.text(
          cell == null ? NumberText.NOTHING : NumberText.brief(cell),
          x,
          middle,
          pen,
          Canvas.Align.CENTRE);
      return;
    }
    String value = Numbers.value(cell);
    String error = Numbers.withInterval(cell).substring(value.length()).strip();
    boolean both = ERROR.width(error) < room - 2;
    canvas.text(value, x, middle - (both ? 6 : 0), pen, Canvas.Align.CENTRE);
    canvas.text(both ? error : "", x, middle + 8, ERROR, Canvas.Align.CENTRE);
  }
}
