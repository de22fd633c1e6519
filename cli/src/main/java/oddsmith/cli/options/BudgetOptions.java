package oddsmith.cli.options;

import oddsmith.experiments.regression.Check;
import oddsmith.experiments.run.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many trials {@code check} and {@code baseline} may play. */
public final class BudgetOptions extends SamplingOptions {
  @Option(
      names = "--error-rate",
      paramLabel = "X",
      order = 44,
      description = "The greatest chance of any false failure in a check (default 0.1%).")
  @Nullable String errorRate;

  public Check.Options options(long defaultBudget, long seed) {
    requireOneOf("--max-trials", maxTrials);
    double rate = NumberParser.chance("--error-rate", errorRate, Check.DEFAULT_ERROR_RATE);
    if (trials != null) {
      return new Check.Options(
          RunOptions.trials(NumberParser.trials("--trials", trials), seed), false, rate);
    }
    long budget = mostTrials(defaultBudget);
    RunOptions automatic =
        maxTrials == null
            ? RunOptions.automaticByDefault(budget, seed)
            : RunOptions.automatic(budget, seed);
    return new Check.Options(exact ? RunOptions.exact() : automatic, true, rate);
  }
}
