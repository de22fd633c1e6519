package oddsmith.reports.drawing;

import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.Version;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;

/** Drawings as the pages of a PDF, with real text in embedded fonts. A unit is a point. */
public final class Pdf {
  private static final double FLATNESS = 0.02;

  private final PDDocument document;
  private final PDFont regular;
  private final PDFont bold;

  private Pdf(PDDocument document) throws IOException {
    this.document = document;
    regular = PDType0Font.load(document, Typeface.REGULAR.copy(), true);
    bold = PDType0Font.load(document, Typeface.BOLD.copy(), true);
  }

  public static byte[] of(String title, List<Drawing> pages) {
    try (PDDocument document = new PDDocument()) {
      Pdf pdf = new Pdf(document);
      for (Drawing page : pages) {
        pdf.add(page);
      }
      document.getDocumentInformation().setTitle(Lettering.clean(title));
      document.getDocumentInformation().setCreator("Oddsmith " + Version.NUMBER);
      document.getDocumentCatalog().setLanguage("en");
      // Left to itself the identifier comes from the clock, and no two files would be the same.
      document.setDocumentId((long) title.hashCode());
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      document.save(bytes);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The characters on these pages that the font lacks, each once. */
  public static List<String> lacking(List<Drawing> pages) {
    Set<String> lacking = new LinkedHashSet<>();
    for (Drawing page : pages) {
      for (Mark mark : page.marks()) {
        if (mark instanceof Mark.Text text) {
          text.text()
              .codePoints()
              .filter(c -> !text.pen().typeface().has(c))
              .forEach(c -> lacking.add(Character.toString(c)));
        }
      }
    }
    return List.copyOf(lacking);
  }

  private void add(Drawing drawing) throws IOException {
    PDPage page = new PDPage(new PDRectangle((float) drawing.width(), (float) drawing.height()));
    document.addPage(page);
    AffineTransform upright = new AffineTransform(1, 0, 0, -1, 0, drawing.height());
    try (PDPageContentStream out = new PDPageContentStream(document, page)) {
      out.setLineJoinStyle(BasicStroke.JOIN_ROUND);
      for (Mark mark : drawing.marks()) {
        if (mark instanceof Mark.Fill fill) {
          fill(fill, upright, out);
        } else if (mark instanceof Mark.Line line) {
          float[] dashes = line.stroke().getDashArray();
          out.setStrokingColor(line.colour());
          out.setLineWidth(line.stroke().getLineWidth());
          out.setLineDashPattern(dashes == null ? new float[0] : dashes, 0);
          trace(line.shape(), upright, out);
          out.stroke();
        } else if (mark instanceof Mark.Text text) {
          write(text, drawing.height(), out);
        }
      }
    }
  }

  private static void fill(Mark.Fill fill, AffineTransform upright, PDPageContentStream out)
      throws IOException {
    out.saveGraphicsState();
    if (fill.colour().getAlpha() < 255) {
      PDExtendedGraphicsState seeThrough = new PDExtendedGraphicsState();
      seeThrough.setNonStrokingAlphaConstant(fill.colour().getAlpha() / 255f);
      out.setGraphicsStateParameters(seeThrough);
    }
    out.setNonStrokingColor(fill.colour());
    trace(fill.shape(), upright, out);
    out.fill();
    out.restoreGraphicsState();
  }

  private void write(Mark.Text text, double pageHeight, PDPageContentStream out)
      throws IOException {
    Pen pen = text.pen();
    StringBuilder shown = new StringBuilder();
    text.text()
        .codePoints()
        .forEach(c -> shown.appendCodePoint(pen.typeface().has(c) ? c : Lettering.UNKNOWN));
    out.setNonStrokingColor(pen.colour());
    out.beginText();
    out.setFont(pen.bold() ? bold : regular, (float) pen.size());
    out.newLineAtOffset((float) text.x(), (float) (pageHeight - text.y()));
    out.showText(shown.toString());
    out.endText();
  }

  private static void trace(Shape shape, AffineTransform upright, PDPageContentStream out)
      throws IOException {
    float[] point = new float[6];
    for (PathIterator step = shape.getPathIterator(upright, FLATNESS);
        !step.isDone();
        step.next()) {
      switch (step.currentSegment(point)) {
        case PathIterator.SEG_MOVETO -> out.moveTo(point[0], point[1]);
        case PathIterator.SEG_LINETO -> out.lineTo(point[0], point[1]);
        default -> out.closePath();
      }
    }
  }
}
