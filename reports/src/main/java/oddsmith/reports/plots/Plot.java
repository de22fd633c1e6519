package oddsmith.reports.plots;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.tables.Factor;
import oddsmith.reports.tables.ResultTable;

/**
 * A table of results, and how to draw it. The last factors of the table are the ones that its kind
 * uses; any before those give a panel for each of their levels.
 *
 * @param attribution what produced the figures, which is drawn only where the chart stands alone
 */
public record Plot(Kind kind, ResultTable table, Guides guides, String attribution) {
  /** The last factor of {@code RANGES} and {@code BANDS}. */
  public static final List<Integer> PERCENTILES = List.of(5, 25, 50, 75, 95);

  public static final Factor PERCENTILE =
      new Factor(
          "percentile",
          "Percentile",
          Factor.Role.MEASURE,
          PERCENTILES.stream()
              .map(p -> Factor.Level.of(p.toString(), p == 50 ? "Median" : p + "th"))
              .toList());

  public static final int MOST_LINES = Palette.TRAILS.size();
  public static final int MOST_BARS = Palette.FILLS.size();
  public static final int MOST_PARTS = 8;

  private static final int MOST_ROWS = 40;
  private static final int MOST_POINTS = 1000;
  private static final int MOST_PANELS = 8;
  private static final int MARGIN = 20;

  /** A kind of chart, and the factors that it uses. */
  public enum Kind {
    /** Rows, then series. */
    BARS,
    /** Rows, then series. */
    DOTS,
    /** Rows, then series, of which a row has one or two. */
    TORNADO,
    /** Rows, then parts. */
    STACKED,
    /** Rows, then columns. */
    HEAT,
    /** Rows, then percentiles. */
    RANGES,
    /** The same, over mixes of rulings and guesses instead of trials. */
    MIXES,
    /** The bottom axis, then series. */
    LINES,
    /** Values, then their chance and their chance of at least. */
    HISTOGRAM,
    /** The bottom axis, series, then percentiles. */
    BANDS
  }

  public Plot(Kind kind, ResultTable table) {
    this(kind, table, Guides.NONE);
  }

  public Plot(Kind kind, ResultTable table, Guides guides) {
    this(kind, table, guides, "");
  }

  public Plot withGuides(Guides others) {
    return new Plot(kind, table, others, attribution);
  }

  public Plot withAttribution(String text) {
    return new Plot(kind, table, guides, text);
  }

  /** The chart alone, for a page that gives it a title. */
  public Drawing draw(double width) {
    Canvas canvas = new Canvas(width);
    List<Integer> most = mostLevels();
    ResultTable whole =
        kind == Kind.STACKED
            ? StackPainter.lumped(table)
            : table.rank() < most.size() ? table.padded(1) : table;
    ResultTable shown = whole;
    int leading = whole.rank() - most.size();
    for (int d = leading; d < whole.rank(); d++) {
      Factor factor = whole.factor(d);
      boolean numberLine = d == leading && (kind == Kind.LINES || kind == Kind.BANDS);
      Comparator<Integer> order =
          numberLine ? Comparator.comparingDouble(factor::position) : Comparator.naturalOrder();
      shown =
          shown.keeping(
              d,
              IntStream.range(0, factor.size())
                  .boxed()
                  .sorted(order)
                  .limit(most.get(d - leading))
                  .toList());
    }
    if (shown.isEmpty()) {
      String why = table.isEmpty() ? "No trial gives this figure" : "See the CSV file";
      canvas.box(0, 0, width, 64, Palette.HEAT.get(0));
      canvas.text(why, width / 2, 32, Palette.SMALL, Canvas.Align.CENTRE);
      canvas.down(64);
      return canvas.finish();
    }
    Painter painter = painter(shown);
    Legend legend = new Legend(canvas);
    painter.legend(legend);
    legend.finish();
    for (List<Integer> place : shown.places(leading, MOST_PANELS)) {
      if (leading > 0) {
        canvas.down(8);
        canvas.paragraph(shown.phrase(place), Palette.HEADING, 2);
        canvas.down(2);
      }
      painter.panel(canvas, shown.slice(place));
    }
    if (shown.count(shown.rank()) < whole.count(whole.rank())
        || whole.count(leading) > MOST_PANELS) {
      canvas.down(4);
      canvas.paragraph(
          "Only the first figures fit in this chart. The CSV file has them all.", Palette.SMALL, 3);
    }
    return canvas.finish();
  }

  /**
   * The chart with all that it needs to stand alone in a file. Nothing that decides a figure is cut
   * short.
   */
  public Drawing draw(double width, String title, String subtitle, String footnote) {
    Canvas inside = new Canvas(width);
    inside.paragraph(title, Palette.TITLE, 4);
    inside.down(2);
    inside.paragraph(subtitle, Palette.LABEL.in(Palette.MUTED), Integer.MAX_VALUE);
    inside.down(12);
    inside.append(draw(width));
    inside.down(10);
    inside.paragraph(footnote, Palette.SMALL, Integer.MAX_VALUE);
    inside.paragraph(attribution, Palette.SMALL, Integer.MAX_VALUE);

    Canvas page = new Canvas(width + 2 * MARGIN);
    page.down(Math.ceil(inside.y()) + 2 * MARGIN);
    page.box(0, 0, page.width(), page.y(), Color.WHITE);
    page.place(inside.finish(), MARGIN, MARGIN, 1);
    return page.finish();
  }

  private List<Integer> mostLevels() {
    return switch (kind) {
      case BARS -> List.of(MOST_ROWS, MOST_BARS);
      case TORNADO -> List.of(MOST_ROWS, TornadoPainter.FILLS.size());
      case DOTS -> List.of(MOST_ROWS, MOST_LINES);
      case STACKED -> List.of(MOST_ROWS, MOST_PARTS);
      case HEAT, RANGES, MIXES -> List.of(MOST_ROWS, MOST_ROWS);
      case LINES, HISTOGRAM -> List.of(MOST_POINTS, MOST_LINES);
      case BANDS -> List.of(MOST_POINTS, MOST_LINES, PERCENTILES.size());
    };
  }

  private Painter painter(ResultTable shown) {
    return switch (kind) {
      case BARS -> new BarPainter(shown, guides);
      case DOTS -> new DotPainter(shown, guides);
      case TORNADO -> new TornadoPainter(shown, guides);
      case STACKED -> new StackPainter(shown);
      case HEAT -> new HeatMapPainter(shown);
      case RANGES -> new BoxPainter(shown, guides, "trials");
      case MIXES -> new BoxPainter(shown, guides, "mixes");
      case LINES -> new LinePainter(shown, guides);
      case HISTOGRAM -> new HistogramPainter();
      case BANDS -> new FanPainter(shown);
    };
  }
}
