package oddsmith.engine.resolve;

import java.util.List;
import oddsmith.engine.syntax.Expression;

/** The functions that need no declaration. A pack's own rule of the same name is found first. */
public final class Builtins {
  public static final List<String> NAMES =
      List.of(
          "min",
          "max",
          "abs",
          "clamp",
          "divide_up",
          "divide_nearest",
          "chance",
          "number",
          "count",
          "sum",
          "pool",
          "largest_set",
          "longest_run",
          "cancel",
          "pairs_won",
          "different",
          "odds",
          "average");

  private Builtins() {}

  public static boolean isCalledBy(Expression.Call call) {
    return call.callee() instanceof Expression.Identifier word && NAMES.contains(word.text());
  }
}
