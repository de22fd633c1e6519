package oddsmith.engine.exact.dice;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Op;
import oddsmith.engine.source.Span;

/**
 * The odds of one number: its values, lowest first, each with a weight over the denominator. The
 * weights fall short of the denominator where an endless tail was cut off.
 */
final class DieDistribution {
  /** What one value takes while a die is being made, apart from the digits of its weight. */
  static final int BYTES_IN_THE_MAKING = 300;

  private final int[] values;
  private final BigInteger[] weights;
  private final BigInteger denominator;

  DieDistribution(int[] values, BigInteger[] weights, BigInteger denominator) {
    this.values = values;
    this.weights = weights;
    this.denominator = denominator;
  }

  static DieDistribution of(SortedMap<Integer, BigInteger> weights, BigInteger denominator) {
    int[] values = new int[weights.size()];
    int next = 0;
    for (int value : weights.keySet()) {
      values[next++] = value;
    }
    return new DieDistribution(values, weights.values().toArray(new BigInteger[0]), denominator);
  }

  static DieDistribution certain(int value) {
    return new DieDistribution(
        new int[] {value}, new BigInteger[] {BigInteger.ONE}, BigInteger.ONE);
  }

  /** A fair die with these faces, or with none listed, one numbered from 1. */
  static DieDistribution plain(int sides, List<Integer> faces, Budget budget) {
    if (faces.isEmpty()) {
      budget.spend(sides, 40);
      budget.requireRoom(24L * sides);
      int[] values = new int[sides];
      BigInteger[] weights = new BigInteger[sides];
      for (int i = 0; i < sides; i++) {
        values[i] = i + 1;
        weights[i] = BigInteger.ONE;
      }
      return new DieDistribution(values, weights, BigInteger.valueOf(sides));
    }
    budget.spend(faces.size(), 40);
    SortedMap<Integer, BigInteger> weights = new TreeMap<>();
    for (int face : faces) {
      weights.merge(face, BigInteger.ONE, BigInteger::add);
    }
    return of(weights, BigInteger.valueOf(faces.size()));
  }

  int size() {
    return values.length;
  }

  int value(int index) {
    return values[index];
  }

  BigInteger weight(int index) {
    return weights[index];
  }

  BigInteger denominator() {
    return denominator;
  }

  int lowest() {
    return values[0];
  }

  int highest() {
    return values[values.length - 1];
  }

  BigInteger total() {
    BigInteger total = BigInteger.ZERO;
    for (BigInteger weight : weights) {
      total = total.add(weight);
    }
    return total;
  }

  /** The same chances over a multiple of the denominator. */
  DieDistribution over(BigInteger multiple) {
    BigInteger scale = multiple.divide(denominator);
    BigInteger[] scaled = new BigInteger[weights.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = weights[i].multiply(scale);
    }
    return new DieDistribution(values, scaled, multiple);
  }

  /** The odds after each value is replaced by a roll of the die that it leads to. */
  DieDistribution then(IntFunction<DieDistribution> next, Budget budget) {
    budget.spend(size(), 60);
    budget.requireRoom((long) size() * BYTES_IN_THE_MAKING);
    DieDistribution[] dice = new DieDistribution[size()];
    BigInteger common = BigInteger.ONE;
    for (int i = 0; i < dice.length; i++) {
      dice[i] = next.apply(values[i]);
      common = Ratio.commonMultiple(common, dice[i].denominator, budget);
    }
    // Many values lead to one and the same die, which is then gone through only once.
    Map<DieDistribution, BigInteger> leads = new LinkedHashMap<>();
    for (int i = 0; i < dice.length; i++) {
      leads.merge(dice[i], weights[i], BigInteger::add);
    }
    SortedMap<Integer, BigInteger> sums = new TreeMap<>();
    for (Map.Entry<DieDistribution, BigInteger> lead : leads.entrySet()) {
      DieDistribution die = lead.getKey();
      budget.spendOnProducts(4L * die.size(), common.bitLength(), denominator.bitLength());
      budget.requireRoom(
          ((long) sums.size() + die.size())
              * (BYTES_IN_THE_MAKING + (common.bitLength() + denominator.bitLength()) / 4));
      BigInteger scale = lead.getValue().multiply(common.divide(die.denominator));
      for (int i = 0; i < die.size(); i++) {
        sums.merge(die.values[i], die.weights[i].multiply(scale), BigInteger::add);
      }
    }
    return of(sums, denominator.multiply(common));
  }

  Distribution toCases(Budget budget) {
    Distribution cases = new Distribution(budget, 1, denominator);
    int[] column = {0};
    for (int i = 0; i < values.length; i++) {
      cases.add(new int[] {values[i]}, column, weights[i]);
    }
    return cases;
  }

  /** This die, given that it shows a face which isn't rolled again. */
  DieDistribution standing(IntPredicate again, Span span, Budget budget) {
    budget.spend(size(), 80);
    budget.requireRoom((long) size() * BYTES_IN_THE_MAKING);
    SortedMap<Integer, BigInteger> left = new TreeMap<>();
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < size(); i++) {
      if (!again.test(value(i))) {
        left.put(value(i), weight(i));
        total = total.add(weight(i));
      }
    }
    if (left.isEmpty()) {
      throw PathFault.of(Faults.endlessDie(span));
    }
    return of(left, total);
  }

  /** A total of dice, which must fit in a number. */
  static int checked(long total, Span span) {
    if (!Op.fits(total)) {
      throw PathFault.overflow(Faults.overflow(span, "the total of these dice"));
    }
    return (int) total;
  }
}
