package oddsmith.reports.chronicle;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.hexmap.file.Layout;
import oddsmith.reports.drawing.Lettering;
import oddsmith.reports.drawing.Svg;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a note. One that names a realm carries the letter and colour that the map gives it.
 */
public record Phrase(String text, @Nullable String letter, @Nullable String style) {
  static List<Phrase> allOf(String note, @Nullable Layout map) {
    String text = Lettering.clean(note);
    List<Phrase> phrases = new ArrayList<>();
    int start = 0;
    if (map != null && !map.realms().isEmpty()) {
      String names =
          map.realms().stream()
              .map(realm -> "(" + Pattern.quote(realm.name()) + ")")
              .collect(Collectors.joining("|"));
      Matcher name = Pattern.compile("(?iu)\\b(?:" + names + ")\\b").matcher(text);
      for (; name.find(); start = name.end()) {
        int realm =
            IntStream.rangeClosed(1, name.groupCount())
                .filter(group -> name.group(group) != null)
                .findFirst()
                .orElseThrow();
        phrases.add(new Phrase(text.substring(start, name.start()), null, null));
        phrases.add(
            new Phrase(
                name.group(),
                Layout.letter(realm).toUpperCase(Locale.ROOT),
                "--realm:" + Svg.colour(Marker.colour(realm))));
      }
    }
    phrases.add(new Phrase(text.substring(start), null, null));
    return phrases;
  }
}
