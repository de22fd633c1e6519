package oddsmith.engine.exact;

import oddsmith.engine.exact.weights.Budget;

/** How hard to try for exact odds. The limits count work, so they are the same on any machine. */
public enum Effort {
  /** For a first look at {@code odds} and {@code average}, most of which take far less. */
  GLANCE(60_000_000, 60_000_000, 128 << 20, 128 << 20, 16_000_000),

  /**
   * For the automatic choice of method: gives up within about a second, or sooner if it is
   * hopeless.
   */
  QUICK(200_000_000, 75_000_000, 128 << 20, 6 << 20, 2_000_000),

  /**
   * For an {@code odds} or {@code average} that a glance didn't settle. It has the work of {@link
   * #FULL}, but gives up on a loop that plainly won't fit, since every trial is waiting for it.
   */
  MEAN(1_200_000_000, 75_000_000, 400 << 20, 400 << 20, 16_000_000),

  /** For when only exact odds will do: gives up within seconds. */
  FULL(1_200_000_000, 1_200_000_000, 400 << 20, 400 << 20, 16_000_000);

  private final long work;
  private final long workOnTrust;
  private final long bytes;
  private final long bytesInStates;
  private final long patience;

  Effort(long work, long workOnTrust, long bytes, long bytesInStates, long patience) {
    this.work = work;
    this.workOnTrust = workOnTrust;
    this.bytes = bytes;
    this.bytesInStates = bytesInStates;
    this.patience = patience;
  }

  Budget newBudget() {
    return new Budget(work, bytes, bytesInStates, patience).trustingUpTo(workOnTrust);
  }
}
