package oddsmith.importer.layout;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Range;
import oddsmith.importer.rolls.DiceFromRolls;
import oddsmith.importer.rolls.RowWeight;
import oddsmith.importer.sheet.Cell;
import oddsmith.importer.sheet.Heading;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Shares out one die by a column of weights: a d100 for whole percentages, or else the smallest.
 */
record WeightedDie(HeadingRow headings, int column, ImportRequest request) {
  private static final int MOST_SIDES = 100_000;
  private static final int PERCENT = 100;

  /** Chances that are this near to 100% have only been rounded. */
  private static final double ROUNDING = 0.0025;

  /** The same where all are alike, as six of 17% are. */
  private static final double ROUNDING_ALIKE = 0.025;

  /** Takes the weight of each row by its number in the grid. */
  void share(ChartDraft draft, Map<Integer, RowWeight> rows, int labels) {
    BigFraction total =
        rows.values().stream().map(RowWeight::value).reduce(BigFraction.ZERO, BigFraction::add);
    BigInteger sides = BigInteger.ONE;
    for (RowWeight weight : rows.values()) {
      BigInteger under = weight.value().divide(total).getDenominator();
      sides = sides.divide(sides.gcd(under)).multiply(under);
    }
    boolean chances = requireWhole(rows.values(), total, draft);
    if (sides.compareTo(BigInteger.valueOf(MOST_SIDES)) > 0) {
      throw new DiagnosticException(
          headings.line(),
          "these weights need a die of more than " + Spelling.number(MOST_SIDES) + " sides",
          "round them to fewer digits");
    }
    int die = chances && PERCENT % sides.intValue() == 0 ? PERCENT : sides.intValue();
    draft.number(
        ChartFile.Basis.WEIGHTS,
        DiceFromRolls.die(die),
        "that gives each row its " + (chances ? "chance" : "weight"));
    int next = 1;
    for (Map.Entry<Integer, RowWeight> row : rows.entrySet()) {
      int size = row.getValue().value().divide(total).multiply(die).intValue();
      Cell label = headings.grid().cell(row.getKey(), labels);
      draft.add(
          List.of(new Range(next, next + size - 1)),
          headings.grid().cell(row.getKey(), column).span(),
          label,
          label);
      next += size;
    }
    draft.use(rows.keySet());
  }

  /** Whether they are chances. If so they must add up, since the rest may be for "nothing". */
  private boolean requireWhole(Collection<RowWeight> all, BigFraction total, ChartDraft draft) {
    long shares = all.stream().filter(weight -> weight.kind() == RowWeight.Kind.SHARE).count();
    if (shares > 0 && shares < all.size()) {
      throw new DiagnosticException(
          headings.line(),
          "the column `" + headings.nameOf(column) + "` has both chances and plain numbers",
          "write them all in one way");
    } else if (shares == 0 && !Heading.CHANCE.matches(headings.over(column))) {
      return false;
    }
    boolean ofOne = shares > 0 || total.doubleValue() < 2;
    double sum = total.doubleValue() / (ofOne ? 1 : PERCENT);
    String adds =
        "the chances add up to "
            + BigDecimal.valueOf(sum * PERCENT)
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString()
            + "%";
    boolean rounded =
        Math.abs(sum - 1)
            <= (Set.copyOf(all).size() == 1
                ? Math.min(ROUNDING_ALIKE, 0.005 * all.size())
                : ROUNDING);
    if (!rounded && request.weights() == null) {
      throw new DiagnosticException(
          headings.line(),
          adds + ", not 100%",
          "mend them, or add a row for the rest; or give "
              + ImportRequest.flag("weights", headings.nameOf(column))
              + " to keep only their proportions");
    } else if (Math.abs(sum - 1) > 1e-9) {
      draft.notes.add(adds + ", so only their proportions were kept");
    }
    return true;
  }
}
