package oddsmith.experiments.advice;

import java.util.Arrays;
import java.util.stream.IntStream;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Intervals;

/** Student's intervals from independent batches, each of which estimates the same thing. */
final class BatchMeans {
  private static final int FEWEST_FOR_A_RATIO = 4;

  private BatchMeans() {}

  /** The mean of what can't be negative. */
  static IntervalEstimate count(double[] batches) {
    double mean = mean(batches);
    double error = error(batches, Intervals.ALPHA);
    return IntervalEstimate.sampled(Unit.AMOUNT, mean, Math.max(0, mean - error), mean + error);
  }

  /** The ratio of two means, by the delta method. Batches with nothing below say nothing of it. */
  static IntervalEstimate ratio(Unit unit, double[] tops, double[] bottoms, double alpha) {
    double ratio = mean(tops) / mean(bottoms);
    int[] used = IntStream.range(0, tops.length).filter(batch -> bottoms[batch] > 0).toArray();
    double[] residuals =
        Arrays.stream(used).mapToDouble(b -> tops[b] - ratio * bottoms[b]).toArray();
    double error =
        used.length < FEWEST_FOR_A_RATIO
            ? Double.POSITIVE_INFINITY
            : error(residuals, alpha) * used.length / Arrays.stream(bottoms).sum();
    return unit == Unit.CHANCE
        ? IntervalEstimate.sampled(
            unit, ratio, Math.max(0, ratio - error), Math.min(1, ratio + error))
        : IntervalEstimate.sampled(unit, ratio, ratio - error, ratio + error);
  }

  static boolean isPositive(double[] batches, double alpha) {
    return mean(batches) > error(batches, 2 * alpha);
  }

  private static double mean(double[] batches) {
    return Arrays.stream(batches).sum() / batches.length;
  }

  private static double error(double[] batches, double alpha) {
    double mean = mean(batches);
    double squares = Arrays.stream(batches).map(one -> (one - mean) * (one - mean)).sum();
    int degrees = batches.length - 1;
    return Intervals.student(alpha, degrees) * StrictMath.sqrt(squares / degrees / batches.length);
  }
}
