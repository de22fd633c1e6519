package oddsmith.reports.answer;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import oddsmith.reports.views.Captions;
import oddsmith.reports.wording.NumberText;

/** The lowest and the highest of some figures. */
public record Extremes(Sketch.Row low, Sketch.Row high) {
  /** There must be a row. */
  public static Extremes of(List<Sketch.Row> rows) {
    Comparator<Sketch.Row> byValue = Comparator.comparingDouble(row -> row.value().value());
    return new Extremes(Collections.min(rows, byValue), Collections.max(rows, byValue));
  }

  /** Whether luck can't explain the gap, where they were picked from so many figures. */
  public boolean differ(int figures) {
    return Captions.differ(high.value(), low.value(), figures);
  }

  double gap() {
    return high.value().value() - low.value().value();
  }

  /** "from 20% for Dwarfs to 30% for Empire". */
  public String named() {
    return "from "
        + NumberText.told(low.value())
        + " for "
        + low.label()
        + " to "
        + NumberText.told(high.value())
        + " for "
        + high.label();
  }

  /** "24% ± 1 to 26% ± 1", or one figure where they are equal. */
  public String bare() {
    return NumberText.told(low.value())
        + (gap() == 0 ? "" : " to " + NumberText.told(high.value()));
  }

  /** In a few words. The ends are named only if they surely differ. */
  public String line(int figures) {
    if (differ(figures)) {
      return named();
    }
    return gap() == 0 || isExact()
        ? "each " + NumberText.told(low.value())
        : "no sure gap: " + bare();
  }

  boolean isExact() {
    return low.value().exact() && high.value().exact();
  }
}
