package oddsmith.importer.rolls;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * How likely a row is, as people write it: {@code 3}, {@code 3x}, {@code 12,5%} or {@code 1 in 6}.
 *
 * @param value a share is a fraction of 1
 */
public record RowWeight(BigFraction value, Kind kind) {
  /** What the way it is written says of it. */
  public enum Kind {
    NUMBER,
    COPIES,
    SHARE
  }

  private static final Pattern NUMBER =
      Pattern.compile(
          "([x×] ?)?(\\d{1,9}(?:[.,]\\d{0,20})?(?:[eE][-+]0?\\d)?|\\.\\d{1,20}) ?([%x×])?");
  private static final Pattern RATIO =
      Pattern.compile("(\\d{1,6})(?: ?/ ?|[ -]in[ -]| out of )([1-9]\\d{0,5})");

  /** With more digits than these, a number is a fraction that a spreadsheet worked out. */
  private static final int TYPED_DIGITS = 7;

  private static final int LARGEST_DENOMINATOR = 100_000;

  public static Optional<RowWeight> of(String text) {
    Matcher match =
        RATIO.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).replace('⁄', '/'));
    if (match.matches()) {
      return Optional.of(
          new RowWeight(
              new BigFraction(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))),
              Kind.SHARE));
    } else if (!match.usePattern(NUMBER).matches()) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(match.group(2).replace(',', '.'));
    if ("%".equals(match.group(3))) {
      return Optional.of(of(number.movePointLeft(2), Kind.SHARE));
    }
    boolean copies = match.group(1) != null || match.group(3) != null;
    return Optional.of(of(number, copies ? Kind.COPIES : Kind.NUMBER));
  }

  public static RowWeight of(BigDecimal number, Kind kind) {
    BigDecimal plain = number.stripTrailingZeros();
    if (plain.scale() <= TYPED_DIGITS) {
      BigInteger parts = plain.movePointRight(TYPED_DIGITS).toBigInteger();
      return new RowWeight(new BigFraction(parts, BigInteger.TEN.pow(TYPED_DIGITS)), kind);
    }
    double rest = plain.remainder(BigDecimal.ONE).doubleValue();
    BigFraction near = new BigFraction(rest, LARGEST_DENOMINATOR);
    return new RowWeight(
        (near.equals(BigFraction.ZERO) ? new BigFraction(rest) : near).add(plain.toBigInteger()),
        kind);
  }
}
