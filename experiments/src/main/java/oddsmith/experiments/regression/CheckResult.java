package oddsmith.experiments.regression;

import java.util.List;
import java.util.Optional;
import oddsmith.engine.program.Expectation;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Lineup;
import oddsmith.experiments.stats.IntervalEstimate;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one {@code expect}, or on one figure of a baseline.
 *
 * @param expectation null for a figure of a baseline
 * @param test what was asked: {@code mean(safe) between 30% and 40%}
 * @param findings one for each figure covered, the one that decides the verdict first; empty where
 *     there was nothing to measure
 * @param trials 0 where it is exact, or where nothing was played
 * @param remark why it is undecided or had nothing to measure; otherwise empty
 * @param lineup how the seats played
 */
public record CheckResult(
    String label,
    String scenario,
    @Nullable Expectation expectation,
    String test,
    Verdict verdict,
    List<Finding> findings,
    long trials,
    String remark,
    Lineup lineup) {

  CheckResult playedBy(Lineup seats) {
    return new CheckResult(
        label, scenario, expectation, test, verdict, findings, trials, remark, seats);
  }

  /**
   * The verdict on one figure.
   *
   * @param estimate with its 95% interval, as it is shown everywhere
   * @param bounds with the wider one that the verdict rests on, which holds over the whole check
   */
  public record Finding(
      Figure figure, IntervalEstimate estimate, IntervalEstimate bounds, Verdict verdict) {}

  /** The finding that decides the verdict: the worst, or the nearest to a bound. */
  public Optional<Finding> deciding() {
    return findings.stream().findFirst();
  }
}
