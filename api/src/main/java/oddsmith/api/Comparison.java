package oddsmith.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Focus;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.store.Json;
import oddsmith.reports.answer.CheckShifts;
import oddsmith.reports.printouts.ComparisonPrintout;
import tech.tablesaw.api.Table;

/**
 * What a change does to a scenario. Its figures are a report's mean ({@code survivors}, {@code
 * relics[2]}), an outcome's chance ({@code outcome=lost}), and the share of a report that only some
 * trials reach ({@code share(turns)}). Any other {@link Results#measure measure} can be asked for
 * as a figure, and plays the same trials again.
 */
public final class Comparison {
  /** Which way a figure moves. It allows for all the figures that were compared at once. */
  public enum Verdict {
    /** It surely rises, by however little. */
    HIGHER,
    /** It surely falls, by however little. */
    LOWER,
    /** It stays within the command line's default margin or, where exact, doesn't move. */
    SAME,
    /** More trials are needed to tell, even if none has differed yet. */
    TOO_CLOSE_TO_CALL
  }

  private final Setup base;
  private final Setup changed;
  private final Method method;
  private final Results before;
  private final Results after;
  private final Variant variant;
  private final ComparisonPrintout printout;
  private final Map<String, Comparison> measured = new ConcurrentHashMap<>();

  Comparison(Setup base, Setup changed, Method method, RunOptions options) {
    this.base = base;
    this.changed = changed;
    this.method = method;
    ComparisonResult comparison =
        ComparisonResult.of(
            method.runner(),
            base,
            List.of(new Change("changed", changed)),
            options,
            Margin.OF_VERDICTS);
    variant = comparison.variants().get(0);
    before = new Results(base, method, comparison.base());
    after = new Results(changed, method, variant.run());
    printout =
        new ComparisonPrintout(
            comparison,
            base.caveats(),
            Focus.of(base, comparison.runs()),
            CheckShifts.of(base, comparison),
            true);
  }

  /** The same comparison over just the trials that meet a condition, on each side. */
  public Comparison where(String condition) {
    return asking(base.asked().keeping(condition));
  }

  private Comparison asking(QueryText asked) {
    return OddsmithException.around(
        () -> new Comparison(base.asking(asked), changed.asking(asked), method, before.options()));
  }

  /** The results without the change. */
  public Results before() {
    return before;
  }

  /** The results with it. */
  public Results after() {
    return after;
  }

  /** The figures that both sides have, the biggest movers first. */
  public List<String> figures() {
    return variant.differences().stream().map(one -> one.metric().name()).toList();
  }

  /** After minus before. Its interval is paired, so it is tighter than the two sides' own. */
  public Estimate difference(String figure) {
    return new Estimate(find(figure).change());
  }

  /** Whether the figure moves. */
  public Verdict verdict(String figure) {
    return switch (find(figure).verdict()) {
      case HIGHER -> Verdict.HIGHER;
      case LOWER -> Verdict.LOWER;
      case SAME -> Verdict.SAME;
      case NO_TRIAL_DIFFERED, TOO_CLOSE_TO_CALL -> Verdict.TOO_CLOSE_TO_CALL;
    };
  }

  private Optional<Difference> ofMeasure(String measure) {
    OddsmithException.around(() -> Results.oneKey(base, measure));
    return measured
        .computeIfAbsent(measure, text -> asking(base.asked().measuring(List.of(text))))
        .variant
        .difference(measure);
  }

  private Difference find(String figure) {
    return variant
        .difference(figure)
        .or(
            () ->
                figure.contains("(") && !figure.matches("share\\([^()]*\\)")
                    ? ofMeasure(figure)
                    : Optional.empty())
        .orElseThrow(
            () ->
                new OddsmithException(
                    Diagnostic.error("the two sides share no figure `" + figure + "`")
                        .suggestOrList(figure, figures())
                        .render()));
  }

  /**
   * A new table with a row for each figure, as {@code --format csv} has them. Among its columns are
   * {@code figure}, {@code before}, {@code after}, {@code difference}, {@code low}, {@code high}
   * and {@code verdict}.
   */
  public Table table() {
    return Printouts.table(variant.run().scenario(), printout);
  }

  /** What {@code oddsmith compare --format json} prints, with the variant named "changed". */
  public String json() {
    return Json.text(printout.json());
  }

  /** For people, as the command line shows it, in no fixed form. */
  @Override
  public String toString() {
    return printout.text();
  }
}
