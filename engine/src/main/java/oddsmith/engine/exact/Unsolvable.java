package oddsmith.engine.exact;

import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;

/** The rules are sound, but exact odds are out of reach: they can only be sampled. */
public final class Unsolvable extends BadInput {
  private static final long serialVersionUID = 1;

  public Unsolvable(Diagnostic diagnostic) {
    super(diagnostic);
  }
}
