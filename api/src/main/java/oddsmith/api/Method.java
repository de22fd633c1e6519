package oddsmith.api;

import oddsmith.experiments.regression.Check;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;

/** Whether to solve or to sample, and for how long. The seed is 1 unless it is changed. */
public final class Method {
  private static final long SEED = 1;
  private static final int MOST_THREADS = 1024;

  private final RunOptions options;
  private final int threads;

  private Method(RunOptions options, int threads) {
    this.options = options;
    this.threads = threads;
  }

  private static Method of(RunOptions options) {
    return new Method(options, Runtime.getRuntime().availableProcessors());
  }

  /** Exact where that is quick, and otherwise sampled, as the command line chooses. */
  public static Method automatic() {
    return of(RunOptions.automatic(SEED));
  }

  /** Exact, or an {@link OddsmithException} that says what is too large. */
  public static Method exact() {
    return of(RunOptions.exact());
  }

  /** Samples this many trials. */
  public static Method trials(long trials) {
    return of(RunOptions.trials(counted("trials", trials, RunOptions.MOST_TRIALS), SEED));
  }

  /**
   * Samples until the interval of every mean, or in a comparison of every difference, is within
   * plus or minus {@code precision}. It gives up after {@code maxTrials}: see {@link
   * Results#unsettled}.
   */
  public static Method precision(double precision, long maxTrials) {
    if (!(precision > 0)) {
      throw new OddsmithException("the precision must be above zero, not " + precision);
    }
    return of(
        RunOptions.precision(
            precision, counted("trials", maxTrials, RunOptions.MOST_TRIALS), SEED));
  }

  /** The same with another seed. One seed gives the same results on any machine. */
  public Method withSeed(long seed) {
    return new Method(options.withSeed(seed), threads);
  }

  /** The same on this many threads, in place of one for each core. It never changes a result. */
  public Method withThreads(int count) {
    return new Method(options, (int) counted("threads", count, MOST_THREADS));
  }

  private static long counted(String what, long count, long most) {
    if (count < 1 || count > most) {
      throw new OddsmithException(what + " must be from 1 to " + most + ", not " + count);
    }
    return count;
  }

  RunOptions runOptions() {
    return options;
  }

  Runner runner() {
    return new Runner(threads, Progress.SILENT);
  }

  Check.Options checkOptions() {
    if (options.seeksPrecision()) {
      throw new OddsmithException(
          "an `expect` is sampled until its verdict is settled, so it takes no precision");
    }
    return options.choice() == RunOptions.Choice.AUTOMATIC
        ? Check.Options.upTo(Check.DEFAULT_BUDGET, options.seed())
        : new Check.Options(options, false, Check.DEFAULT_ERROR_RATE);
  }
}
