package oddsmith.engine.analysis;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.types.Range;

/** The {@link Support} of each figure of one program. */
public final class Supports {
  private final Map<String, List<Site>> sites;
  private final Support otherwise;

  /** What one statement, in one call, may report, and for which keys. */
  record Site(StridedInterval keys, AbstractValue value) {}

  Supports(Map<String, List<Site>> sites, Support otherwise) {
    this.sites = sites;
    this.otherwise = otherwise;
  }

  public static Supports of(Program program) {
    return DeepStack.call(() -> SupportAnalysis.of(program.entry()));
  }

  /** Ranges that hold every key that a report may have. */
  public static List<Range> keysOf(Routine entry, Report report) {
    List<Site> sites = SupportAnalysis.of(entry).sites.get(report.name());
    return sites == null
        ? List.of(Range.ALL)
        : sites.stream()
            .map(site -> new Range((int) site.keys().low(), (int) site.keys().high()))
            .toList();
  }

  /** The least key, and each other at which a report's support may change, in order. */
  public int[] changesAt(Report report) {
    LongStream edges =
        sites.getOrDefault(report.name(), List.of()).stream()
            .flatMapToLong(site -> LongStream.of(site.keys().low(), site.keys().high() + 1));
    return LongStream.concat(LongStream.of(Integer.MIN_VALUE), edges)
        .filter(key -> key == (int) key)
        .mapToInt(key -> (int) key)
        .distinct()
        .sorted()
        .toArray();
  }

  public Support of(Figure figure) {
    return sites.getOrDefault(figure.report().name(), List.of()).stream()
        .filter(site -> site.keys().low() <= figure.key() && figure.key() <= site.keys().high())
        .map(Site::value)
        .reduce((first, second) -> first.join(second, 0.5, true))
        .map(
            v ->
                new Support(
                    (int) v.range().low(), (int) v.range().high(), (long) Math.ceil(v.step())))
        .orElse(otherwise);
  }
}
