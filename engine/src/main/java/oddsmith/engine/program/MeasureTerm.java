package oddsmith.engine.program;

import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * One {@code mean(...)}, {@code chance(...)} or the like. What it takes from each trial is a
 * derived report, which is tallied or solved as any other is.
 *
 * @param given which trials count; null for all that report what the value reads
 */
public record MeasureTerm(
    Measure.Kind kind, TrialValue value, @Nullable Condition given, Span span) {
  /** The same for two terms that differ only in their spaces. */
  public String name() {
    return span.text().replaceAll("\\s+", " ").replaceAll(" ?([^\\p{L}\\p{N}_ ]) ?", "$1");
  }

  /** The figures that it reads, each once. */
  public List<FigureRef> reads() {
    return Stream.concat(value.reads().stream(), given == null ? Stream.empty() : given.figures())
        .distinct()
        .toList();
  }

  public boolean hasStar() {
    return reads().stream().anyMatch(FigureRef::hasStar);
  }

  /** The stars that these figures give it, in order; just 0 if it has no {@code [*]}. */
  public SortedSet<Integer> starsAmong(Collection<Figure> figures) {
    NavigableSet<Integer> stars = new TreeSet<>(hasStar() ? List.of() : List.of(0));
    reads().forEach(read -> figures.forEach(figure -> read.starOf(figure).ifPresent(stars::add)));
    return stars;
  }

  /** A report that has a key for each of its stars. */
  public Report report(int index, String name, Type type) {
    FigureRef keyed =
        reads().stream().filter(FigureRef::hasStar).findFirst().orElse(reads().get(0));
    return keyed.keyedAlike(index, name, type, span);
  }

  /**
   * What it takes from each row of these columns, or {@link Condition#UNREACHED} from a row that
   * doesn't count. A row counts towards a star only if it has one of that star's figures.
   */
  public IntToLongFunction over(Function<FigureRef, long[]> columns) {
    IntToLongFunction values = value.over(columns);
    if (given == null) {
      return values;
    }
    IntPredicate counts = given.over(true, columns);
    long[][] starred =
        reads().stream().filter(FigureRef::hasStar).map(columns).toArray(long[][]::new);
    return row -> {
      boolean hasKey = starred.length == 0;
      for (long[] column : starred) {
        hasKey |= column[row] != Condition.UNREACHED;
      }
      return hasKey && counts.test(row) ? values.applyAsLong(row) : Condition.UNREACHED;
    };
  }

  /** The same reading of the one figure that it reads, if that figure's distribution answers it. */
  public Optional<Measure> plain(String written) {
    boolean unchanged = value.isBare() || kind == Measure.Kind.CHANCE || kind == Measure.Kind.SHARE;
    if (given != null || value.reads().size() > 1 || !unchanged) {
      return Optional.empty();
    }
    FigureRef figure = value.reads().get(0);
    IntPredicate outcomes =
        kind == Measure.Kind.CHANCE ? one -> value.given(one) != 0 : one -> true;
    return Optional.of(
        new Measure(kind, figure.report().name(), figure.pattern(), outcomes, written));
  }

  /** The same reading of its derived report. */
  public Measure measure() {
    return new Measure(kind, name(), null, outcome -> outcome != 0, span.text());
  }
}
