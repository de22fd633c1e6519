package oddsmith.reports.printouts;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;
import oddsmith.engine.types.Range;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Summary;

/**
 * The rows of a table of whole numbers: one for each value, or for each range if there are many.
 */
final class Bins {
  /** Of many values, those beyond this chance at either end share a row. */
  private static final double TAIL = 0.0001;

  private static final int LONGEST_BAR = 24;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  private Bins() {}

  static List<Range> of(List<Summary> summaries, int most) {
    NavigableSet<Integer> values = new TreeSet<>();
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    for (Summary summary : summaries) {
      double atMost = 0;
      for (int place = 0; place < summary.size(); place++) {
        int value = summary.value(place);
        values.add(value);
        high = 1 - atMost > TAIL ? Math.max(high, value) : high;
        atMost += Numbers.quotient(summary.weight(place), summary.totalWeight());
        low = atMost > TAIL ? Math.min(low, value) : low;
      }
    }
    List<Range> bins = new ArrayList<>();
    if (values.size() <= most) {
      addEach(values, bins);
      return bins;
    }
    if (values.first() < low) {
      bins.add(new Range(values.first(), low - 1));
    }
    SortedSet<Integer> body = values.subSet(low, true, high, true);
    if (body.size() <= most) {
      addEach(body, bins);
    } else {
      long step = roundStep(((long) high - low) / most + 1);
      for (long from = Math.floorDiv((long) low, step) * step; from <= high; from += step) {
        bins.add(new Range((int) Math.max(low, from), (int) Math.min(high, from + step - 1)));
      }
    }
    if (values.last() > high) {
      bins.add(new Range(high + 1, values.last()));
    }
    return bins;
  }

  private static void addEach(SortedSet<Integer> values, List<Range> bins) {
    for (int value : values) {
      bins.add(Range.of(value));
    }
  }

  private static long roundStep(long least) {
    long power = 1;
    while (power * 5 < least) {
      power *= 10;
    }
    return power >= least ? power : power * 2 >= least ? power * 2 : power * 5;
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
