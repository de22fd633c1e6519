package oddsmith.cli.options;

import oddsmith.engine.source.BadInput;
import oddsmith.experiments.check.Check;
import oddsmith.experiments.run.Plan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How far {@code check} and {@code baseline} go. */
public final class BudgetOptions {
  @Option(
      names = "--exact",
      order = 40,
      description = "Solve exactly, or refuse if that is out of reach.")
  boolean exact;

  @Option(
      names = "--trials",
      paramLabel = "N",
      order = 41,
      description = "Sample every scenario, and just this many times.")
  @Nullable String trials;

  @Option(
      names = "--max-trials",
      paramLabel = "N",
      order = 42,
      description =
          "The most that one scenario may take (default 5M for check, 100M for baseline).")
  @Nullable String maxTrials;

  @Option(
      names = "--error-rate",
      paramLabel = "X",
      order = 43,
      description = "The greatest chance of any false failure in a check (default 0.1%).")
  @Nullable String errorRate;

  public Check.Options options(long defaultBudget, long seed) {
    if ((exact ? 1 : 0) + (trials != null ? 1 : 0) + (maxTrials != null ? 1 : 0) > 1) {
      throw new BadInput("choose only one of `--exact`, `--trials` and `--max-trials`");
    }
    double rate = Counts.chance("--error-rate", errorRate, Check.DEFAULT_ERROR_RATE);
    if (trials != null) {
      return new Check.Options(Plan.trials(Counts.trials("--trials", trials), seed), false, rate);
    }
    long budget = maxTrials == null ? defaultBudget : Counts.trials("--max-trials", maxTrials);
    return new Check.Options(exact ? Plan.exact() : Plan.automatic(budget, seed), true, rate);
  }
}
