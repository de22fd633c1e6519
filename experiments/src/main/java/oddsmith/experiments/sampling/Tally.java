package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import oddsmith.engine.Limits;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.store.Wire;

/** The histograms of all the figures of one program. */
public final class Tally {
  /** Distinct values of all the figures together, which bounds a tally's memory. */
  private static final int MOST_VALUES = 1_000_000;

  private final SortedMap<Figure, Histogram> histograms = new TreeMap<>();
  private Histogram[] byColumn = new Histogram[0];

  /** Counts a block. One tally takes the blocks of one kernel only. */
  public void add(TrialBlock block) {
    if (byColumn.length < block.columnCount()) {
      byColumn = new Histogram[block.columnCount()];
      Arrays.setAll(byColumn, column -> histogram(block.figure(column)));
    }
    for (int column = 0; column < byColumn.length; column++) {
      if (block.figure(column).report().type().equals(Type.BOOL)) {
        byColumn[column].addBoolColumn(block.column(column), block.trials());
      } else {
        byColumn[column].addColumn(block.column(column), block.trials());
      }
    }
  }

  void add(Tally other) {
    other.histograms.forEach((figure, counts) -> histogram(figure).add(counts));
  }

  void write(Wire.Out out) {
    out.number(histograms.size());
    histograms.forEach((figure, counts) -> counts.write(out.figure(figure)));
  }

  void addFrom(Wire.In in, List<Report> reports) {
    for (int left = in.integer(); left > 0; left--) {
      histogram(in.figure(reports)).addFrom(in);
    }
  }

  public Histogram histogram(Figure figure) {
    return histograms.computeIfAbsent(figure, unused -> new Histogram());
  }

  /** One figure, which no trial need have reached. */
  SampledSummary summary(Figure figure, long trials, Support support) {
    return histograms.getOrDefault(figure, new Histogram()).summary(figure, trials, support);
  }

  /** The figures that some trial reached. */
  public List<SampledSummary> summaries(long trials, Function<Figure, Support> supports) {
    List<SampledSummary> summaries = new ArrayList<>();
    histograms.forEach(
        (figure, counts) -> summaries.add(counts.summary(figure, trials, supports.apply(figure))));
    summaries.removeIf(summary -> !summary.reached());
    return summaries;
  }

  /** Whether it might be past a limit. It is quick, allocates nothing, and never misses one. */
  boolean looksFull() {
    long room = 0;
    for (Histogram histogram : byColumn) {
      room += histogram.room();
      if (histogram.room() > Limits.DISTINCT_REPORT_VALUES) {
        return true;
      }
    }
    return room > MOST_VALUES;
  }

  /** The refusal, if it is past a limit. */
  public Optional<Diagnostic> excess() {
    long all = 0;
    int keys = 0;
    for (Map.Entry<Figure, Histogram> entry : histograms.entrySet()) {
      Report report = entry.getKey().report();
      int distinct = entry.getValue().distinctValues();
      all += distinct;
      keys += report.keyType() != null && distinct > 0 ? 1 : 0;
      if (distinct > Limits.DISTINCT_REPORT_VALUES) {
        String name = "`" + entry.getKey().name() + "` takes";
        return tooMany(report, name, Limits.DISTINCT_REPORT_VALUES, "different values");
      } else if (all > MOST_VALUES) {
        return tooMany(report, "the reports together take", MOST_VALUES, "different values");
      } else if (keys > Limits.REPORT_KEYS) {
        return tooMany(report, "the reports together have", Limits.REPORT_KEYS, "keys");
      }
    }
    return Optional.empty();
  }

  private static Optional<Diagnostic> tooMany(Report report, String who, int limit, String what) {
    return Optional.of(
        Diagnostic.error(
                report.span(),
                who + " more than the limit of " + Spelling.number(limit) + " " + what)
            .help("report it in coarser steps, such as `x / 100`"));
  }
}
