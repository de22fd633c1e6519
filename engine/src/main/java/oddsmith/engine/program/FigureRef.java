package oddsmith.engine.program;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A figure as a measure names it. Where it has {@code [*]} it stands for one figure at each key,
 * and that key (or pair of keys) is called the star.
 *
 * @param pattern see {@link KeyPatterns}
 */
public record FigureRef(Report report, @Nullable String pattern) {
  /** The keys that are written {@code *}. */
  public List<Type.Key> starred() {
    List<String> parts = KeyPatterns.parts(pattern, report);
    return IntStream.range(0, parts.size())
        .filter(place -> parts.get(place).equals(KeyPatterns.EVERY))
        .mapToObj(report.keys()::get)
        .toList();
  }

  public boolean hasStar() {
    return report.keyType() != null && !KeyPatterns.namesOne(pattern);
  }

  /** A report with a key for each star. */
  public Report keyedAlike(int index, String name, Type type, Span span) {
    if (pattern == null) {
      return new Report(index, name, name, type, report.keyType(), report.keyLabel(), span);
    }
    Type.Key key = hasStar() ? starred().get(0) : null;
    return new Report(
        index,
        name,
        name,
        type,
        key == null ? null : key.type(),
        key == null ? "" : key.label(),
        span);
  }

  /** The figure meant at this star, if the report can have it. */
  public Optional<Figure> at(int star) {
    if (pattern == null) {
      return Optional.of(new Figure(report, report.keyType() == null ? 0 : star));
    }
    String key = hasStar() ? new Datum(starred().get(0).type(), star).written() : "";
    return KeyPatterns.figure(pattern.replace(KeyPatterns.EVERY, key), report);
  }

  /** The star at which it means this figure, if it has one and ever does. */
  public OptionalInt starOf(Figure figure) {
    if (!hasStar()
        || figure.report().index() != report.index()
        || !KeyPatterns.covers(pattern, figure)) {
      return OptionalInt.empty();
    }
    int place = KeyPatterns.parts(pattern, report).indexOf(KeyPatterns.EVERY);
    return OptionalInt.of(pattern == null ? figure.key() : figure.keyValues().get(place).scalar());
  }
}
