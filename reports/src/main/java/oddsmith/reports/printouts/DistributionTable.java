package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.reports.answer.Sketch;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.model.TextTable;
import oddsmith.reports.tables.Bins;
import oddsmith.reports.wording.NumberText;

/** One figure's outcomes as a table with a histogram, and its spread in a line. */
final class DistributionTable {
  static final List<Integer> PERCENTILES = List.of(5, 25, 50, 75, 95);

  private DistributionTable() {}

  static DocumentBuilder add(DocumentBuilder page, Summary summary, int mostRows) {
    List<Range> bins = bins(List.of(summary), summary.isInt() ? mostRows : Integer.MAX_VALUE);
    List<IntervalEstimate> chances = new ArrayList<>();
    double tallest = 0;
    boolean fractions = true;
    for (Range bin : bins) {
      IntervalEstimate chance = summary.chance(bin::contains);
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
      IntervalEstimate chance = chances.get(row);
      table.row(
          summary.isInt() ? label(bin) : summary.figure().outcome(bin.low()).label(),
          NumberText.compact(chance),
          fractions ? Numbers.fraction(chance) : "",
          cumulative(summary, value -> value >= bin.low()),
          cumulative(summary, value -> value <= bin.high()),
          Sketch.bar(chance.value(), tallest));
    }
    return page.table(table).paragraph(note(bins));
  }

  /** Empty for a sampled 100%, which only says that no trial fell outside the values seen. */
  private static String cumulative(Summary summary, IntPredicate outcomes) {
    IntervalEstimate chance = summary.chance(outcomes);
    return summary.isInt() && (chance.exact() || chance.value() < 1)
        ? NumberText.compact(chance)
        : "";
  }

  static String meanAndSd(Summary summary) {
    if (summary.size() == 1 && summary instanceof SampledSummary sample) {
      return sample.isFixed()
          ? "Always " + sample.value(0) + ": the rules allow nothing else"
          : "Mean "
              + Numbers.withInterval(summary.mean())
              + ". It never varied, but nothing proves that it can't";
    }
    return "Mean "
        + Numbers.withInterval(summary.mean())
        + ", standard deviation "
        + Numbers.withInterval(summary.sd());
  }

  static String percentiles(Summary summary) {
    if (summary.size() == 1 && summary instanceof SampledSummary) {
      return "";
    }
    StringJoiner list = new StringJoiner(", ", "Percentiles: ", "");
    for (int percent : PERCENTILES) {
      list.add(
          (percent == 50 ? "median " : percent + "th ") + NumberText.percentile(summary, percent));
    }
    return list.toString();
  }

  /** A row for each value, or for each range of values if there are too many. */
  static List<Range> bins(List<Summary> summaries, int most) {
    Set<Integer> values = new TreeSet<>();
    for (Summary summary : summaries) {
      for (int place = 0; place < summary.size(); place++) {
        values.add(summary.value(place));
      }
    }
    if (values.size() > most) {
      return new Bins(summaries.stream().filter(Summary::reached).toList(), most).ranges();
    }
    List<Range> rows = new ArrayList<>();
    for (int value : values) {
      rows.add(Range.of(value));
    }
    return rows;
  }

  static String label(Range bin) {
    return bin.size() == 1 ? Integer.toString(bin.low()) : bin.low() + ".." + bin.high();
  }

  /** Says so where a row holds several values. */
  static String note(List<Range> bins) {
    for (Range bin : bins) {
      if (bin.size() > 1) {
        return "Some rows hold a range of values. The CSV and JSON formats list every one.";
      }
    }
    return "";
  }
}
