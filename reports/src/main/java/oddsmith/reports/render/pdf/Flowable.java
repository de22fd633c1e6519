package oddsmith.reports.render.pdf;

import java.util.ArrayList;
import java.util.List;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.drawing.Drawing;

/**
 * Something to print that stays on one page, unless no page could hold it.
 *
 * @param head its title and column headings, which are repeated if it has to be split
 * @param rows the strips under the head, none of which is ever cut
 * @param gap the space to leave under it
 */
record Flowable(Drawing head, List<Drawing> rows, double gap) {
  /** Itself, in as few parts as fit this height, and as even as they can be. */
  List<Drawing> parts(double room) {
    double space = room - head.height();
    double total = rows.stream().mapToDouble(Drawing::height).sum();
    double share = total <= space ? Double.POSITIVE_INFINITY : total / Math.ceil(total / space);
    List<Drawing> parts = new ArrayList<>();
    Canvas part = start();
    for (Drawing row : rows) {
      double scale = Math.min(1, space / row.height());
      double used = part.y() - head.height();
      if (used > 0 && (used >= share || used + row.height() * scale > space + 0.01)) {
        parts.add(part.finish());
        part = start();
      }
      part.place(row, 0, part.y(), scale);
      part.down(row.height() * scale);
    }
    parts.add(part.finish());
    return parts;
  }

  private Canvas start() {
    Canvas canvas = new Canvas(head.width());
    canvas.append(head);
    return canvas;
  }
}
