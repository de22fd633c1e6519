package oddsmith.reports.document;

import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Png;
import oddsmith.reports.drawing.Svg;

/** Every file of a report, made in memory before any is written. */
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
      makers.put(name + ".csv", () -> utf8(DataFile.of(exhibit.data())));
    }
    makers.put(MARKDOWN, () -> utf8(new MarkdownPost().of(document, anchors)));
    makers.put(BBCODE, () -> utf8(new BbCodePost().of(document, anchors)));
    makers.put(PAGE, () -> utf8(Page.of(document, anchors)));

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
