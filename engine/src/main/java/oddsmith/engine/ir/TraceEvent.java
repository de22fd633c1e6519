package oddsmith.engine.ir;

import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Something that a trace shows. It is worded only then, from the numbers involved. */
public record TraceEvent(Kind kind, Span span, Wording wording, @Nullable Type shown) {
  /** The most numbers that one line of a trace shows. */
  public static final int MOST_CELLS = 300;

  public TraceEvent(Kind kind, Span span, Wording wording) {
    this(kind, span, wording, null);
  }

  /** The events that need a {@link Stmt.Log}. Rolls and reports are traced without one. */
  public enum Kind {
    ROW,
    /** What the row before came to, once its own dice were rolled. */
    RESULT,
    MODIFIER,
    NOTE,
    DRAW,
    /** What was made of some dice, such as their largest set. */
    READING,
    /** The option that a {@code choose} gave, however the seat plays. */
    CHOSEN,
    /** One cell of the value that is about to be shown. */
    CELL,
    /**
     * Shows the cells logged since the last one. Its last number is the pack's {@code after}, such
     * as a turn.
     */
    SHOW
  }

  /** Turns the logged numbers into text. */
  @FunctionalInterface
  public interface Wording {
    String of(int... values);
  }
}
