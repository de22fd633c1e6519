package oddsmith.experiments.sampling;

import java.util.Arrays;
import java.util.stream.IntStream;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.store.Wire;

/**
 * How often one figure took each value. Neighbouring values share a window of counters, and those
 * far from the rest go to a hash table.
 */
public final class Histogram {
  private static final int WIDEST_WINDOW = 1024;

  private final SparseCounts outside = new SparseCounts();

  /** Its length is a power of two, so that one test shows whether an offset is inside it. */
  private long[] window = new long[2];

  private long start;

  /** Counts a column of a block, with no branch that depends on the dice. */
  void addColumn(long[] lanes, int trials) {
    addAnyLanes(lanes, addUsualLanes(lanes, trials), trials);
  }

  /** Stops at the first lane that is absent or outside the window, and gives its number. */
  private int addUsualLanes(long[] lanes, int trials) {
    long[] counters = window;
    long first = start;
    for (int lane = 0; lane < trials; lane++) {
      long offset = lanes[lane] - first;
      if ((offset & -counters.length) != 0) {
        return lane;
      }
      counters[(int) offset]++;
    }
    return trials;
  }

  private void addAnyLanes(long[] lanes, int from, int trials) {
    long[] counters = window;
    long first = start;
    long absences = 0;
    for (int lane = from; lane < trials; lane++) {
      long absent = absence(lanes[lane]);
      long offset = (lanes[lane] - first) & ~absent;
      if ((offset & -counters.length) == 0) {
        // An absent lane lands on the first counter, and is taken off again below.
        counters[(int) offset]++;
        absences -= absent;
      } else {
        counters[0] -= absences;
        absences = 0;
        add((int) lanes[lane], 1);
        counters = window;
        first = start;
      }
    }
    counters[0] -= absences;
  }

  /** The same for a bool, as one sum: trues in its low 31 bits, and absences above them. */
  void addBoolColumn(long[] lanes, int trials) {
    long sum = 0;
    for (int lane = 0; lane < trials; lane++) {
      sum += lanes[lane] | lanes[lane] >>> Integer.SIZE;
    }
    long yes = sum & Integer.MAX_VALUE;
    long absences = (sum & Long.MAX_VALUE) >>> (Integer.SIZE - 1);
    if (start != 0) {
      // Only one that has had others added to it can start elsewhere.
      addAnyLanes(lanes, 0, trials);
      return;
    }
    window[0] += trials - absences - yes;
    window[1] += yes;
  }

  /** All ones for {@link TrialBlock#ABSENT}, the only lane whose top two bits differ; else zero. */
  static long absence(long lane) {
    return (lane ^ (lane << 1)) >> 63;
  }

  /** Counts a value this many more times, which must be at least once. */
  public void add(int value, long count) {
    if (value < start || value - start >= window.length) {
      widenFor(value);
    }
    if (value >= start && value - start < window.length) {
      window[(int) (value - start)] += count;
    } else {
      outside.add(value, count);
    }
  }

  void add(Histogram other) {
    other.values().forEach(value -> add(value, other.count(value)));
  }

  void write(Wire.Out out) {
    out.number(distinctValues());
    values().forEach(value -> out.number(value).number(count(value)));
  }

  void addFrom(Wire.In in) {
    for (int left = in.integer(); left > 0; left--) {
      add(in.integer(), in.number());
    }
  }

  private void widenFor(int value) {
    boolean empty = window.length == 2 && window[0] == 0 && window[1] == 0;
    if (empty) {
      start = value;
      return;
    }
    long needed = Math.max(value + 1L, start + window.length) - Math.min(value, start);
    if (needed <= WIDEST_WINDOW) {
      long[] wider = new long[2 * Integer.highestOneBit((int) needed - 1)];
      int shift = value < start ? wider.length - window.length : 0;
      System.arraycopy(window, 0, wider, shift, window.length);
      window = wider;
      start -= shift;
    }
  }

  /** A quick upper bound on {@link #distinctValues}. */
  int room() {
    return window.length + outside.size();
  }

  int distinctValues() {
    int distinct = outside.size();
    for (long count : window) {
      distinct += count > 0 ? 1 : 0;
    }
    return distinct;
  }

  public SampledSummary summary(Figure figure, long trials, Support support) {
    int[] values = values().sorted().toArray();
    long[] counts = Arrays.stream(values).mapToLong(this::count).toArray();
    return new SampledSummary(figure, values, counts, trials, support);
  }

  private IntStream values() {
    IntStream inside =
        IntStream.range(0, window.length).filter(i -> window[i] > 0).map(i -> (int) (start + i));
    return IntStream.concat(inside, outside.values());
  }

  private long count(int value) {
    long offset = value - start;
    return offset >= 0 && offset < window.length ? window[(int) offset] : outside.count(value);
  }
}
