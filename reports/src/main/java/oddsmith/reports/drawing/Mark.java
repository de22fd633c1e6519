package oddsmith.reports.drawing;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;

/** One thing on a drawing. The origin is at the top left. */
public sealed interface Mark {
  /** A filled shape. */
  record Fill(Shape shape, Color colour) implements Mark {}

  /** A stroked shape. */
  record Line(Shape shape, Color colour, BasicStroke stroke) implements Mark {}

  /** One line of text, from the left end of its baseline. */
  record Text(String text, double x, double y, Pen pen) implements Mark {}
}
