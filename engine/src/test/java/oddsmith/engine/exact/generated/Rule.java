package oddsmith.engine.exact.generated;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A rule, chart, table or list of modifiers that can be called.
 *
 * @param result null if it gives no value
 * @param paths about how many paths a call has, as a power of two
 */
record Rule(
    String name,
    List<Author.Variable> parameters,
    Kind result,
    Function<Playthrough, Object> body,
    double paths,
    Set<Trait> traits) {

  /** What limits where it can be called. */
  enum Trait {
    /** It reads or changes state, has a {@code ref} parameter, or reports. */
    INVOLVED,
    REPORTS,
    ENDLESS,
    /** Its first parameter is how many times it calls itself. */
    COUNTS_DOWN,
    /** It is a chart with a row for every number. */
    CHART
  }

  /** Runs the body with these variables. */
  Object enter(Playthrough play, Map<String, Slot> arguments) {
    Map<String, Slot> callers = play.locals;
    play.locals = arguments;
    Object value = body.apply(play);
    play.locals = callers;
    return value;
  }
}
