package oddsmith.reports.tables;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Numbers;

/** Labels and figures as they read in a sentence or on a chart. */
public final class Words {
  private Words() {}

  /** A label without its opening capital, unless it has others and so looks like a name. */
  public static String inSentence(String label) {
    if (label.isEmpty()) {
      return label;
    }
    int first = label.offsetByCodePoints(0, 1);
    boolean name = label.substring(first).codePoints().anyMatch(Character::isUpperCase);
    return name
        ? label
        : label.substring(0, first).toLowerCase(Locale.ROOT) + label.substring(first);
  }

  /** A label with an opening capital. */
  public static String opening(String label) {
    int first = label.isEmpty() ? 0 : label.offsetByCodePoints(0, 1);
    return label.substring(0, first).toUpperCase(Locale.ROOT) + label.substring(first);
  }

  /** Text that ends as a sentence does. */
  public static String sentence(String text) {
    return text.isEmpty() || ".?!".indexOf(text.charAt(text.length() - 1)) >= 0 ? text : text + ".";
  }

  /** A figure at a glance: an exact one to about three digits, unless that would hide a rarity. */
  public static String brief(Estimate estimate) {
    double size = Math.abs(estimate.value());
    boolean amount = estimate.unit() == Estimate.Unit.AMOUNT;
    boolean ordinary = amount ? size >= 0.01 && size < 1000 : size >= 0.01 && size <= 0.99;
    if (!estimate.exact() || !ordinary) {
      return Numbers.value(estimate);
    }
    BigDecimal rounded =
        new BigDecimal(estimate.value())
            .round(new MathContext(15))
            .setScale(amount && size >= 0.1 ? 2 : 3, RoundingMode.HALF_UP);
    return Numbers.plain(rounded.doubleValue(), estimate.unit());
  }

  /** A figure and how well it is known: {@code 41.67% (exact)}, {@code 9.86 ± 0.03}. */
  public static String marked(Estimate estimate) {
    return estimate.exact() ? Numbers.value(estimate) + " (exact)" : Numbers.withInterval(estimate);
  }

  /** A figure in a table, which needs no mark if the whole table is exact. */
  public static String cell(Estimate estimate, boolean allExact) {
    return allExact ? Numbers.value(estimate) : marked(estimate);
  }

  /** A change, as {@link #cell} but with its sign. */
  public static String signed(Estimate change, boolean allExact) {
    return (change.value() > 0 ? "+" : "") + cell(change, allExact);
  }

  /** A list that names the first few and counts the rest. */
  public static String some(List<String> items, int most) {
    if (items.size() <= most + 1) {
      return Spelling.list(items, "and");
    }
    return String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
  }
}
