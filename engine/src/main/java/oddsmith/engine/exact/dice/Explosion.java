package oddsmith.engine.exact.dice;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Truncation;
import oddsmith.engine.source.Span;

/**
 * The extra rolls that a die earns.
 *
 * @param plain the die that they are made with
 * @param again the values that earn one
 * @param dice how many dice share the chance that may be cut off
 */
record Explosion(
    DieDistribution plain,
    IntPredicate again,
    boolean once,
    int dice,
    Span span,
    Budget budget,
    Truncation truncation) {

  /** For each value of a die, the total score of that die and its extra rolls. */
  IntFunction<DieDistribution> totalling(IntUnaryOperator score) {
    // Made only if some die needs it, since making it may be an error or cut off a tail.
    List<DieDistribution> extra = new ArrayList<>();
    return value -> {
      int own = score.applyAsInt(value);
      if (!again.test(value)) {
        return DieDistribution.certain(own);
      }
      if (extra.isEmpty()) {
        extra.add(extraScore(score));
      }
      return extra
          .get(0)
          .then(
              more -> DieDistribution.certain(DieDistribution.checked((long) own + more, span)),
              budget);
    };
  }

  /** The faces that end a run of extra rolls. It is a fault if there are none. */
  DieDistribution lastRoll() {
    return once ? plain : plain.standing(again, span, budget);
  }

  private DieDistribution extraScore(IntUnaryOperator score) {
    DieDistribution last = lastRoll();
    SortedMap<Integer, BigInteger> ending = new TreeMap<>();
    SortedMap<Integer, BigInteger> goingOn = new TreeMap<>();
    budget.spend(plain.size(), 80);
    for (int i = 0; i < plain.size(); i++) {
      (!once && again.test(plain.value(i)) ? goingOn : ending)
          .merge(score.applyAsInt(plain.value(i)), plain.weight(i), BigInteger::add);
    }
    if (Set.of(0).containsAll(goingOn.keySet())) {
      return DieDistribution.of(ending, last.denominator());
    }
    truncation.cut();
    double sides = plain.denominator().doubleValue();
    double halvingsPerRoll =
        StrictMath.log(sides / (sides - last.denominator().doubleValue())) / StrictMath.log(2);
    int diceBits = Integer.SIZE - Integer.numberOfLeadingZeros(dice - 1);
    int rolls = (int) Math.ceil((truncation.bits() + diceBits) / halvingsPerRoll);
    BigInteger denominator =
        new Convolution(budget, truncation, span).power(plain.denominator(), rolls);
    SortedMap<Integer, BigInteger> totals = new TreeMap<>();
    SortedMap<Integer, BigInteger> soFar = new TreeMap<>(Map.of(0, denominator));
    for (int roll = 1; roll <= rolls; roll++) {
      budget.spendOnProducts(
          6L * soFar.size() * (ending.size() + goingOn.size()), denominator.bitLength(), 64);
      budget.requireRoom(
          (totals.size() + (long) soFar.size() * (ending.size() + goingOn.size()))
              * (DieDistribution.BYTES_IN_THE_MAKING + denominator.bitLength() / 8));
      soFar.replaceAll((total, weight) -> weight.divide(plain.denominator()));
      addTo(totals, soFar, ending);
      soFar = addTo(new TreeMap<>(), soFar, goingOn);
    }
    return DieDistribution.of(totals, denominator);
  }

  private SortedMap<Integer, BigInteger> addTo(
      SortedMap<Integer, BigInteger> totals,
      Map<Integer, BigInteger> soFar,
      Map<Integer, BigInteger> roll) {
    soFar.forEach(
        (total, weight) ->
            roll.forEach(
                (score, ways) ->
                    totals.merge(
                        DieDistribution.checked((long) total + score, span),
                        weight.multiply(ways),
                        BigInteger::add)));
    return totals;
  }
}
