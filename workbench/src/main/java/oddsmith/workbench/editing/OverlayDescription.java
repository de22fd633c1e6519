package oddsmith.workbench.editing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import oddsmith.engine.source.SourceFile;
import oddsmith.workbench.folder.PackFolder;

/**
 * What an overlay says of itself: the comment that opens it, up to the first gap.
 *
 * @param text empty if it says nothing
 */
public record OverlayDescription(String name, String text) {
  public static List<OverlayDescription> allOf(PackFolder folder) {
    Map<String, String> texts = new LinkedHashMap<>();
    folder.variants().forEach(name -> texts.put(name, ""));
    folder
        .texts(Map.of())
        .forEach(
            (name, file) ->
                texts.computeIfPresent(
                    PackFolder.variantOf(name),
                    (overlay, earlier) -> earlier.isEmpty() ? openingComment(file) : earlier));
    return texts.entrySet().stream()
        .map(one -> new OverlayDescription(one.getKey(), one.getValue()))
        .toList();
  }

  private static String openingComment(SourceFile file) {
    return file.text()
        .strip()
        .lines()
        .takeWhile(line -> line.startsWith("#"))
        .map(line -> line.replaceFirst("#+", "").strip())
        .takeWhile(line -> !line.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
