package oddsmith.engine.program;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Which of a report's figures are meant, as the text between its outer brackets: {@code dwarfs},
 * {@code dwarfs][mines} or {@code *][mines}. Null means them all.
 */
public final class KeyPatterns {
  public static final String EVERY = "*";

  private KeyPatterns() {}

  /** Takes each key as {@link Datum#written}, or as {@link #EVERY}. */
  public static @Nullable String of(List<String> keys) {
    return keys.stream().allMatch(EVERY::equals) ? null : String.join(Type.KeyPair.BETWEEN, keys);
  }

  /** What it asks of each of the report's keys. */
  public static List<String> parts(@Nullable String pattern, Report report) {
    return pattern == null
        ? Collections.nCopies(report.keys().size(), EVERY)
        : List.of(pattern.split(Pattern.quote(Type.KeyPair.BETWEEN), -1));
  }

  /** Whether it names every key, and so means one figure of a keyed report. */
  public static boolean namesOne(@Nullable String pattern) {
    return pattern != null && !pattern.contains(EVERY);
  }

  public static boolean covers(@Nullable String pattern, Figure figure) {
    List<String> wanted = parts(pattern, figure.report());
    List<Datum> keys = figure.keyValues();
    return wanted.size() == keys.size()
        && IntStream.range(0, keys.size())
            .allMatch(
                i -> wanted.get(i).equals(EVERY) || wanted.get(i).equals(keys.get(i).written()));
  }

  /** Whether the wide pattern means every figure that the narrow one does. */
  public static boolean includes(@Nullable String wide, @Nullable String narrow) {
    return wide == null
        || (narrow != null && narrow.matches(Pattern.quote(wide).replace(EVERY, "\\E.+\\Q")));
  }

  /** The one figure that it names, if the report can have it. */
  public static Optional<Figure> figure(@Nullable String pattern, Report report) {
    Type type = report.keyType();
    return pattern == null || type == null
        ? Optional.empty()
        : Datum.parse(type, pattern).map(key -> new Figure(report, key.scalar()));
  }
}
