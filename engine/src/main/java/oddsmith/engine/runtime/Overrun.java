package oddsmith.engine.runtime;

/** A fast trial ran out of steps. It counts them roughly, so a careful replay has the last word. */
public final class Overrun extends RuntimeException {
  private static final long serialVersionUID = 1;

  Overrun() {
    super(null, null, false, false);
  }
}
