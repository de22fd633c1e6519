package oddsmith.experiments.stats;

import java.math.BigInteger;
import java.util.Optional;
import java.util.SortedMap;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;

/** A figure whose odds were worked out: whole-number weights over one denominator. */
public final class ExactSummary extends Summary {
  /**
   * How many times their spread the values of a cut tail are taken to lie from the rest, at most.
   */
  private static final double TAIL_DISTANCE = 100;

  private final BigInteger[] weights;
  private final BigInteger total;
  private final BigFraction share;
  private final boolean complete;
  private final double unresolved;

  /** Where a tail was cut off, the figures are over the trials that were resolved. */
  public ExactSummary(
      Figure figure,
      SortedMap<Integer, BigFraction> chances,
      BigFraction unresolved,
      Support support) {
    super(figure, keys(chances), support);
    BigInteger denominator = BigInteger.ONE;
    for (BigFraction chance : chances.values()) {
      BigInteger own = chance.getDenominator();
      if (denominator.mod(own).signum() != 0) {
        denominator = denominator.multiply(own.divide(own.gcd(denominator)));
      }
    }
    weights = new BigInteger[chances.size()];
    BigInteger sum = BigInteger.ZERO;
    int place = 0;
    for (BigFraction chance : chances.values()) {
      weights[place] = chance.getNumerator().multiply(denominator.divide(chance.getDenominator()));
      sum = sum.add(weights[place++]);
    }
    total = sum;
    BigFraction reached =
        new BigFraction(sum, denominator).divide(BigFraction.ONE.subtract(unresolved));
    // A figure that is settled apart from the endless roll has lost nothing to its tail.
    share = reached.compareTo(BigFraction.ONE) > 0 ? BigFraction.ONE : reached;
    complete = unresolved.getNumerator().signum() == 0;
    this.unresolved = Fractions.quotient(unresolved);
  }

  private static int[] keys(SortedMap<Integer, BigFraction> chances) {
    int[] keys = new int[chances.size()];
    int place = 0;
    for (int key : chances.keySet()) {
      keys[place++] = key;
    }
    return keys;
  }

  @Override
  public IntervalEstimate share() {
    return ratio(Unit.CHANCE, share.getNumerator(), share.getDenominator());
  }

  @Override
  public boolean isConditional() {
    return !share.getNumerator().equals(share.getDenominator());
  }

  @Override
  public IntervalEstimate sd() {
    double variance = Fractions.quotient(scaledVariance(), total.pow(2));
    return IntervalEstimate.solved(Unit.AMOUNT, StrictMath.sqrt(variance));
  }

  @Override
  public IntervalEstimate percentile(int percent) {
    return ratio(Unit.AMOUNT, BigInteger.valueOf(valueAtPercent(percent)), BigInteger.ONE);
  }

  @Override
  public BigInteger weight(int place) {
    return weights[place];
  }

  @Override
  public BigInteger totalWeight() {
    return total;
  }

  @Override
  IntervalEstimate chanceOf(BigInteger weight) {
    return ratio(Unit.CHANCE, weight, total);
  }

  @Override
  IntervalEstimate average() {
    return ratio(Unit.AMOUNT, sumOfPowers(1), total);
  }

  /** How far the tail that was cut off could move what the measure reads; 0 if none was. */
  public double tailError(Measure measure) {
    if (complete || measure.kind() == Measure.Kind.SHARE || !reached()) {
      return unresolved;
    }
    double part = unresolved / Fractions.quotient(share);
    return switch (measure.kind()) {
      case MEAN -> isInt() ? part * TAIL_DISTANCE * (1.0 + spread()) : part;
      case SD -> part * TAIL_DISTANCE * TAIL_DISTANCE * (1.0 + spread());
      case MEDIAN, DISTRIBUTION -> 0;
      case CHANCE, SHARE -> part;
    };
  }

  /** What the measure reads over the trials that were resolved, with no rounding. */
  public Optional<BigFraction> resolved(Measure measure) {
    if (!reached() || measure.kind() == Measure.Kind.SHARE) {
      return measure.kind() == Measure.Kind.SHARE ? Optional.of(share) : Optional.empty();
    }
    return switch (measure.kind()) {
      case MEAN -> Optional.of(new BigFraction(sumOfPowers(1), total));
      case CHANCE -> Optional.of(new BigFraction(weightOf(measure.outcomes()), total));
      default -> measure(measure).map(estimate -> new BigFraction(estimate.value()));
    };
  }

  private IntervalEstimate ratio(Unit unit, BigInteger top, BigInteger bottom) {
    return complete
        ? IntervalEstimate.exactly(unit, new BigFraction(top, bottom))
        : IntervalEstimate.solved(unit, Fractions.quotient(top, bottom));
  }
}
