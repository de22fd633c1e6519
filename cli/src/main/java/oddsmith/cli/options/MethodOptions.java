package oddsmith.cli.options;

import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.run.Plan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether to solve or to sample, and for how long. */
public final class MethodOptions {
  @Option(
      names = "--exact",
      order = 40,
      description = "Solve exactly, or refuse if that is out of reach.")
  boolean exact;

  @Option(
      names = "--trials",
      paramLabel = "N",
      order = 41,
      description =
          "Sample this many: 1000000, 1e6, 1_000_000 or 1M. Where the tool chooses to sample, it plays 100,000.")
  @Nullable String trials;

  @Option(
      names = "--precision",
      paramLabel = "X",
      order = 42,
      description = "Sample until every mean's interval is within ±X: 0.01 or 1%.")
  @Nullable String precision;

  @Option(
      names = "--max-trials",
      paramLabel = "N",
      order = 43,
      description = "With --precision, stop here and name the unsettled reports (default 100M).")
  @Nullable String maxTrials;

  /** For a document of many cases, where `--max-trials` alone sizes those that must be sampled. */
  public Plan planForMany(long seed) {
    return maxTrials != null && !exact && trials == null && precision == null
        ? Plan.automatic(Counts.trials("--max-trials", maxTrials), seed)
        : plan(seed);
  }

  public Plan plan(long seed) {
    if ((exact ? 1 : 0) + (trials != null ? 1 : 0) + (precision != null ? 1 : 0) > 1) {
      throw new BadInput("choose only one of `--exact`, `--trials` and `--precision`");
    } else if (precision != null) {
      double width = Numbers.parse(precision);
      if (width <= 0) {
        throw new BadInput("`--precision` must be above zero, not `" + precision + "`");
      }
      long most =
          maxTrials == null ? Plan.DEFAULT_MAX_TRIALS : Counts.trials("--max-trials", maxTrials);
      return Plan.precision(width, most, seed);
    } else if (maxTrials != null) {
      throw new BadInput(
          Diagnostic.error("`--max-trials` needs `--precision`")
              .help("for a fixed number, use `--trials`"));
    } else if (trials != null) {
      return Plan.trials(Counts.trials("--trials", trials), seed);
    }
    return exact ? Plan.exact() : Plan.automatic(seed);
  }
}
