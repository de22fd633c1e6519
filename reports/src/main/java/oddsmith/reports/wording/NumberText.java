package oddsmith.reports.wording;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Summary;

/** Estimates as text, for a sentence, a table or a chart. {@link Labels} has the words. */
public final class NumberText {
  /** Stands for a figure that no trial reached. */
  public static final String NOTHING = "–";

  private NumberText() {}

  /** A figure at a glance: an exact one to about three digits, unless that would hide a rarity. */
  public static String brief(IntervalEstimate estimate) {
    double size = Math.abs(estimate.value());
    boolean amount = estimate.unit() == IntervalEstimate.Unit.AMOUNT;
    boolean ordinary = amount ? size >= 0.01 && size < 1000 : size >= 0.01 && size <= 0.99;
    if (!estimate.exact() || !ordinary) {
      return Numbers.value(estimate);
    }
    BigDecimal rounded =
        new BigDecimal(estimate.value())
            .round(new MathContext(15))
            .setScale(amount && size >= 0.1 ? 2 : 3, RoundingMode.HALF_UP);
    return Numbers.plain(rounded.doubleValue(), estimate.unit());
  }

  /** A figure and how well it is known: {@code 41.67% (exact)}, {@code 9.86 ± 0.03}. */
  public static String marked(IntervalEstimate estimate) {
    return estimate.exact() ? Numbers.value(estimate) + " (exact)" : Numbers.withInterval(estimate);
  }

  /** A figure in a sentence. An exact one is brief, since its table has all the digits. */
  public static String told(IntervalEstimate estimate) {
    return estimate.exact() ? brief(estimate) : marked(estimate);
  }

  /** A figure in a table, which needs no mark if the whole table is exact. */
  public static String cell(IntervalEstimate estimate, boolean allExact) {
    return allExact ? Numbers.value(estimate) : marked(estimate);
  }

  /** A change, as {@link #cell} but with its sign. */
  public static String signed(IntervalEstimate change, boolean allExact) {
    return (change.value() > 0 ? "+" : "") + cell(change, allExact);
  }

  /** An exact value alone, and a sampled one with its interval. */
  public static String compact(IntervalEstimate estimate) {
    return estimate.exact() ? Numbers.value(estimate) : Numbers.withInterval(estimate);
  }

  /** A percentile, with its interval only where the trials leave it in doubt. */
  public static String percentile(Summary summary, int percent) {
    IntervalEstimate estimate = summary.percentile(percent);
    return Numbers.value(estimate)
        + (estimate.error() == 0 ? "" : " (" + Numbers.interval(estimate) + ")");
  }

  /** How many trials a run took, or "exact". */
  public static String trials(Run run) {
    return run.isExact() ? "exact" : Spelling.number(run.trials());
  }

  /** The largest change that isn't ruled out, rounded up. It must be finite. */
  public static String mostPossible(Difference difference) {
    return Numbers.margin(difference.mostPossible(), difference.change().unit());
  }

  /** A paired difference with its sign and interval, or a bare 0 where no trial differs. */
  public static String change(Difference difference) {
    IntervalEstimate change = difference.change();
    if (change.value() == 0 && difference.differing() == 0) {
      return "0";
    }
    return (change.value() > 0 ? "+" : "") + Numbers.withInterval(change);
  }
}
