package oddsmith.experiments.why;

import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Margin;

/**
 * Why a measure is what it is. All of its bounds hold together, but for {@link #ERROR_RATE}.
 *
 * @param unread the params and rulings that the scenario doesn't read
 */
public record Explanation(
    Setup setup,
    Measure measure,
    Run base,
    IntervalEstimate value,
    Levers levers,
    Guesses guesses,
    Associations associations,
    List<String> unread) {

  public static final double ERROR_RATE = ComparisonResult.FALSE_ALARMS;

  /** Explains a measure such as {@code mean(won[1])}. */
  public static Explanation of(
      Runner runner, Setup setup, String measure, RunOptions options, Margin margin) {
    return new Explainer(runner, setup, measure).explain(options, margin);
  }

  /** The nudges and the guesses that gave no answer. */
  public List<Refusal> refused() {
    return Stream.concat(levers.refused().stream(), guesses.refused().stream()).distinct().toList();
  }

  /** The command that plays one of its trials. */
  public String traceCommand(long trial) {
    return setup.commandLine(
        "trace", "--seed", Long.toString(base.seed()), "--trial", Long.toString(trial));
  }
}
