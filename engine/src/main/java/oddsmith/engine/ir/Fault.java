package oddsmith.engine.ir;

import oddsmith.engine.source.Diagnostic;

/** An error that a trial may meet. It is worded only then, from the numbers involved. */
@FunctionalInterface
public interface Fault {
  Diagnostic describe(int... values);
}
