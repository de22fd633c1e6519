package oddsmith.reports.drawing;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A drawing as an SVG file, and the attributes that the SVG template needs. */
public final class Svg {
  private Svg() {}

  /** The description is what a screen reader says. */
  public static String of(Drawing drawing, String description) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + Templates.render("drawing.jte", Map.of("drawing", drawing, "description", description));
  }

  /** To a tenth of a unit, which no eye can tell from exact. */
  public static String number(double number) {
    long tenths = Math.round(Math.abs(number) * 10);
    return (number < 0 && tenths > 0 ? "-" : "")
        + tenths / 10
        + (tenths % 10 == 0 ? "" : "." + tenths % 10);
  }

  public static String path(Shape shape) {
    StringBuilder path = new StringBuilder();
    double[] points = new double[6];
    for (PathIterator step = shape.getPathIterator(null); !step.isDone(); step.next()) {
      int kind = step.currentSegment(points);
      int count =
          switch (kind) {
            case PathIterator.SEG_MOVETO, PathIterator.SEG_LINETO -> 2;
            case PathIterator.SEG_QUADTO -> 4;
            case PathIterator.SEG_CUBICTO -> 6;
            default -> 0;
          };
      path.append("MLQCZ".charAt(kind));
      for (int i = 0; i < count; i++) {
        path.append(i == 0 ? "" : " ").append(number(points[i]));
      }
    }
    return path.toString();
  }

  public static String colour(Color colour) {
    return "#" + HexFormat.of().toHexDigits(colour.getRGB()).substring(2);
  }

  /** Null for a solid colour, which leaves the attribute out. */
  public static @Nullable String opacity(Color colour) {
    return colour.getAlpha() == 255 ? null : number(colour.getAlpha() / 255.0);
  }

  public static @Nullable String dashes(BasicStroke stroke) {
    float[] dashes = stroke.getDashArray();
    return dashes == null
        ? null
        : IntStream.range(0, dashes.length)
            .mapToObj(i -> number(dashes[i]))
            .collect(Collectors.joining(" "));
  }

  /**
   * The width that a text must keep in whatever font the viewer has. Null where our font lacks one
   * of its characters, so that the true width isn't known.
   */
  public static @Nullable String length(Mark.Text text) {
    boolean known = text.text().codePoints().allMatch(text.pen().typeface()::has);
    return known ? number(text.pen().width(text.text())) : null;
  }
}
