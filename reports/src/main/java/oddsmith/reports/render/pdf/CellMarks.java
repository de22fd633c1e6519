package oddsmith.reports.render.pdf;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import oddsmith.engine.program.Favour;
import oddsmith.reports.drawing.Canvas;
import oddsmith.reports.model.TextTable.Shade;

/**
 * Tells gains from losses in three ways at once, so that one survives any printer and any eye: blue
 * against orange, dark against light, and by shape.
 */
final class CellMarks {
  /** The room that an arrow takes before a cell's words. */
  static final double ARROW = 9;

  private static final Color GAIN = new Color(0x14508c);
  private static final Color LOSS = new Color(0xe8821e);
  private static final Color PLAIN = new Color(0x8b93a1);
  private static final double BAR = 2.2;
  private static final double DASH = 2.6;

  private CellMarks() {}

  /**
   * A tint that deepens with the figure, over a bar that is solid for a gain and broken for a loss.
   */
  static void figure(Canvas canvas, Rectangle2D cell, Shade shade) {
    Color ink = ink(shade.favour());
    double length = cell.getWidth() * shade.strength();
    if (length == 0) {
      return;
    }
    canvas.fill(cell, tint(ink, 0.04 + 0.24 * shade.strength()));
    double step = shade.favour() == Favour.LOSS ? DASH : length;
    for (double at = 0; at < length; at += 1.6 * step) {
      canvas.box(cell.getX() + at, cell.getMaxY() - BAR, Math.min(step, length - at), BAR, ink);
    }
  }

  /** An arrow that points up for a gain and down for a loss. */
  static void arrow(Canvas canvas, double left, double middle, Favour favour) {
    double rise = favour == Favour.GAIN ? 2.8 : -2.8;
    Path2D arrow = new Path2D.Double();
    arrow.moveTo(left, middle + rise);
    arrow.lineTo(left + 6, middle + rise);
    arrow.lineTo(left + 3, middle - rise);
    arrow.closePath();
    canvas.fill(arrow, ink(favour));
  }

  private static Color ink(Favour favour) {
    return switch (favour) {
      case GAIN -> GAIN;
      case LOSS -> LOSS;
      case NEITHER -> PLAIN;
    };
  }

  private static Color tint(Color ink, double part) {
    return new Color(
        255 - (int) ((255 - ink.getRed()) * part),
        255 - (int) ((255 - ink.getGreen()) * part),
        255 - (int) ((255 - ink.getBlue()) * part));
  }
}
