package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.ExpectationCheck;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Reading;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * What is wanted of a measure. Where it covers several keys, the worst one counts.
 *
 * @param test the scenario, settings, measure and bounds. A value has both bounds at it
 * @param margin how near to a value is near enough
 */
public record Target(Kind kind, Expectation test, Margin margin) {
  /** Keeps a distance of just the margin from missing on the last bit of a double. */
  private static final double ROUNDING = 1 + 1e-9;

  /** The forms of target. */
  public enum Kind {
    /** The test of an {@code expect}. */
    BOUNDS,
    /** A value, to be come within the margin of. */
    VALUE,
    HIGHEST,
    LOWEST
  }

  public Measure measure() {
    return test.measure();
  }

  /** Whether it asks for the most or the least, and so can't be missed. */
  public boolean isGoal() {
    return kind == Kind.HIGHEST || kind == Kind.LOWEST;
  }

  /** The value of a target of that kind. */
  public double value() {
    return Fractions.quotient(Objects.requireNonNull(test.low()));
  }

  /** How near to its value a run has to come, in the measure's own units. */
  public double marginIn(Run run) {
    Reading farthest = worst(run).orElse(null);
    if (kind != Kind.VALUE || farthest == null) {
      return 0;
    }
    double near = farthest.margin(margin, value());
    // No trials can support a tenth of nothing.
    return near > 0
        ? near
        : Math.min(2 * farthest.estimate().error(), margin.ofChance() * farthest.scale());
  }

  /** The least that will do in this run; infinite if there is no such bound. */
  public double low(Run run) {
    BigFraction low = test.low();
    return low == null ? Double.NEGATIVE_INFINITY : Fractions.quotient(low) - marginIn(run);
  }

  /** The most that will do in this run; infinite if there is no such bound. */
  public double high(Run run) {
    BigFraction high = test.high();
    return high == null ? Double.POSITIVE_INFINITY : Fractions.quotient(high) + marginIn(run);
  }

  /** The key that is farthest from what is wanted; empty where there is nothing to read. */
  public Optional<Reading> worst(Run run) {
    return run.read(measure()).stream().max(Comparator.comparing(this::shortfall));
  }

  /**
   * A number that is lower for a better reading. As doubles, all rare chances are as far from 1.
   */
  BigFraction shortfall(Reading reading) {
    IntervalEstimate estimate = reading.estimate();
    BigFraction found = estimate.fraction();
    if (found == null) {
      found = reading.resolved().orElseGet(() -> new BigFraction(estimate.value()));
    }
    if (isGoal()) {
      return kind == Kind.HIGHEST ? found.negate() : found;
    }
    BigFraction under = test.low() == null ? null : test.low().subtract(found);
    BigFraction over = test.high() == null ? null : found.subtract(test.high());
    return under == null || (over != null && over.compareTo(under) > 0)
        ? Objects.requireNonNull(over)
        : under;
  }

  /** Bounds on the worst key's shortfall from a value or goal, which hold over repeated looks. */
  public IntervalEstimate shortfallBounds(Run run, double alpha) {
    List<Reading> readings = run.read(measure());
    double least = kind == Kind.VALUE ? 0 : Double.NEGATIVE_INFINITY;
    double most = readings.isEmpty() ? Double.POSITIVE_INFINITY : least;
    double centre = kind == Kind.VALUE ? value() : 0;
    for (Reading reading : readings) {
      IntervalEstimate bounds = reading.bounds(alpha * reading.partOfAlpha());
      if (kind != Kind.HIGHEST) {
        least = Math.max(least, bounds.low() - centre);
        most = Math.max(most, bounds.high() - centre);
      }
      if (kind != Kind.LOWEST) {
        least = Math.max(least, centre - bounds.high());
        most = Math.max(most, centre - bounds.low());
      }
    }
    return IntervalEstimate.sampled(IntervalEstimate.Unit.AMOUNT, least, least, most);
  }

  /** The verdict on a run that may be looked at again as it grows. A goal's is undecided. */
  CheckResult judge(Run run, double alpha) {
    return kind == Kind.BOUNDS
        ? new ExpectationCheck(test, alpha).judge(run)
        : judge(run, reading -> reading.bounds(alpha * reading.partOfAlpha()));
  }

  /** The verdict on a value or goal, by these intervals. */
  CheckResult judge(Run run, Function<Reading, IntervalEstimate> interval) {
    double near = marginIn(run);
    List<Reading> readings = new ArrayList<>(run.read(measure()));
    readings.sort(Comparator.comparing(this::shortfall).reversed());
    List<Finding> findings = new ArrayList<>();
    for (Reading reading : readings) {
      IntervalEstimate bounds = interval.apply(reading);
      Verdict verdict = isGoal() ? Verdict.UNDECIDED : verdict(run, reading, bounds, near);
      findings.add(new Finding(reading.figure(), reading.estimate(), bounds, verdict));
    }
    findings.sort(Comparator.comparing(Finding::verdict).reversed());
    Verdict nothing = run.isExact() ? Verdict.FAIL : Verdict.UNDECIDED;
    return new CheckResult(
        test.label(),
        test.scenario(),
        test,
        test.written(),
        findings.isEmpty() ? nothing : findings.get(0).verdict(),
        List.copyOf(findings),
        run.trials(),
        findings.isEmpty() ? Reading.UNREACHED : "",
        run.lineup());
  }

  private Verdict verdict(Run run, Reading reading, IntervalEstimate bounds, double near) {
    if (run.isExact()) {
      BigFraction allowed = new BigFraction(near * ROUNDING + reading.tailError());
      return shortfall(reading).compareTo(allowed) <= 0 ? Verdict.PASS : Verdict.FAIL;
    } else if (bounds.low() > value() + near || bounds.high() < value() - near) {
      return Verdict.FAIL;
    }
    boolean inside = bounds.low() >= value() - near && bounds.high() <= value() + near;
    return inside ? Verdict.PASS : Verdict.UNDECIDED;
  }
}
