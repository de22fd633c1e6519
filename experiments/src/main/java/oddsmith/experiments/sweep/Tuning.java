package oddsmith.experiments.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import oddsmith.engine.program.Measure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.FigureEstimate;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.ExactSummary;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.stats.Summary;
import oddsmith.experiments.sweep.Sweep.Point;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The points of a grid, from the closest to a target to the farthest. If the winner was sampled,
 * its run is a fresh one on the next seed, so the luck that made it win doesn't flatter it.
 *
 * @param margin how near the winner has to come, in the measure's own units
 * @param rivals how many other points the trials couldn't tell from the winner
 * @param trialsSpent over all points
 */
public record Tuning(
    Target target, Sweep ranked, Outcome outcome, double margin, int rivals, long trialsSpent) {

  /** Keeps a distance of just the margin from missing on the last bit of a double. */
  private static final double ROUNDING = 1 + 1e-9;

  /** Whether the winner comes within the margin of the target. */
  public enum Outcome {
    REACHED,
    MISSED,
    TOO_CLOSE_TO_CALL
  }

  /** Searches a grid. The margin is taken around the target. */
  public static Tuning of(
      Runner runner, ParameterGrid grid, Target target, RunOptions asked, Margin margin) {
    List<Setup> setups = grid.setups();
    RunOptions options =
        asked.suitedTo(List.of(setups.get(0).program(), setups.get(setups.size() - 1).program()));
    SuccessiveElimination search =
        new SuccessiveElimination(runner.executor(), setups, target, options);
    List<Run> runs = new ArrayList<>(search.run());
    int winner = search.winner();
    long spent = runs.stream().mapToLong(Run::trials).sum();
    if (!runs.get(winner).isExact()) {
      RunOptions fresh =
          new RunOptions(
              RunOptions.Choice.SAMPLED, options.trials(), options.precision(), options.seed() + 1);
      runs.set(winner, runner.run(setups.get(winner), fresh));
      spent += runs.get(winner).trials();
    }
    List<BigFraction> distances = runs.stream().map(target::distance).toList();
    List<Point> points =
        IntStream.range(0, runs.size())
            .boxed()
            .sorted(
                Comparator.comparing(
                    point -> point == winner ? BigFraction.MINUS_ONE : distances.get(point)))
            .map(point -> new Point(grid.values(point), runs.get(point)))
            .toList();
    Run best = runs.get(winner);
    Optional<FigureEstimate> farthest = target.farthest(best);
    if (farthest.isEmpty()) {
      throw new DiagnosticException(
          "no trial reaches `"
              + target.measure().report()
              + "` at the settings tried, so there is nothing to tune");
    }
    Summary summary = best.summary(farthest.get().figure().name()).orElseThrow();
    IntervalEstimate found = farthest.get().estimate();
    double near = margin.around(target.value(), summary, found.unit());
    if (near == 0) {
      // No trials can support a tenth of nothing.
      near = Math.min(2 * found.error(), margin.scaled(summary, found.unit()));
    }
    Outcome outcome =
        best.isExact()
            ? isWithin(
                distances.get(winner), near, summary, target.measure().under(best.settings()))
            : outcome(best.measure(target.measure()), target.value(), near);
    return new Tuning(
        target, new Sweep(grid.targets(), points), outcome, near, search.contenders() - 1, spent);
  }

  private static Outcome isWithin(
      BigFraction distance, double margin, Summary summary, Measure measure) {
    double allowed = margin * ROUNDING + ((ExactSummary) summary).tailError(measure);
    return distance.compareTo(new BigFraction(allowed)) <= 0 ? Outcome.REACHED : Outcome.MISSED;
  }

  private static Outcome outcome(List<FigureEstimate> readings, double wanted, double margin) {
    Outcome outcome = Outcome.REACHED;
    for (FigureEstimate reading : readings) {
      IntervalEstimate estimate = reading.estimate();
      if (estimate.low() > wanted + margin || estimate.high() < wanted - margin) {
        return Outcome.MISSED;
      } else if (estimate.low() < wanted - margin || estimate.high() > wanted + margin) {
        outcome = Outcome.TOO_CLOSE_TO_CALL;
      }
    }
    return outcome;
  }

  public Point winner() {
    return ranked.points().get(0);
  }
}
