package oddsmith.engine.program;

import java.util.List;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/**
 * One line of results: a report, or one key of a keyed report. The key is 0 where there is none.
 */
public record Figure(Report report, int key) implements Comparable<Figure> {
  /** The name in JSON and on the command line: {@code survivors}, {@code won_as[dwarfs]}. */
  public String name() {
    return keyValue().map(k -> report.name() + "[" + k.written() + "]").orElse(report.name());
  }

  public Optional<Datum> keyValue() {
    Type keyType = report.keyType();
    return keyType == null ? Optional.empty() : Optional.of(new Datum(keyType, key));
  }

  /** Whether this is its name, its report's, or its name with {@code *} for a key. */
  public boolean isCalled(String name) {
    String opening = report.name() + "[";
    return name.equals(report.name())
        || (name.startsWith(opening)
            && KeyPatterns.covers(name.substring(opening.length(), name.length() - 1), this));
  }

  /** A value for each of its report's keys. */
  public List<Datum> keyValues() {
    return keyValue()
        .map(all -> all.type() instanceof Type.KeyPair ? all.parts() : List.of(all))
        .orElse(List.of());
  }

  /** Its keys in words, or nothing where it has none: "Dwarfs", "Seat 2", "Seat 2, Mines". */
  public String keyInWords() {
    return keyValue()
        .map(
            all ->
                all.type() instanceof Type.KeyPair ? all.label() : report.keys().get(0).phrase(all))
        .orElse("");
  }

  /** One of the values that it takes. */
  public Datum outcome(int value) {
    return new Datum(report.type(), value);
  }

  /** Figures come in the order of their reports, then of their keys. */
  @Override
  public int compareTo(Figure other) {
    int byReport = Integer.compare(report.index(), other.report.index());
    return byReport != 0 ? byReport : Integer.compare(key, other.key);
  }
}
