package oddsmith.cli.options;

import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.run.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that may either solve or sample. */
public class ExactOrTrials {
  @Option(
      names = "--exact",
      order = 40,
      description = "Solve exactly, or refuse if that is out of reach.")
  boolean exact;

  @Option(
      names = "--trials",
      paramLabel = "N",
      order = 41,
      description = "Sample this many: 1000000, 1e6, 1_000_000 or 1M.")
  @Nullable String trials;

  /** As these two flags alone choose. */
  public final RunOptions plainOptions(long seed) {
    if (trials == null) {
      return (exact ? RunOptions.exact() : RunOptions.automatic(seed)).withSeed(seed);
    } else if (exact) {
      throw new DiagnosticException("choose only one of `--exact` and `--trials`");
    }
    return RunOptions.trials(NumberParser.trials("--trials", trials), seed);
  }
}
