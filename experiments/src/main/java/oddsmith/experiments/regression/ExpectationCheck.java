package oddsmith.experiments.regression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.types.Range;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.stats.Fractions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import oddsmith.experiments.stats.Reading;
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
    List<Reading> readings = run.readings(expectation.measure());
    List<Finding> findings = new ArrayList<>();
    for (Reading reading : readings) {
      if (reading.hasValue()) {
        IntervalEstimate bounds = reading.bounds(alpha * reading.partOfAlpha());
        findings.add(
            new Finding(
                reading.figure(),
                reading.estimate(),
                bounds,
                run.isExact() ? verdict(reading) : verdict(bounds)));
      }
    }
    findings.sort(
        Comparator.comparing(Finding::verdict).reversed().thenComparingDouble(this::roomToSpare));
    boolean unreachable =
        run.isExact()
            && (run.unresolved() == 0
                || readings.stream()
                    .flatMap(one -> one.terms().stream())
                    .anyMatch(term -> term.summary().support().equals(Support.NONE)));
    Verdict verdict = unreachable ? Verdict.FAIL : Verdict.UNDECIDED;
    String remark = Reading.UNREACHED;
    Optional<Reading> faulty =
        readings.stream().filter(one -> one.isReached() && !one.hasValue()).findFirst();
    if (faulty.isPresent() && findings.stream().noneMatch(one -> one.verdict() == Verdict.FAIL)) {
      findings.clear();
      remark =
          readings.size() == 1
              ? faulty.get().remark()
              : "`" + faulty.get().name() + "` divides by zero";
    } else if (!findings.isEmpty()) {
      verdict = findings.get(0).verdict();
      remark = verdict == Verdict.UNDECIDED ? whyUndecided(run, readings) : "";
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

  private String whyUndecided(Run run, List<Reading> readings) {
    Optional<String> unbounded =
        readings.stream()
            .filter(Reading::hasValue)
            .map(Reading::remark)
            .filter(one -> !one.isEmpty())
            .findFirst();
    if (unbounded.isPresent()) {
      return unbounded.get();
    }
    if (run.isExact()) {
      return "it rests on the far end of an endless tail, which can't all be counted";
    }
    return low == high ? "a sampled `==` can fail but never pass" : "too near a bound to tell";
  }

  private double roomToSpare(Finding finding) {
    return Math.min(finding.estimate().value() - low, high - finding.estimate().value());
  }

  private Verdict verdict(Reading exact) {
    BigFraction least = expectation.low();
    BigFraction most = expectation.high();
    Range above = least == null ? Range.of(1) : exact.compareTo(least);
    Range below = most == null ? Range.of(-1) : exact.compareTo(most);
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
    return run.trials() < PrecisionRule.PATIENCE
        && run.readings(expectation.measure()).stream()
            .anyMatch(
                one ->
                    verdict == Verdict.FAIL
                        ? one.terms().stream().anyMatch(PrecisionRule::isMovedByOneTrial)
                        : PrecisionRule.isQuiet(one));
  }
}
