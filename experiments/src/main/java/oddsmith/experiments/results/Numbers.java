package oddsmith.experiments.results;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The one place where numbers become text. It goes through {@link BigDecimal}, so the text is the
 * same in any locale and on any JDK, and it shows only the digits that an interval supports.
 */
public final class Numbers {
  private static final int LONGEST_FRACTION = 25;
  private static final int MOST_DECIMALS = 12;

  /** The part of a solved amount that a cut-off tail or rounding may account for. */
  private static final double CUT_TAIL = 1e-9;

  /** An interval within this part of a figure that never varied adds nothing to saying so. */
  private static final double NEGLIGIBLE = 0.01;

  private Numbers() {}

  /**
   * The value alone: {@code 9.86}, {@code 41.7%}, and for a difference of chances {@code 1.2 pts}.
   */
  public static String value(IntervalEstimate estimate) {
    return digits(estimate) + suffix(estimate.unit());
  }

  /** The ends of the interval, rounded outwards: {@code 9.85 to 9.87}; or the word "exact". */
  public static String interval(IntervalEstimate estimate) {
    if (estimate.exact()) {
      return "exact";
    }
    if (Double.isInfinite(estimate.error())) {
      return "no bounds";
    }
    int decimals = decimals(estimate);
    Unit unit = estimate.unit();
    return rounded(scaled(estimate.low(), unit), decimals, RoundingMode.FLOOR)
        + " to "
        + rounded(scaled(estimate.high(), unit), decimals, RoundingMode.CEILING)
        + suffix(unit);
  }

  /**
   * The value and how well it is known: {@code 9.86 ± 0.03}, or {@code 0.002% (0.000 to 0.008%)}
   * where the interval is lopsided; an exact one is {@code 41.67% (5/12)}, and one that never
   * varied is {@code 8 (all 3,000 times)}.
   */
  public static String withInterval(IntervalEstimate estimate) {
    if (estimate.exact()) {
      String fraction = fraction(estimate);
      return value(estimate) + (fraction.contains("/") ? " (" + fraction + ")" : "");
    }
    if (estimate.unvaried() > 0) {
      // A prize that never came could still be worth something.
      boolean wide = estimate.error() > NEGLIGIBLE * Math.max(1, Math.abs(estimate.value()));
      return value(estimate)
          + " (all "
          + Spelling.number(estimate.unvaried())
          + " times"
          + (wide && Double.isFinite(estimate.error()) ? "; " + interval(estimate) : "")
          + ")";
    }
    double shorter =
        Math.min(estimate.value() - estimate.low(), estimate.high() - estimate.value());
    if (Double.isInfinite(estimate.error()) || estimate.error() > 1.5 * shorter) {
      return value(estimate) + " (" + interval(estimate) + ")";
    }
    BigDecimal error = scaled(estimate.error(), estimate.unit());
    return value(estimate) + " ± " + rounded(error, decimals(estimate), RoundingMode.CEILING);
  }

  /** As {@link #withInterval}, with more digits if rounding would let the interval reach zero. */
  public static String clearOfZero(IntervalEstimate estimate) {
    double size = Math.abs(estimate.value());
    if (estimate.exact()
        || estimate.unvaried() > 0
        || size <= estimate.error()
        || size > 2 * estimate.error()) {
      return withInterval(estimate);
    }
    BigDecimal value = scaled(estimate.value(), estimate.unit());
    BigDecimal error = scaled(estimate.error(), estimate.unit());
    int decimals = decimals(estimate);
    while (decimals < MOST_DECIMALS
        && value
                .abs()
                .setScale(decimals, RoundingMode.HALF_UP)
                .compareTo(error.setScale(decimals, RoundingMode.CEILING))
            <= 0) {
      decimals++;
    }
    return rounded(value, decimals, RoundingMode.HALF_UP)
        + suffix(estimate.unit())
        + " ± "
        + rounded(error, decimals, RoundingMode.CEILING);
  }

  /** An exact value's fraction where it is short enough to read; otherwise empty. */
  public static String fraction(IntervalEstimate estimate) {
    BigFraction fraction = estimate.fraction();
    if (fraction == null || fraction.getDenominator().bitLength() > 4 * LONGEST_FRACTION) {
      return "";
    }
    String text = fraction(fraction);
    return text.length() > LONGEST_FRACTION ? "" : text;
  }

  /** In lowest terms, however long: {@code 7/12}, or {@code 7} for a whole number. */
  public static String fraction(BigFraction fraction) {
    BigInteger bottom = fraction.getDenominator();
    return fraction.getNumerator() + (bottom.equals(BigInteger.ONE) ? "" : "/" + bottom);
  }

  /** A number that isn't measured, such as a bound or a margin: {@code 32%}, {@code 0.15}. */
  public static String plain(double number, Unit unit) {
    return shortest(scaled(number, unit).round(new MathContext(6)), unit);
  }

  /** A margin that something stays within, to two digits and rounded up. */
  public static String margin(double margin, Unit unit) {
    MathContext twoDigits = new MathContext(2, RoundingMode.UP);
    return shortest(scaled(margin, unit).round(twoDigits), unit);
  }

  private static String shortest(BigDecimal number, Unit unit) {
    String text = number.stripTrailingZeros().toPlainString() + suffix(unit);
    return text.equals("1 pts") ? "1 pt" : text;
  }

  /** A finite number for JSON and CSV: the fewest digits that read back as the same double. */
  public static String data(double number) {
    BigDecimal whole = new BigDecimal(number);
    BigDecimal shortest = whole.round(new MathContext(15));
    for (int digits = 16; digits <= 17 && shortest.doubleValue() != number; digits++) {
      shortest = whole.round(new MathContext(digits));
    }
    shortest = shortest.stripTrailingZeros();
    return shortest.scale() <= 0 ? shortest.toPlainString() + ".0" : shortest.toString();
  }

  private static String digits(IntervalEstimate estimate) {
    BigDecimal number = scaled(estimate.value(), estimate.unit());
    if (!estimate.exact()) {
      // Where every trial gave one value, a row of zeros would say nothing that the interval
      // doesn't.
      int decimals = decimals(estimate);
      boolean whole = decimals > 2 && estimate.value() == Math.rint(estimate.value());
      boolean bare =
          (whole && estimate.unit() == Unit.AMOUNT)
              || (estimate.unvaried() > 0 && estimate.value() == Math.rint(estimate.value()));
      return rounded(number, bare ? 0 : decimals, RoundingMode.HALF_UP);
    }
    // A chance that is neither impossible nor certain must never look like either.
    BigDecimal gap = number.abs();
    BigFraction fraction = estimate.fraction();
    if (estimate.unit() == Unit.CHANCE && estimate.value() > 0.5) {
      gap = BigDecimal.valueOf(100).subtract(number);
      boolean certain = fraction == null || fraction.equals(BigFraction.ONE);
      if (gap.signum() == 0 ? !certain : placeOfFirstDigit(gap) > 4) {
        return ">99.9999";
      }
    }
    if (gap.signum() == 0) {
      boolean tiny =
          number.signum() == 0 && fraction != null && fraction.getNumerator().signum() > 0;
      return tiny ? "<1e-300" : rounded(number, 0, RoundingMode.HALF_UP);
    }
    int place = placeOfFirstDigit(gap);
    if (place > 5) {
      return number.round(new MathContext(2)).toString().replace('E', 'e');
    }
    if (estimate.unit() != Unit.AMOUNT) {
      return rounded(number, Math.max(2, place + 1), RoundingMode.HALF_UP);
    }
    BigDecimal amount = number.setScale(Math.max(4, place + 1), RoundingMode.HALF_UP);
    boolean ends =
        amount.subtract(number).abs().doubleValue() < CUT_TAIL * Math.abs(estimate.value());
    return (ends ? amount.stripTrailingZeros() : amount).toPlainString();
  }

  /** Down to the error's first digit, or its second where the first is a 1. */
  private static int decimals(IntervalEstimate estimate) {
    boolean wholeValue = estimate.value() == Math.rint(estimate.value());
    if (Double.isInfinite(estimate.error()) || estimate.error() == 0) {
      BigDecimal brief = scaled(estimate.value(), estimate.unit()).round(new MathContext(3));
      return wholeValue ? 0 : Math.max(0, brief.stripTrailingZeros().scale());
    }
    BigDecimal half = scaled(estimate.error() / 2, estimate.unit());
    boolean whole =
        estimate.unit() == Unit.AMOUNT
            && wholeValue
            && estimate.low() == Math.rint(estimate.low())
            && estimate.high() == Math.rint(estimate.high());
    return whole ? 0 : Math.max(0, Math.min(MOST_DECIMALS, placeOfFirstDigit(half)));
  }

  /** 1 for tenths, 2 for hundredths, 0 for units, -1 for tens. */
  private static int placeOfFirstDigit(BigDecimal number) {
    return number.scale() - number.precision() + 1;
  }

  private static BigDecimal scaled(double number, Unit unit) {
    BigDecimal decimal = new BigDecimal(number).round(new MathContext(15));
    return unit == Unit.AMOUNT ? decimal : decimal.movePointRight(2);
  }

  private static String rounded(BigDecimal number, int decimals, RoundingMode mode) {
    return number.setScale(decimals, mode).toPlainString();
  }

  private static String suffix(Unit unit) {
    return switch (unit) {
      case CHANCE -> "%";
      case POINTS -> " pts";
      case AMOUNT -> "";
    };
  }
}
