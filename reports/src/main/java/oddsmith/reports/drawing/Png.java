package oddsmith.reports.drawing;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A drawing as a PNG file. */
public final class Png {
  /** Pixels to a unit of the drawing, so that it stays sharp on a phone and on paper. */
  private static final int SCALE = 2;

  private Png() {}

  public static byte[] of(Drawing drawing) {
    BufferedImage image =
        new BufferedImage(
            (int) Math.ceil(drawing.width() * SCALE),
            (int) Math.ceil(drawing.height() * SCALE),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.scale(SCALE, SCALE);
    drawing.marks().forEach(mark -> paint(mark, graphics));
    graphics.dispose();

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void paint(Mark mark, Graphics2D graphics) {
    if (mark instanceof Mark.Fill fill) {
      graphics.setColor(fill.colour());
      graphics.fill(fill.shape());
    } else if (mark instanceof Mark.Line line) {
      graphics.setColor(line.colour());
      graphics.setStroke(line.stroke());
      graphics.draw(line.shape());
    } else if (mark instanceof Mark.Text text) {
      graphics.setColor(text.pen().colour());
      graphics.fill(outline(text));
    }
  }

  private static Shape outline(Mark.Text text) {
    Path2D outline = new Path2D.Float();
    double size = text.pen().size();
    double x = text.x();
    for (int character : text.text().codePoints().toArray()) {
      Typeface.Glyph glyph = text.pen().typeface().glyph(character);
      outline.append(
          glyph.outline().getPathIterator(new AffineTransform(size, 0, 0, size, x, text.y())),
          false);
      x += glyph.advance() * size;
    }
    return outline;
  }
}
