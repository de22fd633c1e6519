package oddsmith.experiments.why;

import java.util.List;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * What some turns do to the measure.
 *
 * @param value the measure after them, with bounds like the difference's
 */
public record Probe(List<Turn> turns, Run run, Difference difference, IntervalEstimate value) {

  /** With the bounds that are shown. Its own 95% interval only decides what is tried next. */
  public IntervalEstimate change() {
    return difference.bounds();
  }

  /** The turn of a probe that has only one. */
  public Turn turn() {
    return turns.get(0);
  }

  /** Whether the difference is surely not zero. */
  public boolean moves() {
    return difference.moves();
  }

  public double size() {
    return Math.abs(change().value());
  }

  /** The least that the size can be. */
  public double leastSize() {
    return change().covers(0) ? 0 : Math.min(Math.abs(change().low()), Math.abs(change().high()));
  }

  public double greatestSize() {
    return Math.max(Math.abs(change().low()), Math.abs(change().high()));
  }
}
