package oddsmith.experiments.results;

import java.math.BigInteger;
import java.util.SortedMap;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.results.Estimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;

/** A figure whose odds were worked out: whole-number weights over one denominator. */
public final class ExactSummary extends Summary {
  private final BigInteger[] weights;
  private final BigInteger total;
  private final BigFraction share;
  private final boolean complete;

  /** Where a tail was cut off, the figures are over the trials that were resolved. */
  public ExactSummary(
      Figure figure, SortedMap<Integer, BigFraction> chances, BigFraction unresolved) {
    super(figure, keys(chances));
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
    share = new BigFraction(sum, denominator).divide(BigFraction.ONE.subtract(unresolved));
    complete = unresolved.getNumerator().signum() == 0;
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
  public Estimate share() {
    return ratio(Unit.CHANCE, share.getNumerator(), share.getDenominator());
  }

  @Override
  public boolean isConditional() {
    return !share.getNumerator().equals(share.getDenominator());
  }

  @Override
  public Estimate sd() {
    double variance = Numbers.quotient(scaledVariance(), total.pow(2));
    return Estimate.solved(Unit.AMOUNT, StrictMath.sqrt(variance));
  }

  @Override
  public Estimate percentile(int percent) {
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
  Estimate chanceOf(BigInteger weight) {
    return ratio(Unit.CHANCE, weight, total);
  }

  @Override
  Estimate average() {
    return ratio(Unit.AMOUNT, sumOfPowers(1), total);
  }

  private Estimate ratio(Unit unit, BigInteger top, BigInteger bottom) {
    return complete
        ? Estimate.exactly(unit, new BigFraction(top, bottom))
        : Estimate.solved(unit, Numbers.quotient(top, bottom));
  }
}
