package oddsmith.experiments.robustness;

import java.util.List;
import java.util.Map;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.why.Turn;
import org.jspecify.annotations.Nullable;

/**
 * How far one figure of a check moves over the mixes, and what moves it.
 *
 * @param name the measure, with this key in it
 * @param usual with no setting varied, if any trial reaches it then
 * @param measured in each mix that reaches it, by the mix's place
 * @param percentiles of its true value over those mixes, at {@link #PERCENTS}
 * @param outside in how many of them it is likely to be out of bounds
 * @param drivers the largest first
 */
public record Swing(
    String name,
    Figure figure,
    @Nullable IntervalEstimate usual,
    Map<Integer, IntervalEstimate> measured,
    List<IntervalEstimate> percentiles,
    int outside,
    List<Driver> drivers) {
  public static final List<Integer> PERCENTS = List.of(5, 25, 50, 75, 95);

  /** What a value does to the figure beside the usual one, on average over the other settings. */
  public record Driver(Turn turn, IntervalEstimate change) {}

  public IntervalEstimate lowest() {
    return percentiles.get(0);
  }

  public IntervalEstimate highest() {
    return percentiles.get(percentiles.size() - 1);
  }
}
