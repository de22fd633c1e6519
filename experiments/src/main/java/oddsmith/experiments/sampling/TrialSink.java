package oddsmith.experiments.sampling;

/**
 * Takes the trials of a job's first arm in order, from one thread at a time. Where one block ends
 * and the next begins depends on the clock, so nothing may depend on that.
 */
@FunctionalInterface
public interface TrialSink {
  /** Gives false to end the job here. */
  boolean accept(PlayedTrials trials);
}
