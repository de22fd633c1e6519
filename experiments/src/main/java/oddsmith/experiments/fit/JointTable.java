package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import oddsmith.engine.SplitMix64;

/**
 * The joint distribution of some figures: each combination of their values, with its exact chance
 * or its count of trials. A combination is an array with a value for each column.
 */
final class JointTable {
  /** Stands for a figure that a trial didn't reach, or that a game didn't record. */
  static final int BLANK = Integer.MIN_VALUE;

  private final int width;
  private final int[] cells;
  private final double[] weights;
  private final double[] cumulative;

  private JointTable(int width, int[] cells, double[] weights) {
    this.width = width;
    this.cells = cells;
    this.weights = weights;
    this.cumulative = new double[weights.length];
    double sum = 0;
    for (int row = 0; row < weights.length; row++) {
      sum += weights[row];
      cumulative[row] = sum;
    }
  }

  /** Gathers combinations, and merges those that are alike. */
  static final class Builder {
    private final int width;
    private final KeyWeights weights = new KeyWeights();
    private int[] cells = new int[0];

    Builder(int width) {
      this.width = width;
    }

    void add(int[] values, double weight) {
      int start = weights.add(hash(0, values), weight) * width;
      if (start == cells.length) {
        cells = Arrays.copyOf(cells, Math.max(width, 2 * start));
      }
      System.arraycopy(values, 0, cells, start, width);
    }

    int size() {
      return weights.size();
    }

    JointTable build() {
      return new JointTable(
          width,
          Arrays.copyOf(cells, size() * width),
          IntStream.range(0, size()).mapToDouble(weights::at).toArray());
    }
  }

  static long hash(long start, int[] values) {
    long hash = start;
    for (int value : values) {
      hash = SplitMix64.fold(hash, value);
    }
    return hash;
  }

  int size() {
    return weights.length;
  }

  double total() {
    return size() == 0 ? 0 : cumulative[size() - 1];
  }

  double weight(int row) {
    return weights[row];
  }

  int value(int row, int column) {
    return cells[row * width + column];
  }

  /** A combination's values in these columns, in this order. */
  int[] values(int row, int[] columns) {
    int[] values = new int[columns.length];
    for (int place = 0; place < columns.length; place++) {
      values[place] = value(row, columns[place]);
    }
    return values;
  }

  /** A combination with only these columns filled. */
  int[] masked(int row, int[] columns) {
    int[] values = new int[width];
    Arrays.fill(values, BLANK);
    for (int column : columns) {
      values[column] = value(row, column);
    }
    return values;
  }

  /** The mean of a column where it is reached; 0 if it never is. */
  double mean(int column) {
    JointTable reached = reaching(column);
    double sum = 0;
    for (int row = 0; row < reached.size(); row++) {
      sum += reached.weight(row) / reached.total() * reached.value(row, column);
    }
    return sum;
  }

  /** The combination that covers this point, from 0 up to the total weight. */
  int rowAt(double point) {
    int found = Arrays.binarySearch(cumulative, point);
    return Math.min(size() - 1, found < 0 ? -found - 1 : found + 1);
  }

  /** The part of the table in which all these columns are reached. */
  JointTable reaching(int... columns) {
    int[] rows = IntStream.range(0, size()).filter(row -> reaches(row, columns)).toArray();
    if (rows.length == size()) {
      return this;
    }
    int[] kept = new int[rows.length * width];
    for (int place = 0; place < rows.length; place++) {
      System.arraycopy(cells, rows[place] * width, kept, place * width, width);
    }
    return new JointTable(width, kept, Arrays.stream(rows).mapToDouble(this::weight).toArray());
  }

  private boolean reaches(int row, int[] columns) {
    for (int column : columns) {
      if (value(row, column) == BLANK) {
        return false;
      }
    }
    return true;
  }
}
