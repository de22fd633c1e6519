package oddsmith.engine.runtime;

/** A trial has stored a number that isn't one of the {@link oddsmith.engine.ir.SmallIntegers}. */
public final class SpeculationFailed extends RuntimeException {
  private static final long serialVersionUID = 1;

  SpeculationFailed() {
    super(null, null, false, false);
  }
}
