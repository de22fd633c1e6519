package oddsmith.engine.exact;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.Limits;
import oddsmith.engine.exact.solve.RoutineSummary;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.DiagnosticException;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Turns the weights that a solver has gathered into fractions. */
final class SolutionBuilder {
  private static final int REPORT = 0;
  private static final int KEY = 1;
  private static final int VALUE = 2;

  /** The part of a rounded solution that counts as resolved: all but about 1e-12. */
  private static final BigFraction ROUNDED = new BigFraction(1 - 0x1p-40);

  /** A rounded share this near to 1 is that of a figure which every trial reaches. */
  private static final double ALWAYS = 1e-11;

  private SolutionBuilder() {}

  /** Joins the summaries of a scenario, each of which has reports of its own. */
  static Solution solution(List<RoutineSummary> summaries, List<Report> reports, Budget budget) {
    SortedMap<Figure, SortedMap<Integer, BigFraction>> chances = new TreeMap<>();
    BigFraction unresolved = BigFraction.ZERO;
    for (RoutineSummary summary : summaries) {
      if (summary.reports() != null) {
        enter(summary.reports(), reports, chances, budget);
      }
      Ratio missing = missing(summary.results());
      BigFraction leftOut = new BigFraction(missing.top(), missing.bottom());
      unresolved = leftOut.compareTo(unresolved) > 0 ? leftOut : unresolved;
    }
    requireFewKeys(chances);
    return new Solution(chances, unresolved, false);
  }

  /** Makes a solution of chances that were found in floating point. */
  static Solution rounded(SortedMap<Figure, SortedMap<Integer, Double>> found) {
    SortedMap<Figure, SortedMap<Integer, BigFraction>> chances = new TreeMap<>();
    found.forEach(
        (figure, values) -> {
          if (values.size() > Limits.DISTINCT_REPORT_VALUES) {
            throw UnsolvableErrors.tooManyValues(figure);
          }
          SortedMap<Integer, BigFraction> own = new TreeMap<>();
          values.forEach((value, chance) -> own.put(value, new BigFraction(chance)));
          BigFraction share = own.values().stream().reduce(BigFraction.ZERO, BigFraction::add);
          boolean always =
              Math.abs(1 - values.values().stream().mapToDouble(p -> p).sum()) < ALWAYS;
          BigFraction scale = always ? ROUNDED.divide(share) : ROUNDED;
          own.replaceAll((value, chance) -> chance.multiply(scale));
          chances.put(figure, own);
        });
    requireFewKeys(chances);
    return new Solution(chances, BigFraction.ONE.subtract(ROUNDED), true);
  }

  /** Marks fractions as resting on play that was found in floating point. */
  static Solution rounded(Solution solution) {
    solution.chances().values().forEach(own -> own.replaceAll((value, p) -> p.multiply(ROUNDED)));
    BigFraction resolved = BigFraction.ONE.subtract(solution.unresolved()).multiply(ROUNDED);
    return new Solution(solution.chances(), BigFraction.ONE.subtract(resolved), true);
  }

  private static void requireFewKeys(SortedMap<Figure, ?> chances) {
    int keys = 0;
    for (Figure figure : chances.keySet()) {
      if (figure.report().keyType() != null && ++keys > Limits.REPORT_KEYS) {
        throw new DiagnosticException(Faults.tooManyKeys(figure.report().span()));
      }
    }
  }

  private static void enter(
      Distribution reported,
      List<Report> reports,
      SortedMap<Figure, SortedMap<Integer, BigFraction>> chances,
      Budget budget) {
    Fractions fractions;
    try {
      fractions = new Fractions(reported, budget);
    } catch (BudgetExhausted e) {
      Report last = reports.get(reported.cell(reported.size() - 1, REPORT));
      throw e.blame(last.span(), "this report")
          .blame(reported.size(), List.of(last.name()))
          .blameFractions(reported);
    }
    for (int row = 0; row < reported.size(); row++) {
      Figure figure = new Figure(reports.get(reported.cell(row, REPORT)), reported.cell(row, KEY));
      SortedMap<Integer, BigFraction> values =
          chances.computeIfAbsent(figure, key -> new TreeMap<>());
      if (values.size() == Limits.DISTINCT_REPORT_VALUES) {
        throw UnsolvableErrors.tooManyValues(figure);
      }
      values.put(reported.cell(row, VALUE), fractions.of(row));
    }
  }

  /** The chance of each result of a routine. */
  static SortedMap<Integer, BigFraction> results(Distribution results, Budget budget) {
    Fractions fractions = new Fractions(results, budget);
    SortedMap<Integer, BigFraction> chances = new TreeMap<>();
    for (int row = 0; row < results.size(); row++) {
      chances.put(results.cell(row, 0), fractions.of(row));
    }
    return chances;
  }

  /** The surprisal, in bits, of the chance that was left out. */
  static int missingSurprisal(Distribution results) {
    Ratio missing = missing(results);
    return missing.isZero() ? Integer.MAX_VALUE : results.bits() - missing.top().bitLength();
  }

  /** The surprisal of reaching the rarest report. */
  static int rarestShare(@Nullable Distribution reported) {
    if (reported == null) {
      return 0;
    }
    Map<Integer, BigInteger> shares = new HashMap<>();
    for (int row = 0; row < reported.size(); row++) {
      shares.merge(reported.cell(row, REPORT), reported.weight(row), BigInteger::add);
    }
    return Math.max(0, reported.bits() - Collections.min(shares.values()).bitLength());
  }

  private static Ratio missing(Distribution results) {
    return new Ratio(results.denominator().subtract(results.total()), results.denominator());
  }

  /** Reducing a long fraction is slow, so it is done once for each weight: dice repeat theirs. */
  private static final class Fractions {
    private final Distribution cases;
    private final Map<BigInteger, BigFraction> known = new HashMap<>();

    private Fractions(Distribution cases, Budget budget) {
      this.cases = cases;
      budget.spend(cases.size(), 100L + cases.bits() / 4);
      budget.hold(cases.size() * (300L + cases.bits() / 2));
      Set<BigInteger> weights = new HashSet<>();
      for (int row = 0; row < cases.size(); row++) {
        weights.add(cases.weight(row));
      }
      budget.spendOnReducing(weights.size(), cases.bits());
      for (BigInteger weight : weights) {
        budget.spend(1);
        known.put(weight, new BigFraction(weight, cases.denominator()));
      }
    }

    private BigFraction of(int row) {
      return Objects.requireNonNull(known.get(cases.weight(row)));
    }
  }
}
