package oddsmith.engine.program;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A number to read off a run, as an {@code expect} or a {@code view} asks for it.
 *
 * @param key the keys meant, as {@link KeyPatterns} has them; null for all, or an unkeyed report
 * @param outcomes for {@code CHANCE}, which values count; otherwise it accepts them all
 * @param written the measure as the pack has it
 * @param again where the key or test names a param, works the measure out for other settings
 * @param derived null if the distribution of one report answers it. Otherwise it is compound: a run
 *     must be asked it, and this stands in for its report, with a key for each {@code [*]}
 */
public record Measure(
    Kind kind,
    String report,
    @Nullable String key,
    IntPredicate outcomes,
    String written,
    @Nullable Function<List<Setting>, Measure> again,
    @Nullable Report derived) {
  private static final Pattern STAR = Pattern.compile("\\[\\s*\\*\\s*]");

  /** What is read. All but {@code SHARE} are over the trials that reach the report. */
  public enum Kind {
    MEAN,
    SD,
    MEDIAN,
    CHANCE,
    /** The part of all trials that reach the report. */
    SHARE,
    /** The whole distribution: a bare report in a view. */
    DISTRIBUTION
  }

  public Measure(
      Kind kind, String report, @Nullable String key, IntPredicate outcomes, String written) {
    this(kind, report, key, outcomes, written, null, null);
  }

  public boolean followsSettings() {
    return again != null;
  }

  /** What it means in a run with these settings: {@code chance(hits >= needed)} moves with them. */
  public Measure under(List<Setting> settings) {
    return again == null ? this : again.apply(settings);
  }

  /** Whether it reads a chance off that report, and not an amount. */
  public boolean isChanceOf(Report read) {
    return kind == Kind.CHANCE
        || kind == Kind.SHARE
        || (kind == Kind.MEAN && !read.type().equals(Type.INT));
  }

  public boolean covers(Figure figure) {
    return figure.report().name().equals(report) && KeyPatterns.covers(key, figure);
  }

  /** Whether it means one figure of a keyed report, with no {@code [*]}. */
  public boolean namesOneKey() {
    return KeyPatterns.namesOne(key);
  }

  /** Whether it reads a chance, and not an amount, among these reports. */
  public boolean isChance(List<Report> reports) {
    return derived != null
        ? isChanceOf(derived)
        : reports.stream().anyMatch(one -> one.name().equals(report) && isChanceOf(one));
  }

  /** Whether it has a {@code [*]}, among these reports. */
  public boolean hasStar(List<Report> reports) {
    return (derived != null ? Stream.of(derived) : reports.stream())
        .anyMatch(one -> one.name().equals(report) && new FigureRef(one, key).hasStar());
  }

  public boolean isCompound() {
    return derived != null;
  }

  /** As it was written, with the keys of a figure that it covers in place of {@code *}. */
  public String nameAt(Figure figure) {
    List<String> parts = KeyPatterns.parts(key, figure.report());
    List<String> stars =
        IntStream.range(0, parts.size())
            .filter(place -> parts.get(place).equals(KeyPatterns.EVERY))
            .mapToObj(place -> "[" + figure.keyValues().get(place).written() + "]")
            .toList();
    int[] met = {0};
    return stars.isEmpty()
        ? written
        : STAR.matcher(written).replaceAll(star -> stars.get(met[0]++ % stars.size()));
  }
}
