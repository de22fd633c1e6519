package oddsmith.experiments.contest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.optim.MaxIter;
import org.apache.commons.math3.optim.PointValuePair;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;

/**
 * Symmetric zero-sum games, as linear programmes (Dantzig, 1951). Entry [i][j] of a matrix is what
 * strategy i gains against j, so the game's value is 0.
 */
final class MatrixGame {
  private static final double EPSILON = 1e-10;
  private static final int MOST_PIVOTS = 20_000;

  /** Payoffs are scaled into -1..1. This shift makes them positive, and the origin feasible. */
  private static final double SHIFT = 2;

  private MatrixGame() {}

  /** A maximin mixed strategy. */
  static double[] maximin(double[][] payoffs) {
    double scale = scale(payoffs);
    List<LinearConstraint> constraints = new ArrayList<>();
    for (double[] reply : payoffs) {
      double[] gains = Arrays.stream(reply).map(gain -> gain / scale + SHIFT).toArray();
      constraints.add(new LinearConstraint(gains, Relationship.LEQ, 1));
    }
    double[] ones = new double[payoffs.length];
    Arrays.fill(ones, 1);
    double[] weights = solve(ones, constraints, GoalType.MAXIMIZE).getPoint();
    double[] kept = Arrays.stream(weights).map(weight -> weight < EPSILON ? 0 : weight).toArray();
    double total = Arrays.stream(kept).sum();
    return Arrays.stream(kept).map(weight -> weight / total).toArray();
  }

  /**
   * The least and greatest weight of one strategy in any maximin mix of any game whose payoffs are
   * at least these. No reply gains against such a mix, so none does at its lower bounds.
   */
  static double[] weightRange(double[][] lowerBounds, int strategy) {
    if (!Double.isFinite(scale(lowerBounds))) {
      return new double[] {0, 1};
    }
    double scale = scale(lowerBounds);
    List<LinearConstraint> constraints = new ArrayList<>();
    for (double[] reply : lowerBounds) {
      double[] gains = Arrays.stream(reply).map(gain -> gain / scale + SHIFT).toArray();
      constraints.add(new LinearConstraint(gains, Relationship.LEQ, SHIFT + EPSILON));
    }
    double[] ones = new double[lowerBounds.length];
    Arrays.fill(ones, 1);
    constraints.add(new LinearConstraint(ones, Relationship.EQ, 1));
    double[] weight = new double[lowerBounds.length];
    weight[strategy] = 1;
    try {
      return new double[] {
        Math.max(0, solve(weight, constraints, GoalType.MINIMIZE).getValue()),
        Math.min(1, solve(weight, constraints, GoalType.MAXIMIZE).getValue())
      };
    } catch (MathIllegalStateException lostToRounding) {
      return new double[] {0, 1};
    }
  }

  private static PointValuePair solve(
      double[] objective, List<LinearConstraint> constraints, GoalType goal) {
    return new SimplexSolver(EPSILON, 10, EPSILON / 100)
        .optimize(
            new MaxIter(MOST_PIVOTS),
            new LinearObjectiveFunction(objective, 0),
            new LinearConstraintSet(constraints),
            goal,
            new NonNegativeConstraint(true));
  }

  private static double scale(double[][] payoffs) {
    double largest =
        Arrays.stream(payoffs).flatMapToDouble(Arrays::stream).map(Math::abs).max().orElse(0);
    return largest == 0 ? 1 : largest;
  }
}
