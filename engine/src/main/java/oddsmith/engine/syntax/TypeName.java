package oddsmith.engine.syntax;

import java.util.List;
import oddsmith.engine.source.Span;

/** A type as written: a name, then any sizes in brackets. */
public record TypeName(Name base, List<Size> sizes, Span span) {
  /** {@code [6]}, {@code [Season]}, or for a list {@code [up to 6]}. */
  public record Size(Expression length, boolean upTo) {}
}
