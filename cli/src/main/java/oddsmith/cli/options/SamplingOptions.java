package oddsmith.cli.options;

import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that may solve, or sample until its figures settle. */
abstract class SamplingOptions extends ExactOrTrials {
  @Option(
      names = "--max-trials",
      paramLabel = "N",
      order = 43,
      description =
          "The most trials that one scenario may take to settle (default 100M; for check, 5M).")
  @Nullable String maxTrials;

  /** Refuses flags that choose the method in two ways; {@code third} is the subclass's flag. */
  final void requireOneOf(String third, @Nullable String given) {
    if ((exact ? 1 : 0) + (trials != null ? 1 : 0) + (given != null ? 1 : 0) > 1) {
      throw new DiagnosticException("choose only one of `--exact`, `--trials` and `" + third + "`");
    }
  }

  final long mostTrials(long otherwise) {
    return maxTrials == null ? otherwise : NumberParser.trials("--max-trials", maxTrials);
  }
}
