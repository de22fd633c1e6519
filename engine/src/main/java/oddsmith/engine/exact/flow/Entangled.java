package oddsmith.engine.exact.flow;

/** Says that a scenario is about to multiply large independent parts together. */
public final class Entangled extends RuntimeException {
  private static final long serialVersionUID = 1;

  Entangled() {
    super(null, null, false, false);
  }
}
