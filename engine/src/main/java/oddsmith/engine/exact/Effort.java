package oddsmith.engine.exact;

import oddsmith.engine.exact.weights.Budget;

/** How hard to try for exact odds. The limits count work, so they are the same on any machine. */
public enum Effort {
  /** For the automatic choice of method: gives up within about half a second. */
  QUICK(75_000_000, 128 << 20, 6 << 20, 2_000_000),

  /** For when only exact odds will do: gives up within seconds. */
  FULL(1_200_000_000, 400 << 20, 400 << 20, 16_000_000);

  private final long work;
  private final long bytes;
  private final long bytesInStates;
  private final long patience;

  Effort(long work, long bytes, long bytesInStates, long patience) {
    this.work = work;
    this.bytes = bytes;
    this.bytesInStates = bytesInStates;
    this.patience = patience;
  }

  Budget newBudget() {
    return new Budget(work, bytes, bytesInStates, patience);
  }
}
