package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.apache.commons.math3.util.FastMath;

/**
 * A smooth estimate of one column's chances given some others, for combinations that the trials
 * seldom or never show. It is never zero.
 */
final class Smoother {
  private interface Shape {
    double chance(int value, double predicted);
  }

  private final LinearPredictor predictor;
  private final Shape shape;

  /** Fits the last of these columns, in a table that reaches them all and isn't empty. */
  Smoother(JointTable table, int[] columns, List<Type> types) {
    predictor = new LinearPredictor(table, columns, types);
    int last = columns[columns.length - 1];
    int[] values = new int[table.size()];
    double[] predicted = new double[table.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = table.value(row, last);
      predicted[row] = predictor.predict(table.values(row, columns));
    }
    Type type = types.get(columns.length - 1);
    int members = type instanceof Type.EnumType all ? all.members().size() : 2;
    shape =
        type.equals(Type.INT)
            ? new ResidualDensity(table, values, predicted)
            : new Discriminant(table, values, predicted, members);
  }

  /** The chance of the last of these values, given the others. */
  double chance(int[] values) {
    return shape.chance(values[values.length - 1], predictor.predict(values));
  }

  /** Linear discriminant analysis of a bool or an enum, on the prediction. */
  private static final class Discriminant implements Shape {
    /** The part left to the plain frequencies, since the prediction is seldom really normal. */
    private static final double DOUBT = 0.01;

    private final double[] shares;
    private final double[] centres;
    private final double variance;

    Discriminant(JointTable table, int[] values, double[] predicted, int members) {
      double[] counts = new double[members];
      double[] sums = new double[members];
      for (int row = 0; row < values.length; row++) {
        counts[values[row]] += table.weight(row);
        sums[values[row]] += table.weight(row) * predicted[row];
      }
      double mean = Arrays.stream(sums).sum() / table.total();
      shares =
          Arrays.stream(counts).map(n -> (n + 0.5) / (table.total() + 0.5 * members)).toArray();
      centres =
          IntStream.range(0, members)
              .mapToDouble(one -> counts[one] == 0 ? mean : sums[one] / counts[one])
              .toArray();
      double squares = 0;
      for (int row = 0; row < values.length; row++) {
        double gap = predicted[row] - centres[values[row]];
        squares += table.weight(row) * gap * gap;
      }
      variance = squares / table.total() + 1e-6;
    }

    @Override
    public double chance(int value, double predicted) {
      double sum = 0;
      for (int member = 0; member < shares.length; member++) {
        sum += weight(member, predicted);
      }
      return sum == 0
          ? shares[value]
          : DOUBT * shares[value] + (1 - DOUBT) * weight(value, predicted) / sum;
    }

    private double weight(int member, double predicted) {
      double gap = predicted - centres[member];
      return shares[member] * FastMath.exp(-gap * gap / (2 * variance));
    }
  }

  /**
   * A binned kernel density of an amount's residuals, shrunk to keep their variance (Jones 1991),
   * with a Cauchy tail. Lengths are in steps of the lattice that the amount lies on.
   */
  private static final class ResidualDensity implements Shape {
    private static final int BINS = 256;
    private static final int BINS_IN_A_BANDWIDTH = 3;

    /** Any narrower, and the density at whole numbers wouldn't sum to one. */
    private static final double LEAST_BANDWIDTH = 0.6;

    private final long origin;
    private final long step;
    private final double median;
    private final double spread;
    private final double binWidth;
    private final double tail;
    private final float[] density = new float[BINS + 1];

    ResidualDensity(JointTable table, int[] values, double[] predicted) {
      origin = values[0];
      step =
          Math.max(
              1,
              Arrays.stream(values).mapToLong(one -> one - origin).reduce(0, ArithmeticUtils::gcd));
      double[] residuals = new double[values.length];
      double squares = 0;
      for (int row = 0; row < values.length; row++) {
        residuals[row] = (values[row] - predicted[row]) / step;
        squares += table.weight(row) * residuals[row] * residuals[row];
      }
      double sd = Math.sqrt(squares / table.total());
      double[] sorted =
          IntStream.range(0, BINS)
              .mapToDouble(i -> residuals[table.rowAt((i + 0.5) / BINS * table.total())])
              .sorted()
              .toArray();
      // A rare jackpot stretches the sd, but not the middle nine tenths.
      double scale = Math.min(sd, (sorted[BINS * 19 / 20] - sorted[BINS / 20]) / 2);
      double bandwidth = Math.max(LEAST_BANDWIDTH, 1.2 * scale * FastMath.pow(table.total(), -0.2));
      double shrink = Math.sqrt(Math.max(0, 1 - bandwidth * bandwidth / (sd * sd + 1e-12)));
      median = sorted[BINS / 2];
      spread = Math.max(1, sd);
      binWidth = bandwidth / BINS_IN_A_BANDWIDTH;
      double[] bins = new double[BINS + 1];
      for (int row = 0; row < values.length; row++) {
        double at = binOf(residuals[row] * shrink);
        if (at >= 0 && at < BINS) {
          bins[(int) at] += table.weight(row) * (1 - at % 1);
          bins[(int) at + 1] += table.weight(row) * (at % 1);
        }
      }
      tail = 1 - Arrays.stream(bins).sum() / (table.total() + 2);
      spreadOut(bins, (table.total() + 2) * bandwidth * Math.sqrt(2 * Math.PI));
    }

    private void spreadOut(double[] bins, double divisor) {
      for (int gap = -5 * BINS_IN_A_BANDWIDTH; gap <= 5 * BINS_IN_A_BANDWIDTH; gap++) {
        double z = (double) gap / BINS_IN_A_BANDWIDTH;
        double kernel = FastMath.exp(-z * z / 2) / divisor;
        for (int bin = Math.max(0, -gap); bin <= Math.min(BINS, BINS - gap); bin++) {
          density[bin + gap] += (float) (kernel * bins[bin]);
        }
      }
    }

    private double binOf(double residual) {
      return (residual - median) / binWidth + BINS / 2.0;
    }

    @Override
    public double chance(int value, double predicted) {
      double residual = (value - predicted) / step;
      double far = residual / spread;
      double outlying = tail / (Math.PI * spread * (1 + far * far));
      double at = binOf(residual);
      if (at < 0 || at >= BINS || (value - origin) % step != 0) {
        return outlying;
      }
      return outlying + density[(int) at] * (1 - at % 1) + density[(int) at + 1] * (at % 1);
    }
  }
}
