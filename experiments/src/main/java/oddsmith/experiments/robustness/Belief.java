package oddsmith.experiments.robustness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.apache.commons.math3.special.Erf;

/** What a figure truly is in one mix, as a normal distribution. An exact one has no deviation. */
record Belief(double mean, double deviation) {
  /** A mix that stands out is moved by at most so many of its own deviations. */
  private static final double MOST_SHRINKAGE = 2;

  /** The true spread about the fit is taken at the top of an interval that misses this often. */
  private static final double DOUBT_OF_SPREAD = 0.05;

  private static final int BISECTIONS = 60;

  /**
   * Each mix has few trials, so luck would pass for a difference between mixes. This draws each
   * towards the fit by as much as luck explains, within a limit (Fay and Herriot, 1979).
   */
  static List<Belief> shrunk(double[] values, double[] deviations, MainEffects model) {
    int count = values.length;
    double noise = Arrays.stream(deviations).map(one -> one * one).average().orElseThrow();
    double scatter =
        model.unexplained()
            / new ChiSquaredDistribution(null, model.freedom())
                .inverseCumulativeProbability(DOUBT_OF_SPREAD);
    double spread = Math.max(0, scatter - noise);
    double ofFit = Math.max(scatter, noise) * (count - model.freedom()) / count;
    return IntStream.range(0, count)
        .mapToObj(
            mix -> {
              double own = deviations[mix] * deviations[mix];
              double pull = own == 0 ? 0 : own / (own + spread);
              double limit = MOST_SHRINKAGE * deviations[mix];
              double move = pull * (model.fitted().get(mix) - values[mix]);
              double variance =
                  Math.abs(move) > limit ? own : (1 - pull) * own + pull * pull * ofFit;
              return new Belief(
                  values[mix] + Math.max(-limit, Math.min(limit, move)), Math.sqrt(variance));
            })
        .toList();
  }

  double chanceBelow(double bound) {
    if (deviation == 0 || Double.isInfinite(bound)) {
      return mean <= bound ? 1 : 0;
    }
    return Erf.erfc((mean - bound) / deviation / Math.sqrt(2)) / 2;
  }

  /** The value below which this part of the mixes is expected to lie. */
  static double quantile(List<Belief> beliefs, double part) {
    double low =
        beliefs.stream().mapToDouble(one -> one.mean - 4 * one.deviation).min().orElseThrow();
    double high =
        beliefs.stream().mapToDouble(one -> one.mean + 4 * one.deviation).max().orElseThrow();
    for (int step = 0; step < BISECTIONS; step++) {
      double middle = (low + high) / 2;
      if (beliefs.stream().mapToDouble(one -> one.chanceBelow(middle)).sum()
          < part * beliefs.size()) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }
}
