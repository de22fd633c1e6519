package oddsmith.experiments.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.results.Bounds;
import oddsmith.experiments.results.CheckResult;
import oddsmith.experiments.results.CheckResult.Finding;
import oddsmith.experiments.results.Estimate;
import oddsmith.experiments.results.Estimate.Unit;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.results.SampledSummary;
import oddsmith.experiments.results.Summary;
import oddsmith.experiments.results.Verdict;
import oddsmith.experiments.run.Precision;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Judges one {@code expect} on a run. */
public final class Expect implements Question {
  /** How near a bound an exact figure with no fraction has to be, to count as on it. */
  private static final double ROUNDING = 1e-9;

  private final Expectation expectation;
  private final double miss;
  private final double low;
  private final double high;

  /** However often it is asked of one growing run, it is ever wrong with at most this chance. */
  public Expect(Expectation expectation, double miss) {
    this.expectation = expectation;
    this.miss = miss;
    low = bound(expectation.low(), Double.NEGATIVE_INFINITY);
    high = bound(expectation.high(), Double.POSITIVE_INFINITY);
  }

  private static double bound(@Nullable BigFraction bound, double open) {
    return bound == null ? open : Numbers.quotient(bound.getNumerator(), bound.getDenominator());
  }

  public CheckResult judge(Run run) {
    Measure measure = expectation.measure().under(run.settings());
    List<Finding> findings = new ArrayList<>();
    for (Summary summary : run.covered(measure)) {
      double part = measure.key() == null ? Bounds.partForKey(summary.figure()) : 1;
      Bounds.of(summary, measure, miss * part)
          .ifPresent(e -> findings.add(new Finding(summary.figure(), e, verdict(e, run))));
    }
    findings.sort(
        Comparator.comparing(Finding::verdict).reversed().thenComparingDouble(this::roomToSpare));
    Verdict verdict = run.isExact() ? Verdict.FAIL : Verdict.UNDECIDED;
    String remark = "no trial reaches what it measures";
    if (!findings.isEmpty()) {
      verdict = findings.get(0).verdict();
      String why =
          low == high ? "a sampled `==` can fail but never pass" : "too near a bound to tell";
      remark = verdict == Verdict.UNDECIDED ? why : "";
    }
    return new CheckResult(
        expectation.label(),
        expectation.scenario(),
        expectation,
        expectation.written(),
        verdict,
        List.copyOf(findings),
        run.trials(),
        remark);
  }

  private double roomToSpare(Finding finding) {
    return Math.min(finding.estimate().value() - low, high - finding.estimate().value());
  }

  private Verdict verdict(Estimate estimate, Run run) {
    BigFraction fraction = estimate.fraction();
    double value = estimate.value();
    if (fraction != null) {
      boolean within =
          (expectation.low() == null || fraction.compareTo(expectation.low()) >= 0)
              && (expectation.high() == null || fraction.compareTo(expectation.high()) <= 0);
      return within ? Verdict.PASS : Verdict.FAIL;
    } else if (estimate.exact()) {
      double slack =
          estimate.unit() == Unit.CHANCE
              ? ROUNDING * value + run.unresolved()
              : ROUNDING * Math.max(1, Math.abs(value));
      return low - slack <= value && value <= high + slack ? Verdict.PASS : Verdict.FAIL;
    }
    // One trial is enough to show that something is neither impossible nor certain.
    boolean disproved =
        estimate.unit() == Unit.CHANCE && ((high == 0 && value > 0) || (low == 1 && value < 1));
    if (disproved || estimate.high() < low || estimate.low() > high) {
      return Verdict.FAIL;
    }
    boolean inside = low <= estimate.low() && estimate.high() <= high;
    return inside && low < high ? Verdict.PASS : Verdict.UNDECIDED;
  }

  @Override
  public List<CheckResult> answer(Run run) {
    return List.of(judge(run));
  }

  /**
   * A rare large value could still move an amount, so a failure or a quiet report gets patience.
   */
  @Override
  public boolean wantsMoreTrials(Run run, List<CheckResult> soFar) {
    Verdict verdict = soFar.get(0).verdict();
    if (verdict == Verdict.UNDECIDED) {
      return true;
    }
    Measure.Kind kind = expectation.measure().kind();
    return run.trials() < Precision.PATIENCE
        && (kind == Measure.Kind.MEAN || kind == Measure.Kind.SD)
        && run.covered(expectation.measure()).stream()
            .anyMatch(
                one ->
                    one.isInt()
                        && (verdict == Verdict.FAIL || Precision.isQuiet((SampledSummary) one)));
  }
}
