package oddsmith.experiments.stats;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Query;

/** One term of a measure in a run: a figure's summary, and what is read off it. */
public record TermReading(Summary summary, Measure measure) {
  /** A figure's value times one weight, plus its presence times another. */
  private record Part(String figure, BigInteger ofValue, BigInteger ofPresence) {}

  public Optional<IntervalEstimate> estimate() {
    return summary.measure(measure);
  }

  /** Whether it is a mean of something, so that joint sums give its covariance with another. */
  public boolean isMean() {
    return measure.kind() != Measure.Kind.SD && measure.kind() != Measure.Kind.MEDIAN;
  }

  public boolean isShare() {
    return measure.kind() == Measure.Kind.SHARE;
  }

  /** How many sampled trials it rests on. */
  public long count() {
    return isShare() ? sample().trials() : sample().count();
  }

  /** The variance of a sampled mean. */
  double variance() {
    double value = value();
    return (isAmount() ? sample().moments().second() : value * (1 - value)) / count();
  }

  /** How far above or below a sampled mean one more trial could lie. */
  double tail(boolean above) {
    if (!isAmount()) {
      return above ? 1 - value() : value();
    }
    long room = above ? sample().roomAbove() : sample().roomBelow();
    double seen = Math.abs(summary.value(above ? summary.size() - 1 : 0) - value());
    return Math.max(1, seen + room);
  }

  /** How far to either side of its mean a confidence sequence takes a trial to lie at most. */
  double range() {
    return isAmount()
        ? ConfidenceSequence.range(sample(), Math.max(sample().roomAbove(), sample().roomBelow()))
        : 1;
  }

  /**
   * The covariance of two sampled means, each over its own trials: the sum over the trials of the
   * product of their influence functions, in whole numbers until the last step.
   */
  double covariance(TermReading other, JointSums.Source joint) {
    BigInteger sum = BigInteger.ZERO;
    for (Part a : influence()) {
      for (Part b : other.influence()) {
        JointSums both = joint.of(a.figure, b.figure);
        sum =
            sum.add(a.ofValue.multiply(b.ofValue).multiply(both.products()))
                .add(a.ofValue.multiply(b.ofPresence).multiply(both.sumBefore()))
                .add(a.ofPresence.multiply(b.ofValue).multiply(both.sumAfter()))
                .add(
                    a.ofPresence
                        .multiply(b.ofPresence)
                        .multiply(BigInteger.valueOf(both.trials())));
      }
    }
    return Fractions.quotient(
        sum, BigInteger.valueOf(count()).multiply(BigInteger.valueOf(other.count())).pow(2));
  }

  /** What a trial adds to the error of the mean, times the square of the count. */
  private List<Part> influence() {
    String name = summary.figure().name();
    BigInteger count = BigInteger.valueOf(count());
    return isShare()
        ? List.of(
            new Part(name, BigInteger.ZERO, count),
            new Part(Query.KEPT, BigInteger.ZERO, summary.totalWeight().negate()))
        : List.of(new Part(name, count, summary.sumOfPowers(1).negate()));
  }

  double value() {
    return estimate().orElseThrow().value();
  }

  private boolean isAmount() {
    return measure.kind() == Measure.Kind.MEAN && summary.isInt();
  }

  private SampledSummary sample() {
    return (SampledSummary) summary;
  }
}
