package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;

/** Weighted least squares of the last of some columns on the others. */
final class LinearPredictor {
  private static final int MOST_TERMS = 32;
  private static final int MOST_MEMBERS = 12;

  /** Keeps the equations solvable where one column follows from others. */
  private static final double RIDGE = 1e-7;

  /** A column's value, or with a member, whether it has that one. */
  private record Term(int place, int member) {
    double of(int[] values) {
      return member < 0 ? values[place] : values[place] == member ? 1 : 0;
    }
  }

  private final List<Term> terms = new ArrayList<>();
  private final double[] means;
  private final double[] slopes;

  /** Fits it. The types are those of the columns, in the same order. */
  LinearPredictor(JointTable table, int[] columns, List<Type> types) {
    int last = columns.length - 1;
    for (int place = last - 1; place >= 0 && terms.size() < MOST_TERMS; place--) {
      if (types.get(place) instanceof Type.EnumType type && type.members().size() <= MOST_MEMBERS) {
        for (int member = 1; member < type.members().size(); member++) {
          terms.add(new Term(place, member));
        }
      } else {
        terms.add(new Term(place, -1));
      }
    }
    int count = terms.size();
    terms.add(new Term(last, -1));
    means = new double[count + 1];
    for (int row = 0; row < table.size(); row++) {
      int[] values = table.values(row, columns);
      for (int i = 0; i <= count; i++) {
        means[i] += table.weight(row) * terms.get(i).of(values);
      }
    }
    for (int i = 0; i <= count; i++) {
      means[i] /= table.total();
    }
    slopes = count == 0 ? new double[0] : solved(products(table, columns));
  }

  private double[][] products(JointTable table, int[] columns) {
    double[][] sums = new double[terms.size()][terms.size()];
    double[] centred = new double[terms.size()];
    for (int row = 0; row < table.size(); row++) {
      int[] values = table.values(row, columns);
      for (int i = 0; i < centred.length; i++) {
        centred[i] = terms.get(i).of(values) - means[i];
        double weighted = table.weight(row) * centred[i];
        for (int j = 0; j <= i; j++) {
          sums[i][j] += weighted * centred[j];
        }
      }
    }
    return sums;
  }

  private static double[] solved(double[][] sums) {
    int count = sums.length - 1;
    double[][] normal = new double[count][count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < count; j++) {
        normal[i][j] = sums[Math.max(i, j)][Math.min(i, j)];
      }
      normal[i][i] += RIDGE * (1 + sums[i][i]);
    }
    return new LUDecomposition(new Array2DRowRealMatrix(normal, false))
        .getSolver()
        .solve(new ArrayRealVector(sums[count], 0, count))
        .toArray();
  }

  /** The last value, as the others predict it. */
  double predict(int[] values) {
    double sum = means[slopes.length];
    for (int i = 0; i < slopes.length; i++) {
      sum += slopes[i] * (terms.get(i).of(values) - means[i]);
    }
    return sum;
  }
}
