package oddsmith.engine.program;

import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A balance check: the measure lies within the bounds, ends included. A missing bound is open, and
 * {@code ==} has both the same.
 *
 * @param written the test as the pack has it
 */
public record Expectation(
    String label,
    String scenario,
    Settings settings,
    Measure measure,
    @Nullable BigFraction low,
    @Nullable BigFraction high,
    String written,
    Span span) {
  public Expectation measuring(Measure other) {
    return new Expectation(label, scenario, settings, other, low, high, written, span);
  }
}
