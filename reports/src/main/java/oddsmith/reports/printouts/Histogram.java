package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Summary;
import oddsmith.reports.tables.Bins;

/**
 * The rows of a table of whole numbers: one for each value, or for each range if there are many.
 */
final class Histogram {
  private static final int LONGEST_BAR = 24;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  private Histogram() {}

  static List<Range> rows(List<Summary> summaries, int most) {
    SortedSet<Integer> values = new TreeSet<>();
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

  /** A bar of the histogram, in eighths of a character. */
  static String bar(double chance, double tallest) {
    int eighths = (int) Math.round(chance / tallest * LONGEST_BAR * 8);
    return ("█".repeat(eighths / 8) + EIGHTHS.charAt(eighths % 8)).strip();
  }
}
