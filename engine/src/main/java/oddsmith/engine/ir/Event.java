package oddsmith.engine.ir;

import oddsmith.engine.source.Span;

/** Something that a trace shows. It is worded only then, from the numbers involved. */
public record Event(Kind kind, Span span, Wording wording) {
  /** The kinds of event that a program spells out. Rolls and reports show themselves. */
  public enum Kind {
    ROW,
    MODIFIER,
    NOTE
  }

  /** Turns the logged numbers into text. */
  @FunctionalInterface
  public interface Wording {
    String of(int... values);
  }
}
