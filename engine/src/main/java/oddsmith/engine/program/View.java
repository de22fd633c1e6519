package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * A table and chart that the pack wants in its report.
 *
 * @param measures one or more, shown side by side
 * @param axes up to two settings to vary
 * @param split null unless it goes by a report
 * @param style from the word after {@code as}
 */
public record View(
    String title,
    String scenario,
    Settings settings,
    List<Measure> measures,
    List<Axis> axes,
    @Nullable Split split,
    Style style,
    Span span) {
  /** A figure to split the trials by, and its place among the axes. */
  public record Split(Figure by, int place) {}

  /** How a view is to be shown. Each but the first is written as its name, in lower case. */
  public enum Style {
    /** As the shape of its figures suggests. */
    AUTOMATIC,
    BARS,
    LINES,
    RANKED,
    STACKED,
    BANDS,
    /** With each figure written out, and in the players' handout too. */
    LOOKUP
  }

  /** A setting to vary, and the values to give it. */
  public record Axis(Setting setting, List<Datum> values) {}

  /** Whether it shows just the scenario as it stands. */
  public boolean isOfOneRun() {
    return axes.isEmpty() && split == null && settings.changes().isEmpty();
  }
}
