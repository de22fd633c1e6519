package oddsmith.experiments.sampling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * A range of trials that every arm plays with common random numbers, in rounds. Any number of
 * threads can work on a round, and the last to finish applies the stopping rule.
 */
public final class SamplingJob {
  private final List<Arm> arms;
  private final long seed;
  private final long skipped;
  private final Tallies earlier;
  private final StoppingRule stoppingRule;
  private final Consumer<Tallies> whenDone;

  private final List<Worker> workers = new ArrayList<>();
  private final Deque<Worker> idleWorkers = new ArrayDeque<>();
  private @Nullable ReorderBuffer inOrder;
  private boolean tallied = true;
  private long claimed;
  private long wanted;
  private boolean overflowed;
  private @Nullable TrialFailure failure;
  private volatile long stopBefore = Long.MAX_VALUE;

  /**
   * Makes a job.
   *
   * @param skipped how many trials come before its first
   * @param earlier what its first trials showed, if some have been played already
   */
  public SamplingJob(
      List<Arm> arms,
      long seed,
      long skipped,
      Tallies earlier,
      StoppingRule stoppingRule,
      Consumer<Tallies> whenDone) {
    this.arms = List.copyOf(arms);
    this.seed = seed;
    this.skipped = skipped;
    this.earlier = earlier;
    this.stoppingRule = stoppingRule;
    this.whenDone = whenDone;
    claimed = earlier.trials();
    wanted = Math.max(claimed, stoppingRule.next(earlier));
  }

  /** A job from trial 1. */
  public SamplingJob(
      List<Arm> arms, long seed, StoppingRule stoppingRule, Consumer<Tallies> whenDone) {
    this(arms, seed, 0, new Tallies(arms.size()), stoppingRule, whenDone);
  }

  /** A job that hands these trials of an arm to a sink, in order, and tallies nothing. */
  public static SamplingJob streaming(
      Arm arm, long seed, long skipped, long trials, TrialSink sink) {
    SamplingJob job =
        new SamplingJob(
            List.of(arm), seed, skipped, new Tallies(1), StoppingRule.fixed(trials), none -> {});
    job.tallied = false;
    return job.alsoTo(sink);
  }

  /** Hands its first arm's trials to a sink too, in order. Call it before the job starts. */
  public SamplingJob alsoTo(TrialSink sink) {
    inOrder = new ReorderBuffer(sink, skipped + claimed + 1);
    return this;
  }

  synchronized boolean hasTrialsLeft() {
    return claimed < wanted && stopBefore == Long.MAX_VALUE;
  }

  synchronized long played() {
    return claimed - earlier.trials();
  }

  synchronized double partDone() {
    return played() / Math.max(1.0, (double) (wanted - earlier.trials()));
  }

  void abandon() {
    stopAt(0);
  }

  private synchronized void stopAt(long trial) {
    stopBefore = trial;
    if (inOrder != null) {
      inOrder.endBefore(trial);
    }
  }

  /** Plays trials until the round has none left. */
  void work() {
    Worker worker = takeWorker();
    while (true) {
      long first;
      long end;
      synchronized (this) {
        if (!hasTrialsLeft()) {
          idleWorkers.add(worker);
          return;
        }
        first = skipped + claimed + 1;
        claimed = Math.min(wanted, claimed + worker.batchSize());
        end = skipped + claimed + 1;
      }
      long started = System.nanoTime();
      playBatch(worker, first, end);
      if (end - first == worker.batchSize()) {
        // By the arm, since each has its own tallies to visit and its own branches to predict.
        worker.batchTook((System.nanoTime() - started) / arms.size());
      }
    }
  }

  private Worker takeWorker() {
    synchronized (this) {
      if (!idleWorkers.isEmpty()) {
        return idleWorkers.remove();
      }
    }
    Worker worker = new Worker(arms, seed, tallied, inOrder != null);
    synchronized (this) {
      workers.add(worker);
    }
    return worker;
  }

  private void playBatch(Worker worker, long first, long end) {
    for (long trial = first; trial < end && trial < stopBefore; trial += TrialBlock.LANES) {
      TrialFailure met = worker.play(trial, (int) Math.min(TrialBlock.LANES, end - trial));
      if (met != null) {
        fail(met);
      }
    }
    if (worker.tallies().overflowed()) {
      overflow();
    }
    if (inOrder != null) {
      inOrder.offer(first, worker.takeCopies());
      if (inOrder.isSatisfied()) {
        abandon();
      }
    }
  }

  /** Trials before it go on, since the first failure is the one to report. */
  private synchronized void fail(TrialFailure met) {
    if (met.trial() < stopBefore) {
      failure = met;
      stopAt(met.trial());
    }
  }

  private synchronized void overflow() {
    overflowed = true;
    stopAt(0);
  }

  /** Ends a round that nobody is playing any more, and says whether there is another. */
  boolean look() {
    if (inOrder != null && inOrder.isSatisfied()) {
      return false;
    }
    Tallies total = new Tallies(arms.size());
    total.add(earlier);
    workers.forEach(worker -> total.add(worker.tallies()));
    if (overflowed || total.excess().isPresent()) {
      throw firstErrorInOrder();
    }
    if (failure != null) {
      // A kernel that has met too many keys fails a trial that a fresh one would play.
      TrialFailure alone = new Worker(arms, seed, false, false).play(failure.trial(), 1);
      throw alone != null ? alone : firstErrorInOrder();
    }
    if (stopBefore == 0) {
      return false;
    }
    long next = stoppingRule.next(total);
    if (next <= total.trials()) {
      whenDone.accept(total);
      return false;
    }
    synchronized (this) {
      wanted = next;
    }
    return true;
  }

  /**
   * Which limit is passed first depends on who played what, so one worker replays the job in order.
   */
  private DiagnosticException firstErrorInOrder() {
    workers.clear();
    idleWorkers.clear();
    Worker worker = new Worker(arms, seed, true, false);
    for (long done = 0; done < wanted; done += TrialBlock.LANES) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      TrialFailure met =
          worker.play(skipped + done + 1, (int) Math.min(TrialBlock.LANES, wanted - done));
      if (worker.tallies().overflowed()) {
        break;
      } else if (met != null) {
        return met;
      }
    }
    return new DiagnosticException(worker.tallies().excess().orElseThrow());
  }
}
