package oddsmith.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** A time in nanoseconds, or a ratio of two, with the half-width of its 99.9% interval. */
record Timing(double value, double error) {
  static Timing of(double[] samples) {
    SummaryStatistics statistics = new SummaryStatistics();
    Arrays.stream(samples).forEach(statistics::addValue);
    double spread = new TDistribution(samples.length - 1).inverseCumulativeProbability(0.9995);
    return new Timing(
        statistics.getMean(),
        spread * statistics.getStandardDeviation() / Math.sqrt(samples.length));
  }

  Timing over(Timing other) {
    double ratio = value / other.value;
    return new Timing(ratio, ratio * Math.hypot(error / value, other.error / other.value));
  }

  Timing times(double factor) {
    return new Timing(value * factor, error * factor);
  }

  String asTime() {
    int thousands = (int) Math.max(0, Math.min(3, Math.log10(value) / 3));
    return times(Math.pow(1_000, -thousands))
        + " "
        + List.of("ns", "\u00B5s", "ms", "s").get(thousands);
  }

  @Override
  public String toString() {
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
    return String.format(
        Locale.ROOT, "%,." + decimals + "f \u00B1 %,." + decimals + "f", value, error);
  }
}
