package oddsmith.engine.program;

import java.util.List;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * A chart as printed, for showing the odds of its rows.
 *
 * @param title may be empty
 * @param dice what follows {@code on}
 * @param roll gives one roll of those dice; null where that depends on arguments or state
 */
public record Chart(
    String name, String title, String dice, @Nullable Routine roll, List<Row> rows, Span span) {
  /**
   * One row.
   *
   * @param head its rolls as written
   * @param ranges the rolls that lead to it; empty where they aren't fixed
   * @param label its text in quotes, or empty
   * @param result what follows the arrow: a fixed value in words, otherwise as written
   */
  public record Row(String head, List<Range> ranges, String label, String result) {}
}
