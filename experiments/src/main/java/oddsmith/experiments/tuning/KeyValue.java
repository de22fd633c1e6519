package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Figure;
import oddsmith.experiments.regression.CheckResult.Finding;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import org.jspecify.annotations.Nullable;

/**
 * One key of one target at one point, as plain numbers for the search. Verdicts don't rest on
 * these.
 *
 * @param key tells it from the target's other keys
 * @param noise its standard error; 0 where it is exact
 * @param room half the width of the band, or what stands for that where a side is open. For a goal,
 *     the spread of the measure
 * @param solved the verdict, where it is exact
 */
record KeyValue(
    int target,
    String key,
    boolean isChance,
    double value,
    double noise,
    double low,
    double high,
    double room,
    @Nullable Verdict solved) {

  /** A bound with no partner has this many margins of room. */
  private static final int MARGINS = 5;

  static List<KeyValue> of(int place, Target target, Run run) {
    List<Finding> solved = run.isExact() ? target.judge(run, 1).findings() : List.of();
    List<Reading> readings = run.read(target.measure());
    double least = target.low(run);
    double most = target.high(run);
    List<KeyValue> keys = new ArrayList<>();
    for (Reading reading : readings) {
      IntervalEstimate estimate = reading.estimate();
      boolean isChance = estimate.unit() == IntervalEstimate.Unit.CHANCE;
      // No chance can miss on the far side of 0 or 1, so there is no need to keep clear of them.
      double low = isChance && least <= 0 && most < 1 ? Double.NEGATIVE_INFINITY : least;
      double high = isChance && most >= 1 && least > 0 ? Double.POSITIVE_INFINITY : most;
      double room = (high - low) / 2;
      if (target.isGoal()) {
        room = reading.scale();
      } else if (Double.isInfinite(room)) {
        double bound = Double.isInfinite(low) ? high : low;
        room = MARGINS * reading.margin(target.margin(), bound);
      }
      Figure figure = reading.figure();
      keys.add(
          new KeyValue(
              place,
              target.measure().namesOneKey() ? "" : figure.name(),
              isChance,
              estimate.value(),
              Math.min(estimate.error() / IntervalEstimate.Z_95, reading.scale()),
              low,
              high,
              room,
              solved.stream()
                  .filter(one -> one.figure().equals(figure))
                  .map(Finding::verdict)
                  .findFirst()
                  .orElse(null)));
    }
    return keys;
  }

  /** How far outside its band a value is; negative inside. */
  double miss(double at) {
    return Math.max(low - at, at - high);
  }

  boolean misses() {
    return solved != null ? solved != Verdict.PASS : miss(value) > 0;
  }

  boolean isSameKey(KeyValue other) {
    return target == other.target && key.equals(other.key);
  }
}
