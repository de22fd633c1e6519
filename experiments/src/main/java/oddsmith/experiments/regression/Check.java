package oddsmith.experiments.regression;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;

/**
 * The verdicts on a pack's expectations and, if there is one, on its baseline.
 *
 * @param pack a hash of the rules
 * @param results the expectations in the order written, then the baseline's figures
 * @param unguarded the figures of which the baseline holds no more than how often they are reached
 * @param errorRate the most that the chance of any false failure can be
 */
public record Check(
    String pack, List<CheckResult> results, List<String> unguarded, double errorRate) {
  public static final double DEFAULT_ERROR_RATE = 0.001;
  public static final long DEFAULT_BUDGET = 5_000_000;

  /**
   * How to check.
   *
   * @param runOptions its trials are each scenario's budget
   * @param stopsEarly whether to stop once the verdicts are settled, or to play the whole budget
   */
  public record Options(RunOptions runOptions, boolean stopsEarly, double errorRate) {

    /**
     * Exact where that is quick, and otherwise sampled until settled or out of a default budget.
     */
    public static Options upTo(long budget, long seed) {
      return new Options(RunOptions.automaticByDefault(budget, seed), true, DEFAULT_ERROR_RATE);
    }
  }

  /** Checks the expectations alone. */
  public static Check of(Runner runner, Game game, Settings settings, Options options) {
    return new CheckRunner(game, settings, null, options).check(runner.executor());
  }

  public static Check of(
      Runner runner, Game game, Settings settings, Baseline baseline, Options options) {
    return new CheckRunner(game, settings, baseline, options).check(runner.executor());
  }

  /** The worst of the verdicts. */
  public Verdict verdict() {
    return results.stream().map(CheckResult::verdict).reduce(Verdict.PASS, Verdict::worse);
  }

  public long count(Verdict verdict) {
    return results.stream().filter(result -> result.verdict() == verdict).count();
  }
}
