package oddsmith.experiments.results;

import java.util.Collection;
import java.util.Objects;
import oddsmith.engine.program.Figure;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * The results of the trials in which one figure lay in one range.
 *
 * @param values null for the trials that don't report the figure
 */
public record Group(Figure by, @Nullable Range values, Run run) {
  /** A number with more values than this is split by ranges. */
  public static final int MOST = 25;

  /** The start of the range that holds a value. */
  public static long startOf(long value, long width) {
    return Math.floorDiv(value, width) * width;
  }

  public static Range range(long start, long width) {
    return new Range(
        (int) Math.max(Integer.MIN_VALUE, start),
        (int) Math.min(Integer.MAX_VALUE, start + width - 1));
  }

  /**
   * The least of the widths 1, 5, 10, 50 and so on, from the one given, that puts these values of a
   * number in few enough ranges. Each divides the next, so groups can be joined as more values
   * come.
   */
  public static long widthFor(Collection<Long> values, long least) {
    long width = least;
    while (ranges(values, width) > MOST) {
      width *= Long.toString(width).startsWith("1") ? 5 : 2;
    }
    return width;
  }

  private static long ranges(Collection<Long> values, long width) {
    return values.stream().map(value -> startOf(value, width)).distinct().count();
  }

  /** Which trials a group has, among those that meet the run's own condition if it has one. */
  public static String condition(Figure by, @Nullable Range values, @Nullable String where) {
    String own =
        values == null
            ? "not reported(" + by.name() + ")"
            : by.name() + (values.size() == 1 ? " == " : " in ") + written(by, values);
    return where == null ? own : "(" + where + ") and " + own;
  }

  /** Its values as a pack would write them: {@code lost}, {@code 10..14}. */
  public String written() {
    return written(by, values);
  }

  private static String written(Figure by, @Nullable Range values) {
    if (values == null) {
      return "not reported";
    }
    return values.size() == 1
        ? by.outcome(values.low()).written()
        : values.low() + ".." + values.high();
  }

  /** Its values in the game's own words. */
  public String label() {
    if (values == null) {
      return "Not reported";
    }
    return values.size() == 1
        ? by.outcome(values.low()).label()
        : values.low() + " to " + values.high();
  }

  public Selection selection() {
    return Objects.requireNonNull(run.answers().kept());
  }
}
