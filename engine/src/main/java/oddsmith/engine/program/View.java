package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;

/**
 * A table and chart that the pack wants in its report.
 *
 * @param measures one or more, shown side by side
 * @param axes up to two settings to vary
 * @param style the word after {@code as}, or empty
 */
public record View(
    String title,
    String scenario,
    Settings settings,
    List<Measure> measures,
    List<Axis> axes,
    String style,
    Span span) {

  /** A setting to vary, and the values to give it. */
  public record Axis(Setting setting, List<Datum> values) {}
}
