package oddsmith.workbench.editing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;

/**
 * Where some words are in a pack.
 *
 * @param places the first few, in the order of the files
 * @param count of them all
 */
public record PackSearch(List<TextPlace> places, int count) {
  private static final int MOST_LISTED = 300;

  /**
   * Case doesn't count, and a space finds an underscore too, so a control's label finds its name.
   */
  public static PackSearch of(Map<String, SourceFile> files, String typed) {
    if (typed.isBlank()) {
      return new PackSearch(List.of(), 0);
    }
    Pattern words =
        Pattern.compile(
            Arrays.stream(typed.strip().split(" +"))
                .map(Pattern::quote)
                .collect(Collectors.joining("(?: ++|_)")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    List<TextPlace> places = new ArrayList<>();
    int count = 0;
    for (Map.Entry<String, SourceFile> file : files.entrySet()) {
      Matcher found = words.matcher(file.getValue().text());
      while (found.find()) {
        if (++count <= MOST_LISTED) {
          Span span = new Span(file.getValue(), found.start(), found.end());
          places.add(TextPlace.of(file.getKey(), span));
        }
      }
    }
    return new PackSearch(places, count);
  }
}
