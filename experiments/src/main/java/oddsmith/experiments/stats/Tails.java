package oddsmith.experiments.stats;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.types.Range;
import org.apache.commons.math3.fraction.BigFraction;

/** What can be said of an exact figure whose endless tail was cut off. */
public final class Tails {
  /** A figure is clear of the tail once it is this many times what the tail could add. */
  private static final double CLEAR = 1e4;

  /** A figure that is clear of the tail counts as on a bound when within this part of it. */
  static final double ON_THE_BOUND = 1e-9;

  /** How many values are tried from each end of a range. */
  private static final int PROBES = 4096;

  private Tails() {}

  /**
   * Whether the figure is so near nothing, or a certainty, that the tail may be most of the gap.
   */
  public static boolean hides(ExactSummary summary, Measure measure) {
    double error = summary.tailError(measure);
    return error > 0
        && !isProven(summary, measure)
        && summary
            .resolved(measure)
            .map(value -> gap(value, measure.isChanceOf(summary.figure().report())) < CLEAR * error)
            .orElse(true);
  }

  private static double gap(BigFraction value, boolean chance) {
    double size = Math.abs(Fractions.quotient(value));
    return chance ? Math.min(size, Fractions.quotient(BigFraction.ONE.subtract(value))) : size;
  }

  /** The signs, from -1 to 1, that the true figure less a bound may have. */
  public static Range compare(ExactSummary summary, Measure measure, BigFraction bound) {
    BigFraction value = summary.resolved(measure).orElseThrow();
    int sign = Integer.signum(value.compareTo(bound));
    boolean chance = measure.isChanceOf(summary.figure().report());
    double error = isProven(summary, measure) ? 0 : summary.tailError(measure);
    // A deviation is irrational, and so is rounded even where nothing was cut.
    double rounding = error > 0 || measure.kind() == Measure.Kind.SD ? ON_THE_BOUND : 0;
    double slack = error + rounding * gap(bound, chance);
    if (slack == 0 || Math.abs(Fractions.quotient(value.subtract(bound))) > slack) {
      return Range.of(sign);
    } else if (!hides(summary, measure)) {
      return Range.of(0);
    }
    boolean mean = !chance && measure.kind() == Measure.Kind.MEAN;
    int fromLeast = bound.compareTo(new BigFraction(mean ? summary.support().low() : 0));
    int fromMost = bound.compareTo(new BigFraction(chance ? 1 : summary.support().high()));
    if (fromLeast <= 0) {
      return new Range(sign, 1);
    } else if (fromMost >= 0 && (chance || mean)) {
      return new Range(-1, sign);
    }
    // Values on both sides of zero can cancel to it. A chance can't.
    return mean && summary.spread() > 0 ? Range.of(0) : new Range(-1, 1);
  }

  /** Whether the rules allow nothing in the tail that would change what the measure reads. */
  private static boolean isProven(Summary summary, Measure measure) {
    Support support = summary.support();
    if (!summary.reached() || measure.kind() == Measure.Kind.SHARE) {
      return support.equals(Support.NONE);
    } else if (measure.kind() != Measure.Kind.CHANCE) {
      return support.low() == support.high();
    }
    IntPredicate outcomes = measure.outcomes();
    boolean first = outcomes.test(summary.value(0));
    IntPredicate other = value -> differs(outcomes, value, first);
    if (IntStream.range(0, summary.size()).map(summary::value).anyMatch(other)
        || probes(support.low(), support.high()).anyMatch(other)) {
      return false;
    }
    // A wide range can't be tried whole, so the test must be one that looks outside it: `x < 0`.
    return (long) support.high() - support.low() < 2 * PROBES
        || IntStream.concat(
                probes(Integer.MIN_VALUE, support.low() - 1L),
                probes(support.high() + 1L, Integer.MAX_VALUE))
            .anyMatch(other);
  }

  private static boolean differs(IntPredicate outcomes, int value, boolean from) {
    try {
      return outcomes.test(value) != from;
    } catch (DiagnosticException overflow) {
      return false;
    }
  }

  private static IntStream probes(long low, long high) {
    return LongStream.range(0, Math.min(PROBES, high - low + 1))
        .flatMap(offset -> LongStream.of(low + offset, high - offset))
        .mapToInt(value -> (int) value);
  }
}
