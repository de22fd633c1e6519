package oddsmith.experiments.tuning;

import java.util.List;
import java.util.Map;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * One choice of the knobs' values, and how it does.
 *
 * @param levels one for each knob; none for the game as it stands
 * @param runs one for each case
 * @param results one for each target
 * @param gains for the place of each goal with one key, its change from the game as it stands
 */
public record Way(
    List<Integer> levels,
    List<Run> runs,
    List<CheckResult> results,
    Map<Integer, IntervalEstimate> gains) {

  /** The worst of its verdicts. */
  public Verdict verdict() {
    return results.stream().map(CheckResult::verdict).reduce(Verdict.PASS, Verdict::worse);
  }

  /** The worst of its verdicts on these targets. */
  Verdict verdict(List<Integer> targets) {
    return targets.stream()
        .map(place -> results.get(place).verdict())
        .reduce(Verdict.PASS, Verdict::worse);
  }

  public boolean isExact() {
    return runs.stream().allMatch(Run::isExact);
  }

  /** The same result with another verdict, for the whole of it and for each key. */
  static CheckResult judged(CheckResult result, Verdict verdict, String remark) {
    return new CheckResult(
        result.label(),
        result.scenario(),
        result.expectation(),
        result.test(),
        verdict,
        result.findings().stream()
            .map(
                one -> new CheckResult.Finding(one.figure(), one.estimate(), one.bounds(), verdict))
            .toList(),
        result.trials(),
        remark,
        result.lineup());
  }
}
