package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.special.Erf;

/**
 * Scores of one column's values in one case, each with a mean of zero under the model. A bool has
 * one, an enum has one for each member, and an amount has its normal score (van der Waerden), the
 * square of that, and one for each tenth of its distribution.
 */
final class ColumnScores {
  static final int SQUARE = 1;
  static final int FIRST_TENTH = 2;
  private static final int TENTHS = 10;

  private final Type type;
  private final int[] values;

  /** The chance of a value below each, and then 1. */
  private final double[] below;

  private final double[] normals;
  private final double[] means;
  private final double[] variances;

  /** From a table that reaches the column. */
  ColumnScores(JointTable table, int column, Type type) {
    this.type = type;
    TreeMap<Integer, Double> chances = new TreeMap<>();
    for (int row = 0; row < table.size(); row++) {
      chances.merge(table.value(row, column), table.weight(row) / table.total(), Double::sum);
    }
    values = chances.keySet().stream().mapToInt(Integer::intValue).toArray();
    below = new double[values.length + 1];
    normals = new double[values.length];
    means = new double[count(type)];
    variances = new double[count(type)];
    int place = 0;
    for (Map.Entry<Integer, Double> one : chances.entrySet()) {
      below[place + 1] = below[place] + one.getValue();
      normals[place] = normalAt(below[place] + one.getValue() / 2);
      add(one.getKey(), one.getValue(), means);
      if (type.equals(Type.INT)) {
        double square = normals[place] * normals[place];
        variances[0] += one.getValue() * square;
        variances[SQUARE] += one.getValue() * square * square;
      }
      place++;
    }
    for (int score = 0; score < means.length; score++) {
      boolean isIndicator = !type.equals(Type.INT) || score >= FIRST_TENTH;
      double square = isIndicator ? means[score] : variances[score];
      variances[score] = Math.max(0, square - means[score] * means[score]);
    }
  }

  static int count(Type type) {
    return type.equals(Type.INT) ? FIRST_TENTH + TENTHS : levels(type);
  }

  /** How many of a type's scores, from the first, say where its values lie. */
  static int levels(Type type) {
    return type instanceof Type.EnumType members ? members.members().size() : 1;
  }

  static double normalAt(double part) {
    return Math.sqrt(2) * Erf.erfInv(2 * Math.max(1e-6, Math.min(1 - 1e-6, part)) - 1);
  }

  /** Adds a value's scores so many times, before their means are taken off. */
  void add(int value, double times, double[] sums) {
    if (type instanceof Type.EnumType) {
      sums[value] += times;
    } else if (type.equals(Type.BOOL)) {
      sums[0] += times * value;
    } else {
      int at = Arrays.binarySearch(values, value);
      double part = at < 0 ? below[-at - 1] : (below[at] + below[at + 1]) / 2;
      double normal = normal(value);
      sums[0] += times * normal;
      sums[SQUARE] += times * normal * normal;
      sums[FIRST_TENTH + Math.min(TENTHS - 1, (int) (part * TENTHS))] += times;
    }
  }

  /** A value that the table lacks scores as the next above it, or as the highest. */
  double normal(int value) {
    int at = Arrays.binarySearch(values, value);
    return normals.length == 0 ? 0 : normals[Math.min(normals.length - 1, at < 0 ? -at - 1 : at)];
  }

  boolean isEmpty() {
    return values.length == 0;
  }

  double mean(int score) {
    return means[score];
  }

  double variance(int score) {
    return variances[score];
  }

  /** The model's mean of any function of the value. */
  double expected(IntToDoubleFunction function) {
    double sum = 0;
    for (int place = 0; place < values.length; place++) {
      sum += (below[place + 1] - below[place]) * function.applyAsDouble(values[place]);
    }
    return sum;
  }
}
