package oddsmith.experiments.stats;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import oddsmith.experiments.stats.IntervalEstimate.Unit;

/** How far a weighted sum of some sampled terms may be out. docs/statistics.md has the methods. */
final class TermErrors {
  private final List<TermReading> terms;
  private final double[][] covariances;
  private final double[] tailsAbove;
  private final double[] tailsBelow;
  private boolean sameTrials = true;

  TermErrors(List<TermReading> terms, JointSums.Source joint) {
    this.terms = terms;
    covariances = new double[terms.size()][terms.size()];
    tailsAbove = terms.stream().mapToDouble(term -> term.tail(true)).toArray();
    tailsBelow = terms.stream().mapToDouble(term -> term.tail(false)).toArray();
    for (int i = 0; i < terms.size(); i++) {
      TermReading one = terms.get(i);
      sameTrials &= one.isMean();
      covariances[i][i] = one.isMean() ? one.variance() : 0;
      for (int j = 0; j < i; j++) {
        TermReading other = terms.get(j);
        covariances[i][j] = one.isMean() && other.isMean() ? one.covariance(other, joint) : 0;
        covariances[j][i] = covariances[i][j];
        sameTrials &=
            one.count() == other.count()
                && (one.isShare()
                    || other.isShare()
                    || joint
                            .of(one.summary().figure().name(), other.summary().figure().name())
                            .trials()
                        == one.count());
      }
    }
  }

  /** Adds up what each term's own interval allows, which holds however they are correlated. */
  static Fieller.Reach apart(List<IntervalEstimate> intervals) {
    return weights -> {
      double sum = 0;
      for (int i = 0; i < weights.length; i++) {
        IntervalEstimate one = intervals.get(i);
        sum += Fieller.times(weights[i], (weights[i] > 0 ? one.high() : one.low()) - one.value());
      }
      return sum;
    };
  }

  /** Whether all are means over the same trials, so that their weighted sum is one too. */
  boolean shareTheirTrials() {
    return sameTrials;
  }

  /** The variance of the weighted sum of those terms that are means. */
  double variance(double[] weights) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      for (int j = 0; j < weights.length; j++) {
        sum += weights[i] * weights[j] * covariances[i][j];
      }
    }
    return Math.max(0, sum);
  }

  /** For a fixed number of trials. */
  Fieller.Reach fixed(double alpha) {
    Fieller.Reach others = ofOthers(alpha);
    LongToDoubleFunction student = Intervals.student(alpha);
    double[] quantiles =
        terms.stream()
            .mapToDouble(term -> term.count() < 2 ? 0 : student.applyAsDouble(term.count() - 1))
            .toArray();
    return weights -> ofMeans(weights, quantiles) + others.of(weights);
  }

  /** The part that is owed to deviations and medians, whose covariances aren't tallied. */
  Fieller.Reach ofOthers(double alpha) {
    return apart(
        terms.stream()
            .map(
                term ->
                    term.isMean()
                        ? IntervalEstimate.solved(Unit.AMOUNT, 0)
                        : (alpha == Intervals.ALPHA
                                ? term.estimate()
                                : ConfidenceSequence.of(term.summary(), term.measure(), alpha))
                            .orElseThrow())
            .toList());
  }

  /** Over repeated looks, for terms that {@link #shareTheirTrials}. */
  Fieller.Reach sequential(double alpha) {
    long count = terms.get(0).count();
    double[] ranges = terms.stream().mapToDouble(TermReading::range).toArray();
    return weights -> {
      double range =
          IntStream.range(0, ranges.length)
              .mapToDouble(i -> Math.abs(weights[i]) * ranges[i])
              .sum();
      return range == 0
          ? 0
          : ConfidenceSequence.error(count, variance(weights) * count, range, alpha);
    };
  }

  /**
   * A score bound, as Wilson's is: a true sum that is higher by d may come with a variance that is
   * higher by d times the most that one trial could add.
   */
  private double ofMeans(double[] weights, double[] quantiles) {
    double t = 0;
    long fewest = Long.MAX_VALUE;
    double oneTrial = 0;
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] != 0 && terms.get(i).isMean()) {
        t = Math.max(t, quantiles[i]);
        fewest = Math.min(fewest, terms.get(i).count());
        oneTrial +=
            Math.abs(weights[i])
                * (weights[i] > 0 ? tailsAbove[i] : tailsBelow[i])
                / terms.get(i).count();
      }
    }
    if (fewest < 2) {
      return Double.POSITIVE_INFINITY;
    }

    double lean = t * t * oneTrial / 2;
    return lean + StrictMath.sqrt(lean * lean + t * t * variance(weights) * fewest / (fewest - 1));
  }
}
