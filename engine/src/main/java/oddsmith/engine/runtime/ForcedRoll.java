package oddsmith.engine.runtime;

import oddsmith.engine.source.Typeset;
import org.jspecify.annotations.Nullable;

/** What a coming die must show: the next of the named rule, or with no name the next of all. */
public record ForcedRoll(@Nullable String rule, int face) {
  public ForcedRoll {
    rule = rule == null ? null : Typeset.composed(rule);
  }
}
