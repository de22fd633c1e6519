package oddsmith.packs.yarlreck;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import oddsmith.engine.runtime.TrialBlock;

/** What every trial of a run reported, but for reports with two keys, which would fill the heap. */
final class Sample {
  private final int trials;
  private final Map<String, long[]> columns = new TreeMap<>();

  Sample(int trials) {
    this.trials = trials;
  }

  void add(int first, TrialBlock block) {
    for (int column = 0; column < block.columnCount(); column++) {
      if (block.figure(column).keyValues().size() < 2) {
        long[] all = columns.computeIfAbsent(block.figure(column).name(), unused -> absent());
        System.arraycopy(block.column(column), 0, all, first, block.trials());
      }
    }
  }

  private long[] absent() {
    long[] column = new long[trials];
    Arrays.fill(column, TrialBlock.ABSENT);
    return column;
  }

  Set<String> figures() {
    return columns.keySet();
  }

  LongStream values(String figure) {
    return Arrays.stream(Objects.requireNonNull(columns.get(figure), figure))
        .filter(value -> value != TrialBlock.ABSENT);
  }

  double mean(String figure) {
    return values(figure).average().orElseThrow();
  }

  /** The standard error of the mean. */
  double error(String figure) {
    return error(values(figure).toArray());
  }

  /** The standard error of this run's mean less another's, trial by trial. */
  double pairedError(Sample other, String figure) {
    long[] ours = values(figure).toArray();
    long[] theirs = other.values(figure).toArray();
    Arrays.setAll(ours, trial -> ours[trial] - theirs[trial]);
    return error(ours);
  }

  private static double error(long[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double squares = Arrays.stream(values).mapToDouble(v -> (v - mean) * (v - mean)).sum();
    return Math.sqrt(squares / (values.length - 1) / values.length);
  }
}
