package oddsmith.reports.render.pdf;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Pen;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.plots.Palette;

/** Sets a table in columns that fit a width, wrapping its words. */
final class TableLayout {
  private static final double PAD = 7;
  private static final int MOST_LINES = 60;
  private static final int MOST_LINES_OF_A_HEADING = 8;

  /** Room to spare goes to figures until they are this wide, so that their bars can be read. */
  private static final double FIGURE = 96;

  private static final double LEAST_FIGURE = 36;

  private final TextTable table;
  private final double width;
  private final double[] widths;
  private final double indent;

  TableLayout(TextTable table, double width) {
    this.table = table;
    this.width = width;
    indent = indent(table);
    widths = natural(table);
    int words = table.labelColumns();
    double room = width - indent - PAD * (widths.length - 1);
    // The widest columns give way first.
    double[] sorted = Arrays.stream(widths).sorted().toArray();
    double left = room;
    int settled = 0;
    while (settled < sorted.length && sorted[settled] * (sorted.length - settled) <= left) {
      left -= sorted[settled++];
    }
    double cap = settled == sorted.length ? room : left / (sorted.length - settled);
    Arrays.setAll(widths, c -> Math.min(widths[c], cap));
    for (int c = 0; c < words; c++) {
      double wanted = Math.min(Pens.COLUMN.width(table.headings().get(c)) + 1, FIGURE);
      widths[c] += Math.max(0, Math.min(wanted - widths[c], spare(room)));
    }
    double each = spare(room) / Math.max(1, widths.length - words);
    for (int c = words; c < widths.length; c++) {
      widths[c] += Math.max(0, Math.min(each, FIGURE - widths[c]));
    }
    widths[words - 1] += spare(room);
  }

  private double spare(double room) {
    return room - Arrays.stream(widths).sum();
  }

  /** The width below which a figure would wrap, or words would be cramped. */
  static double leastWidth(TextTable table) {
    double[] widths = natural(table);
    return indent(table)
        + IntStream.range(0, widths.length)
            .mapToDouble(c -> PAD + (table.isNumeric(c) ? widths[c] : Math.min(widths[c], 70)))
            .sum()
        - PAD;
  }

  private static double indent(TextTable table) {
    boolean arrows =
        IntStream.range(0, table.rows().size()).anyMatch(row -> table.shadeAt(row, 0).isPresent());
    return arrows ? CellMarks.ARROW : 0;
  }

  /** Columns of figures are alike in width, so that their bars share a scale. */
  private static double[] natural(TextTable table) {
    List<List<String>> rows = table.rows();
    double[] widths = new double[table.headings().size()];
    Arrays.setAll(
        widths,
        c ->
            (table.isNumeric(c) ? 3 : 1)
                + Math.max(
                    Pens.COLUMN.width(List.of(table.headings().get(c).split(" "))),
                    pen(table, c).width(rows.stream().map(row -> row.get(c)).toList())));
    double figure = Arrays.stream(widths, table.labelColumns(), widths.length).max().orElse(0);
    Arrays.fill(widths, table.labelColumns(), widths.length, Math.max(figure, LEAST_FIGURE));
    return widths;
  }

  private static Pen pen(TextTable table, int column) {
    return column < table.keyColumns() ? Pens.STRONG : Pens.TEXT;
  }

  private double left(int column) {
    return indent + Arrays.stream(widths, 0, column).sum() + PAD * column;
  }

  /** The headings, which stand on one line under the span of the figures. */
  Drawing head() {
    Canvas canvas = new Canvas(width);
    Pen pen = Pens.COLUMN;
    int words = table.labelColumns();
    List<List<String>> lines = new ArrayList<>();
    for (int c = 0; c < widths.length; c++) {
      lines.add(pen.wrap(table.headings().get(c), widths[c], MOST_LINES_OF_A_HEADING));
    }
    double figures = words < widths.length ? left(words) : 0;
    List<String> span = pen.wrap(table.span(), width - figures, MOST_LINES_OF_A_HEADING);
    int under = tallest(lines.subList(words, lines.size()));
    int all = Math.max(tallest(lines), under + span.size());
    double spanTop = (all - under - span.size()) * pen.lineHeight();
    canvas.lines(span, (figures + width) / 2, spanTop, pen, Canvas.Align.CENTRE);
    if (!span.isEmpty()) {
      double y = spanTop + span.size() * pen.lineHeight() + 0.3;
      canvas.line(figures, y, width, y, Palette.RULE, 0.5);
    }
    for (int c = 0; c < widths.length; c++) {
      write(canvas, lines.get(c), c, 1 + (all - lines.get(c).size()) * pen.lineHeight(), pen);
    }
    canvas.down(all * pen.lineHeight() + 2.2);
    canvas.line(0, canvas.y(), width, canvas.y(), Palette.INK, 0.6);
    return canvas.finish();
  }

  List<Drawing> rows() {
    return IntStream.range(0, table.rows().size()).mapToObj(this::row).toList();
  }

  private Drawing row(int row) {
    Canvas canvas = new Canvas(width);
    List<List<String>> lines = new ArrayList<>();
    for (String cell : table.rows().get(row)) {
      lines.add(pen(table, lines.size()).wrap(cell, widths[lines.size()], MOST_LINES));
    }
    boolean figures = table.labelColumns() < widths.length;
    double height = Math.max(1, tallest(lines)) * Pens.TEXT.lineHeight() + (figures ? 4 : 2.4);
    for (int c = 0; c < widths.length; c++) {
      TextTable.Shade shade = table.shadeAt(row, c).orElse(null);
      if (shade != null && table.isNumeric(c)) {
        CellMarks.figure(
            canvas, new Rectangle2D.Double(left(c), 0.6, widths[c], height - 1), shade);
      } else if (shade != null) {
        CellMarks.arrow(canvas, 0, 1.2 + Pens.TEXT.lineHeight() / 2, shade.favour());
      }
      write(canvas, lines.get(c), c, 1.2, pen(table, c));
    }
    canvas.down(height);
    canvas.line(0, height, width, height, Palette.RULE, 0.5);
    return canvas.finish();
  }

  private static int tallest(List<List<String>> cells) {
    return cells.stream().mapToInt(List::size).max().orElse(0);
  }

  private void write(Canvas canvas, List<String> lines, int column, double top, Pen pen) {
    if (table.isNumeric(column)) {
      canvas.lines(lines, left(column) + widths[column] / 2, top, pen, Canvas.Align.CENTRE);
    } else {
      canvas.lines(lines, left(column), top, pen, Canvas.Align.LEFT);
    }
  }
}
