package oddsmith.experiments.sampling;

/** Decides how long a series goes on. It sees only merged tallies, so threads can't sway it. */
@FunctionalInterface
public interface Schedule {
  /** How many trials there should be in all at the next look; no more than now, to stop. */
  long next(Tallies soFar);

  static Schedule fixed(long trials) {
    return soFar -> trials;
  }
}
