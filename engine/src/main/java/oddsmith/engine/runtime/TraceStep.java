package oddsmith.engine.runtime;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened in a traced trial.
 *
 * @param rule the rule, chart or scenario that it happened in
 * @param depth how many calls deep that is; the scenario is 0
 * @param text the dice as written, the row or modifier's label, the note, what was drawn, the
 *     option, or the figure's name
 * @param dice for a roll, every die thrown, in order
 * @param value the roll's result, the roll that led to the row, what the row gave, the modifier's
 *     amount, or the value reported; null for a note or a draw
 * @param worth for an option, what it is worth to the seat
 */
public record TraceStep(
    Kind kind,
    String rule,
    int depth,
    Span span,
    String text,
    List<Integer> dice,
    @Nullable Datum value,
    @Nullable OptionWorth worth) {
  /** What happened. */
  public enum Kind {
    ROLL,
    ROW,
    /** What a row came to, once its own dice were rolled. */
    RESULT,
    MODIFIER,
    NOTE,
    DRAW,
    READING,
    /** One option of the choice that follows, as a seat that looks ahead weighed it. */
    OPTION,
    CHOSEN,
    REPORT
  }
}
