package oddsmith.experiments.regression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Range;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.stats.ConfidenceSequence;
import oddsmith.experiments.stats.ExactSummary;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.SampledSummary;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.stats.Tails;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Judges one {@code expect} on a run. */
public final class ExpectationCheck implements SequentialCheck {
  private final Expectation expectation;
  private final double alpha;
  private final double low;
  private final double high;

  /** However often it is asked of one growing run, it is ever wrong with at most this chance. */
  public ExpectationCheck(Expectation expectation, double alpha) {
    this.expectation = expectation;
    this.alpha = alpha;
    low = bound(expectation.low(), Double.NEGATIVE_INFINITY);
    high = bound(expectation.high(), Double.POSITIVE_INFINITY);
  }

  private static double bound(@Nullable BigFraction bound, double open) {
    return bound == null ? open : Fractions.quotient(bound);
  }

  public CheckResult judge(Run run) {
    Measure measure = expectation.measure().under(run.settings());
    List<Finding> findings = new ArrayList<>();
    for (Summary summary : run.covered(measure)) {
      double part = ConfidenceSequence.partForKey(summary.figure(), measure.key());
      ConfidenceSequence.of(summary, measure, alpha * part)
          .ifPresent(
              bounds ->
                  findings.add(
                      new Finding(
                          summary.figure(),
                          summary.measure(measure).orElseThrow(),
                          bounds,
                          summary instanceof ExactSummary exact
                              ? verdict(exact, measure)
                              : verdict(bounds))));
    }
    findings.sort(
        Comparator.comparing(Finding::verdict).reversed().thenComparingDouble(this::roomToSpare));
    boolean unreachable =
        run.isExact()
            && (run.unresolved() == 0
                || run.covered(measure).stream()
                    .anyMatch(one -> one.support().equals(Support.NONE)));
    Verdict verdict = unreachable ? Verdict.FAIL : Verdict.UNDECIDED;
    String remark = "no trial reaches what it measures";
    if (!findings.isEmpty()) {
      verdict = findings.get(0).verdict();
      remark = verdict == Verdict.UNDECIDED ? whyUndecided(run) : "";
    }
    return new CheckResult(
        expectation.label(),
        expectation.scenario(),
        expectation,
        expectation.written(),
        verdict,
        List.copyOf(findings),
        run.trials(),
        remark,
        Lineup.NONE);
  }

  private String whyUndecided(Run run) {
    if (run.isExact()) {
      return "it rests on the far end of an endless tail, which can't all be counted";
    }
    return low == high ? "a sampled `==` can fail but never pass" : "too near a bound to tell";
  }

  private double roomToSpare(Finding finding) {
    return Math.min(finding.estimate().value() - low, high - finding.estimate().value());
  }

  private Verdict verdict(ExactSummary summary, Measure measure) {
    BigFraction least = expectation.low();
    BigFraction most = expectation.high();
    Range above = least == null ? Range.of(1) : Tails.compare(summary, measure, least);
    Range below = most == null ? Range.of(-1) : Tails.compare(summary, measure, most);
    if (above.high() < 0 || below.low() > 0) {
      return Verdict.FAIL;
    }
    return above.low() >= 0 && below.high() <= 0 ? Verdict.PASS : Verdict.UNDECIDED;
  }

  private Verdict verdict(IntervalEstimate estimate) {
    double value = estimate.value();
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
   * A rare large value could still move a mean, so one that fails or hardly varies gets a million
   * trials.
   */
  @Override
  public boolean wantsMoreTrials(Run run, List<CheckResult> soFar) {
    Verdict verdict = soFar.get(0).verdict();
    if (verdict == Verdict.UNDECIDED) {
      return true;
    }
    Measure.Kind kind = expectation.measure().kind();
    return run.trials() < PrecisionRule.PATIENCE
        && (kind == Measure.Kind.MEAN || kind == Measure.Kind.SD)
        && run.covered(expectation.measure()).stream()
            .anyMatch(
                one ->
                    one.isInt()
                        && (verdict == Verdict.FAIL
                            || PrecisionRule.isQuiet((SampledSummary) one)));
  }
}
