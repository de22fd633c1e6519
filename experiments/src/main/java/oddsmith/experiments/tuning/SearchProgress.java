package oddsmith.experiments.tuning;

import oddsmith.experiments.sampling.Progress;

/** Shows the many short batches of a search as one piece of work. */
final class SearchProgress implements Progress {
  private static final long NANOS_BETWEEN_REPORTS = 90_000_000;

  private final Progress shown;
  private long lastShown = System.nanoTime();
  private double partDone = -1;
  private long trialsBefore;

  SearchProgress(Progress shown) {
    this.shown = shown;
  }

  /** Notes the end of a batch. With a negative part, each batch shows its own. */
  void reach(double part, long trials) {
    partDone = Math.min(1, part);
    trialsBefore = trials;
    if (part >= 0) {
      show(0, 0);
    }
  }

  @Override
  public void show(double partOfBatch, long trials) {
    long now = System.nanoTime();
    if (now - lastShown >= NANOS_BETWEEN_REPORTS) {
      lastShown = now;
      shown.show(partDone < 0 ? partOfBatch : partDone, trialsBefore + trials);
    }
  }
}
