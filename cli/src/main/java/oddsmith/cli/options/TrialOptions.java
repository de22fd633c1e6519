package oddsmith.cli.options;

import oddsmith.cli.terminal.Terminal;
import oddsmith.engine.program.Figure;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.Spelling;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.TrialSearch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which trial of a run is meant: one by number, or the first that meets a condition. */
public final class TrialOptions {
  @Option(
      names = "--trial",
      paramLabel = "K",
      description = "Which trial, from 1 (default 1). With --find, where to start looking.")
  String trial = "1";

  @Option(
      names = "--find",
      paramLabel = "CONDITION",
      description =
          "Take the first trial whose reports meet this, such as \"margin == 0 and won[1]\".")
  @Nullable String condition;

  @Option(
      names = "--max-trials",
      paramLabel = "N",
      description = "How many trials --find looks through (default 100,000).")
  @Nullable String budget;

  public boolean searches() {
    return condition != null;
  }

  /** The trial's number, which may take a search. */
  public long number(Setup setup, CommonOptions common, Terminal terminal) {
    long first = NumberParser.parse("--trial", trial, 2 * RunOptions.MOST_TRIALS);
    if (condition == null) {
      if (budget != null) {
        throw new DiagnosticException("`--max-trials` limits a search, so it needs `--find`");
      }
      return first;
    }
    long trials =
        budget == null ? RunOptions.DEFAULT_TRIALS : NumberParser.trials("--max-trials", budget);
    TrialSearch search = new TrialSearch(setup, condition, common.seed(), first, trials);
    String range =
        "trials " + Spelling.number(first) + " to " + Spelling.number(first + trials - 1);
    String quoted = "`" + Printable.of(condition) + "`";
    long found =
        search
            .run(common.runner(terminal).executor())
            .orElseThrow(() -> notFound(search, "none of " + range + " has " + quoted));
    terminal.tell("Trial " + found + " is the first of " + range + " with " + quoted + ".\n");
    return found;
  }

  private static DiagnosticException notFound(TrialSearch search, String message) {
    Diagnostic error = Diagnostic.error(message);
    for (Figure figure : search.neverReached()) {
      error = error.note("none of them reports `" + figure.name() + "`");
    }
    return new DiagnosticException(error.help("look further with `--max-trials`, or ask for less"));
  }
}
