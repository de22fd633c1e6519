package oddsmith.reports.handout;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Set;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.reports.wording.NumberText;
import org.apache.commons.math3.fraction.BigFraction;

/** Figures as players say them at the table: "1 in 6", "about 2 in 3", "almost always". */
final class TableOdds {
  /** What dice give. Any other fraction is easier to grasp rounded. */
  private static final Set<Integer> FAMILIAR =
      Set.of(2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 18, 20, 36, 100);

  /** From a tenth to a half, never more than 5 points apart. */
  private static final int[][] ROUND = {
    {1, 10}, {1, 9}, {1, 8}, {1, 7}, {1, 6}, {1, 5}, {1, 4}, {3, 10}, {1, 3}, {3, 8}, {2, 5},
    {9, 20}, {1, 2}
  };

  private static final double RARE = 0.01;
  private static final int LONGEST_ODDS = 10_000;

  private TableOdds() {}

  static String of(IntervalEstimate figure) {
    return figure.unit() == Unit.CHANCE ? chance(figure) : amount(figure);
  }

  /** Only a fraction proves "never" or "always": trials and cut tails can miss a rarity. */
  private static String chance(IntervalEstimate chance) {
    BigFraction fraction = chance.fraction();
    if (fraction != null && fraction.getDenominator().equals(BigInteger.ONE)) {
      return fraction.getNumerator().signum() == 0 ? "never" : "always";
    } else if (fraction != null && fraction.getDenominator().bitLength() < Short.SIZE) {
      int times = fraction.getNumeratorAsInt();
      int in = fraction.getDenominatorAsInt();
      if (FAMILIAR.contains(in) || (times == 1 && in <= LONGEST_ODDS)) {
        return times + " in " + Spelling.number(in);
      }
    }
    double value = chance.value();
    String low = rounded(chance.low());
    String high = rounded(chance.high());
    boolean sharp = chance.error() <= Math.min(0.015, Math.min(value, 1 - value) / 6);
    if (!sharp && !low.equals(high)) {
      return low + " to " + high;
    }
    return (rounded(value).startsWith("almost") ? "" : "about ") + rounded(value);
  }

  private static String rounded(double chance) {
    double lesser = Math.min(chance, 1 - chance);
    if (lesser < RARE) {
      return chance < 0.5 ? "almost never" : "almost always";
    }
    long times = 1;
    double odds = 1 / lesser;
    // "1 in 13" is easy to picture, but "12 in 13" is not.
    long step = odds < 20 ? (chance < 0.5 ? 1 : 5) : odds < 50 && chance < 0.5 ? 5 : 10;
    long in = Math.round(odds / step) * step;
    in = chance > 0.5 && in > 30 ? 50 : in;
    if (lesser > 0.1) {
      double nearest = 1;
      for (int[] round : ROUND) {
        double distance = Math.abs((double) round[0] / round[1] - lesser);
        if (distance < nearest) {
          nearest = distance;
          times = round[0];
          in = round[1];
        }
      }
    }
    return (chance > 0.5 ? in - times : times) + " in " + in;
  }

  /** An average, to a tenth where it is small. It is 0 only if it is exactly so. */
  private static String amount(IntervalEstimate amount) {
    double size = Math.abs(amount.value());
    if (!amount.exact()) {
      return NumberText.compact(amount);
    } else if (size < RARE) {
      return size == 0 && amount.fraction() != null ? "0" : "almost 0";
    }
    BigDecimal value = new BigDecimal(amount.value()).round(new MathContext(15));
    int places = size >= 100 ? 0 : size >= 0.995 ? 1 : 2;
    BigDecimal shown = value.setScale(places, RoundingMode.HALF_UP);
    return (value.stripTrailingZeros().scale() <= 0 ? shown.stripTrailingZeros() : shown)
        .toPlainString()
        .replace('-', '−');
  }
}
