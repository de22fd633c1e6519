package oddsmith.engine.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import org.jspecify.annotations.Nullable;

/**
 * The results of a run of neighbouring trials: a column for each figure, and a lane in it for each
 * trial. A kernel reuses its block. Columns are added as keys turn up, and keep their places.
 */
public final class TrialBlock {
  /** The most trials that a block holds. */
  public static final int LANES = 256;

  /** Stands in a lane whose trial didn't reach the figure. */
  public static final long ABSENT = Long.MIN_VALUE;

  /** Keys below this are found by index, the rest by search. */
  private static final int SMALL_KEYS = 256;

  private final List<Report> reports;
  private final List<Figure> figures = new ArrayList<>();
  private final long[][][] bySmallKey;
  private long[][] columns = new long[16][];
  private long[] largeKeys = new long[0];
  private long[][] byLargeKey = new long[0][];
  private int keys;
  private int trials;

  /** Starts with a column for each report that has no key. */
  public TrialBlock(List<Report> reports) {
    this.reports = reports;
    bySmallKey = new long[reports.size()][][];
    for (Report report : reports) {
      boolean keyed = report.keyType() != null;
      bySmallKey[report.index()] = new long[keyed ? SMALL_KEYS : 1][];
      if (!keyed) {
        bySmallKey[report.index()][0] = addColumn(report, 0);
      }
    }
  }

  /** How many lanes are in use. */
  public int trials() {
    return trials;
  }

  public int columnCount() {
    return figures.size();
  }

  public Figure figure(int column) {
    return figures.get(column);
  }

  /** The lanes of a column: each an int, or {@link #ABSENT}. Only the kernel writes to them. */
  public long[] column(int column) {
    return columns[column];
  }

  /** Empties the block for this many trials. */
  public void start(int newTrials) {
    trials = newTrials;
    for (int column = 0; column < figures.size(); column++) {
      Arrays.fill(columns[column], 0, newTrials, ABSENT);
    }
  }

  /** The column of a report and key, made if it is new; null if there are too many keys. */
  public long @Nullable [] columnFor(int report, int key) {
    long[][] small = bySmallKey[report];
    if (key >= 0 && key < small.length && small[key] != null) {
      return small[key];
    }
    return findOrAdd(report, key);
  }

  private long @Nullable [] findOrAdd(int report, int key) {
    long wanted = (long) report << 32 | Integer.toUnsignedLong(key);
    int found = Arrays.binarySearch(largeKeys, wanted);
    if (found >= 0) {
      return byLargeKey[found];
    }
    if (keys == Limits.REPORT_KEYS) {
      return null;
    }
    keys++;
    long[] column = addColumn(reports.get(report), key);
    if (key >= 0 && key < SMALL_KEYS) {
      bySmallKey[report][key] = column;
      return column;
    }
    int at = -found - 1;
    int after = largeKeys.length - at;
    largeKeys = Arrays.copyOf(largeKeys, largeKeys.length + 1);
    byLargeKey = Arrays.copyOf(byLargeKey, largeKeys.length);
    System.arraycopy(largeKeys, at, largeKeys, at + 1, after);
    System.arraycopy(byLargeKey, at, byLargeKey, at + 1, after);
    largeKeys[at] = wanted;
    byLargeKey[at] = column;
    return column;
  }

  private long[] addColumn(Report report, int key) {
    long[] column = new long[LANES];
    Arrays.fill(column, ABSENT);
    if (figures.size() == columns.length) {
      columns = Arrays.copyOf(columns, columns.length * 2);
    }
    columns[figures.size()] = column;
    figures.add(new Figure(report, key));
    return column;
  }
}
