package oddsmith.engine.exact.weights;

import java.math.BigInteger;

/**
 * A fraction that is not kept in its lowest terms. Denominators that come from dice have nearly all
 * their factors in common, so a common multiple is quick to find where a common divisor of top and
 * bottom is slow.
 */
public record Ratio(BigInteger top, BigInteger bottom) {
  public static final Ratio ZERO = new Ratio(BigInteger.ZERO, BigInteger.ONE);

  /** The least common multiple. */
  public static BigInteger commonMultiple(BigInteger a, BigInteger b, Budget budget) {
    if (a.equals(b) || a.bitLength() == 1 || b.bitLength() == 1) {
      return a.max(b);
    }
    BigInteger larger = a.max(b);
    BigInteger smaller = a.min(b);
    budget.spendOnProducts(2, smaller.bitLength(), larger.bitLength() - smaller.bitLength());
    BigInteger rest = larger.remainder(smaller);
    if (rest.signum() == 0) {
      return larger;
    }
    BigInteger extra = smaller.divide(smaller.gcd(rest));
    budget.spendOnProducts(6, larger.bitLength(), 16L * extra.bitLength());
    return larger.multiply(extra);
  }

  public boolean isZero() {
    return top.signum() == 0;
  }

  /** The value of a chance, to within rounding. */
  public double toDouble() {
    int topShift = Math.max(0, top.bitLength() - 62);
    int bottomShift = Math.max(0, bottom.bitLength() - 62);
    double quotient =
        top.shiftRight(topShift).doubleValue() / bottom.shiftRight(bottomShift).doubleValue();
    return Math.scalb(quotient, topShift - bottomShift);
  }

  public Ratio plus(Ratio other, Budget budget) {
    if (isZero()) {
      return other;
    }
    BigInteger common = commonMultiple(bottom, other.bottom, budget);
    return new Ratio(over(common, budget).add(other.over(common, budget)), common);
  }

  public Ratio times(BigInteger factor, Budget budget) {
    budget.spendOnProducts(1, top.bitLength(), factor.bitLength());
    return new Ratio(top.multiply(factor), bottom);
  }

  public Ratio dividedBy(BigInteger divisor, Budget budget) {
    budget.spendOnProducts(1, bottom.bitLength(), divisor.bitLength());
    return new Ratio(top, bottom.multiply(divisor));
  }

  /** What the top would be over a multiple of the bottom. */
  public BigInteger over(BigInteger multiple, Budget budget) {
    if (multiple.equals(bottom)) {
      return top;
    }
    budget.spendOnProducts(3, bottom.bitLength(), multiple.bitLength() - bottom.bitLength());
    return top.multiply(multiple.divide(bottom));
  }

  public Ratio reduced(Budget budget) {
    budget.spendOnReducing(1, bottom.bitLength());
    BigInteger divisor = top.gcd(bottom);
    return new Ratio(top.divide(divisor), bottom.divide(divisor));
  }
}
