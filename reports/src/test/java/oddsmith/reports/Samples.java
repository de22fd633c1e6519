package oddsmith.reports;

import static org.assertj.core.api.Assertions.fail;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.balance.BalanceDocument;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Mark;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.render.html.HtmlRenderer;
import org.jsoup.nodes.Element;

/** The packs that the tests of documents share, and ways to read what is made of them. */
public final class Samples {
  public static final RunOptions EXACT = RunOptions.automatic(1);

  private Samples() {}

  public static String text(String name) {
    try (InputStream in = Samples.class.getResourceAsStream("documents/" + name + ".rules")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Game game(String rules) {
    return Game.of(ParsedPack.ofText("sample", rules));
  }

  public static Document report(String rules, RunOptions options) {
    return BalanceDocument.of(
        game(rules),
        null,
        Settings.NONE,
        new CaseRunner(new Runner(), options),
        "oddsmith report sample");
  }

  public static String html(Document document) {
    return HtmlRenderer.render(document);
  }

  /** The cells of the first table within an element, row by row. */
  public static List<List<String>> rows(Element holder) {
    return holder.selectFirst("tbody").select("tr").stream()
        .map(row -> row.children().stream().map(Element::text).toList())
        .toList();
  }

  public static List<Mark.Text> texts(Drawing drawing) {
    return drawing.marks().stream()
        .filter(Mark.Text.class::isInstance)
        .map(Mark.Text.class::cast)
        .toList();
  }

  /** Asserts that every mark lies on the drawing, and that no text is written over another. */
  public static void assertFits(Drawing drawing, String name) {
    Rectangle2D sheet = new Rectangle2D.Double(-1, -1, drawing.width() + 2, drawing.height() + 2);
    List<Rectangle2D> written = new ArrayList<>();
    for (Mark mark : drawing.marks()) {
      Rectangle2D box;
      if (mark instanceof Mark.Text text) {
        box =
            new Rectangle2D.Double(
                text.x(),
                text.y() - 0.7 * text.pen().size(),
                text.pen().width(text.text()),
                0.75 * text.pen().size());
        if (written.stream().anyMatch(box::intersects)) {
          fail("%s: `%s` is written over other text", name, text.text());
        }
        written.add(box);
      } else {
        box =
            (mark instanceof Mark.Fill fill ? fill.shape() : ((Mark.Line) mark).shape())
                .getBounds2D();
      }
      boolean inside =
          sheet.contains(box.getX(), box.getY()) && sheet.contains(box.getMaxX(), box.getMaxY());
      if (!inside) {
        fail("%s: %s at %s lies outside %s", name, mark, box, sheet);
      }
    }
  }

  /** The first chart after the one that goes with the answer. */
  public static Exhibit firstView(Document document) {
    return document.sections().stream()
        .skip(1)
        .flatMap(section -> section.exhibits().stream())
        .findFirst()
        .orElseThrow();
  }
}
