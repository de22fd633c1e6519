package oddsmith.engine.program;

import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/**
 * A table to roll on, as printed, for showing the odds of its rows.
 *
 * @param title may be empty
 * @param dice what follows {@code on}
 * @param rolled what those dice give
 * @param rolls one for each choice of the arguments that the dice read; empty where they read
 *     state, or where the choices are many
 */
public record Chart(
    String name,
    String title,
    String dice,
    Type rolled,
    List<Roll> rolls,
    List<Row> rows,
    Span span) {
  /**
   * One way to roll the dice.
   *
   * @param arguments those that the dice read, by name and in order
   * @param routine gives one roll
   */
  public record Roll(Map<String, Datum> arguments, Routine routine) {}

  /**
   * One row.
   *
   * @param head its rolls as written
   * @param ranges the rolls that lead to it; empty where they aren't fixed
   * @param label its text in quotes, or empty
   * @param result what follows the arrow: a fixed value in words, otherwise as written
   */
  public record Row(String head, List<Range> ranges, String label, String result, Span span) {}
}
