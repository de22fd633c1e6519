package oddsmith.experiments.sampling;

/** Hears how far the work has got, about ten times a second, on the thread that asked for it. */
public interface Progress {
  Progress SILENT = (partDone, trials) -> {};

  /** The part done runs from 0 to 1, and falls back when a look asks for more trials. */
  void show(double partDone, long trials);

  /** The work has ended, one way or another. More may follow. */
  default void clear() {}
}
