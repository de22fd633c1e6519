package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Summary;
import oddsmith.reports.print.Page;
import oddsmith.reports.print.TextTable;

/** One figure's outcomes as a table with a histogram, and its spread in a line. */
final class Distributions {
  static final List<Integer> PERCENTILES = List.of(5, 25, 50, 75, 95);

  private Distributions() {}

  static Page add(Page page, Summary summary, int mostRows) {
    List<Range> bins =
        Histogram.rows(List.of(summary), summary.isInt() ? mostRows : Integer.MAX_VALUE);
    List<Estimate> chances = new ArrayList<>();
    double tallest = 0;
    boolean fractions = true;
    for (Range bin : bins) {
      Estimate chance = summary.chance(bin::contains);
      chances.add(chance);
      tallest = Math.max(tallest, chance.value());
      fractions &= !Numbers.fraction(chance).isEmpty();
    }
    TextTable table =
        summary.isInt() ? new TextTable().figures("Value") : new TextTable().words("Outcome");
    table
        .figures(summary.isInt() ? "Exactly" : "Chance", "Fraction", "At least", "At most")
        .words("");
    for (int row = 0; row < bins.size(); row++) {
      Range bin = bins.get(row);
      Estimate chance = chances.get(row);
      table.row(
          summary.isInt() ? Histogram.label(bin) : summary.figure().outcome(bin.low()).label(),
          Phrases.cell(chance),
          fractions ? Numbers.fraction(chance) : "",
          cumulative(summary, value -> value >= bin.low()),
          cumulative(summary, value -> value <= bin.high()),
          Histogram.bar(chance.value(), tallest));
    }
    return page.table(table).paragraph(Histogram.note(bins));
  }

  /** That every trial was at least the lowest value seen goes without saying. */
  private static String cumulative(Summary summary, IntPredicate outcomes) {
    Estimate chance = summary.chance(outcomes);
    return summary.isInt() && (chance.exact() || chance.value() < 1) ? Phrases.cell(chance) : "";
  }

  static String meanAndSd(Summary summary) {
    return "Mean "
        + Numbers.withInterval(summary.mean())
        + ", standard deviation "
        + Numbers.withInterval(summary.sd());
  }

  static String percentiles(Summary summary) {
    StringJoiner list = new StringJoiner(", ", "Percentiles: ", "");
    for (int percent : PERCENTILES) {
      list.add((percent == 50 ? "median " : percent + "th ") + percentile(summary, percent));
    }
    return list.toString();
  }

  /** With its interval only where the trials leave it in doubt. */
  static String percentile(Summary summary, int percent) {
    Estimate estimate = summary.percentile(percent);
    return Numbers.value(estimate)
        + (estimate.error() == 0 ? "" : " (" + Numbers.interval(estimate) + ")");
  }
}
