package oddsmith.engine.syntax;

import oddsmith.engine.source.Span;

/** A name, where it was written. */
public record Name(String text, Span span) {
  @Override
  public String toString() {
    return text;
  }
}
