package oddsmith.experiments.stats;

import java.math.BigInteger;
import java.util.Arrays;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A figure as the trials showed it: a count for each value, and 95% intervals. */
public final class SampledSummary extends Summary {
  private final long[] counts;
  private final long count;
  private final long trials;

  /** Found when first asked for. Threads that race to do so find the same. */
  private @Nullable Moments moments;

  /** The values come in order, each with a count above zero. */
  public SampledSummary(Figure figure, int[] values, long[] counts, long trials, Support support) {
    super(figure, values, support);
    this.counts = counts.clone();
    this.count = Arrays.stream(counts).sum();
    this.trials = trials;
  }

  /** A figure that none of so many trials reached. */
  public static SampledSummary unreached(Figure figure, long trials) {
    return new SampledSummary(figure, new int[0], new long[0], trials, Support.UNKNOWN);
  }

  /** How many trials reached the figure. */
  public long count() {
    return count;
  }

  /** How many trials gave the value at this place. */
  public long count(int place) {
    return counts[place];
  }

  /** How many trials were played. */
  public long trials() {
    return trials;
  }

  @Override
  public IntervalEstimate share() {
    return Intervals.wilson(count, trials);
  }

  @Override
  public boolean isConditional() {
    return count < trials;
  }

  @Override
  public IntervalEstimate sd() {
    return isFixed() ? exactly(Unit.AMOUNT, 0) : Intervals.sd(count, moments(), surprise());
  }

  @Override
  public IntervalEstimate percentile(int percent) {
    if (isFixed()) {
      return average();
    }
    double wanted = percent / 100.0;
    double low = Double.NaN;
    double high = Double.POSITIVE_INFINITY;
    long atMost = 0;
    for (int place = 0; place < size() && Double.isInfinite(high); place++) {
      atMost += counts[place];
      IntervalEstimate part = Intervals.wilson(atMost, count);
      if (Double.isNaN(low) && part.high() >= wanted) {
        low = value(place);
      }
      if (part.low() >= wanted) {
        high = value(place);
      }
    }
    if (Intervals.wilson(0, count).high() >= wanted) {
      low = Double.NEGATIVE_INFINITY;
    }
    return IntervalEstimate.sampled(Unit.AMOUNT, valueAtPercent(percent), low, high);
  }

  @Override
  public BigInteger weight(int place) {
    return BigInteger.valueOf(counts[place]);
  }

  @Override
  public BigInteger totalWeight() {
    return BigInteger.valueOf(count);
  }

  @Override
  IntervalEstimate chanceOf(BigInteger weight) {
    return isFixed()
        ? exactly(Unit.CHANCE, weight.signum())
        : Intervals.wilson(weight.longValueExact(), count);
  }

  @Override
  IntervalEstimate average() {
    if (isFixed()) {
      return exactly(Unit.AMOUNT, value(0));
    }
    IntervalEstimate mean = Intervals.mean(count, moments(), roomBelow(), roomAbove());
    return size() == 1 ? mean.unvariedIn(count) : mean;
  }

  /** Whether the rules allow it only one value, so that sampling leaves nothing in doubt. */
  public boolean isFixed() {
    return size() == 1 && support().low() == value(0) && support().high() == value(0);
  }

  private static IntervalEstimate exactly(Unit unit, int value) {
    return IntervalEstimate.exactly(unit, new BigFraction(value));
  }

  /** How far above the highest value seen one more step could take it. */
  public long roomAbove() {
    return isInt() && reached() ? support().roomAbove(value(size() - 1)) : 0;
  }

  /** How far below the lowest value seen one more step could take it. */
  public long roomBelow() {
    return isInt() && reached() ? support().roomBelow(value(0)) : 0;
  }

  /** By how much that room exceeds the spread of all that has been seen: 0 without a jackpot. */
  public long surprise() {
    return Math.max(0, Math.max(roomAbove(), roomBelow()) - spread());
  }

  public Moments moments() {
    Moments found = moments;
    if (found == null) {
      found = findMoments();
      moments = found;
    }
    return found;
  }

  private Moments findMoments() {
    double mean = Fractions.quotient(sumOfPowers(1), totalWeight());
    double second = 0;
    double third = 0;
    double fourth = 0;
    for (int place = 0; place < size(); place++) {
      double gap = value(place) - mean;
      double square = gap * gap * counts[place] / count;
      second += square;
      third += square * gap;
      fourth += square * gap * gap;
    }
    return new Moments(mean, second, third, fourth);
  }
}
