package oddsmith.reports.publish;

import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Png;
import oddsmith.reports.drawing.Svg;
import oddsmith.reports.model.Anchors;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.render.html.HtmlRenderer;
import oddsmith.reports.render.text.BbCodeRenderer;
import oddsmith.reports.render.text.MarkdownRenderer;

/** Every file of a published document, made in memory before any is written. */
public final class Publication {
  public static final String PAGE = "index.html";
  static final String MARKDOWN = "report.md";
  static final String BBCODE = "report.bbcode.txt";

  private Publication() {}

  /** The files by name, with the page last. */
  public static Map<String, byte[]> of(Document document) {
    Anchors anchors = new Anchors(document);
    Map<String, Supplier<byte[]>> makers = new LinkedHashMap<>();
    for (Exhibit exhibit : document.exhibits()) {
      String name = anchors.of(exhibit);
      Drawing picture = exhibit.picture();
      makers.put(name + ".png", () -> Png.of(picture));
      makers.put(name + ".svg", () -> utf8(Svg.of(picture, exhibit.description())));
      makers.put(name + ".csv", () -> utf8(DataFile.of(exhibit)));
    }
    makers.put(MARKDOWN, () -> utf8(MarkdownRenderer.post(document)));
    makers.put(BBCODE, () -> utf8(BbCodeRenderer.post(document)));
    makers.put(PAGE, () -> utf8(HtmlRenderer.render(document)));

    Iterator<byte[]> made =
        List.copyOf(makers.values()).parallelStream().map(Supplier::get).toList().iterator();
    Map<String, byte[]> files = new LinkedHashMap<>();
    makers.keySet().forEach(name -> files.put(name, made.next()));
    return files;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
