package oddsmith.experiments.sampling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongPredicate;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.TrialFailure;
import org.jspecify.annotations.Nullable;

/**
 * Plays one plan's trials on any number of threads, a stretch at a time, with kernels kept warm.
 */
final class LocalTrials {
  private final TrialPlan plan;
  private final List<Worker> workers = new ArrayList<>();
  private final Deque<Worker> idleWorkers = new ArrayDeque<>();
  private @Nullable ReorderBuffer inOrder;
  private LongPredicate endsEarly = pause -> false;
  private long first;
  private long next;
  private long end;
  private long nanos;
  private boolean overflowed;
  private @Nullable TrialFailure failure;
  private volatile long stopBefore = Long.MAX_VALUE;

  LocalTrials(TrialPlan plan) {
    this.plan = plan;
  }

  /**
   * Starts a stretch, once the last has been taken.
   *
   * @param early says whether to end it here, given how long threads would wait for each other
   */
  synchronized void open(long from, long last, TrialSink sink, LongPredicate early) {
    first = from;
    next = from;
    end = last + 1;
    nanos = 0;
    endsEarly = early;
    inOrder = plan.listed() ? new ReorderBuffer(sink, from) : null;
  }

  synchronized boolean hasTrialsLeft() {
    return next < end && stopBefore == Long.MAX_VALUE;
  }

  /** How many of the stretch's trials have been started. */
  synchronized long claimed() {
    return next - first;
  }

  synchronized long nanos() {
    return nanos;
  }

  synchronized boolean overflowed() {
    return overflowed;
  }

  /** The first trial that failed. */
  synchronized @Nullable TrialFailure failure() {
    return failure;
  }

  /** Ends a stretch that nobody is playing any more. */
  synchronized Tallies take() {
    Tallies total = new Tallies(plan.arms().size());
    workers.forEach(worker -> total.add(worker.takeTallies()));
    first = next;
    return total;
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

  /** Plays trials until the stretch has none left. */
  void work() {
    Worker worker = takeWorker();
    long took = 0;
    while (true) {
      long from;
      long to;
      synchronized (this) {
        nanos += took;
        if (took > 0 && endsEarly.test(took)) {
          end = next;
        }
        if (!hasTrialsLeft()) {
          idleWorkers.add(worker);
          return;
        }
        from = next;
        to = Math.min(end, next + worker.batchSize());
        next = to;
      }
      long started = System.nanoTime();
      playBatch(worker, from, to);
      took = System.nanoTime() - started;
      if (to - from == worker.batchSize()) {
        // By the arm, since each has its own tallies to visit and its own branches to predict.
        worker.batchTook(took / plan.arms().size());
      }
    }
  }

  private Worker takeWorker() {
    synchronized (this) {
      if (!idleWorkers.isEmpty()) {
        return idleWorkers.remove();
      }
    }
    Worker worker = new Worker(plan);
    synchronized (this) {
      workers.add(worker);
    }
    return worker;
  }

  private void playBatch(Worker worker, long from, long to) {
    for (long trial = from; trial < to && trial < stopBefore; trial += TrialBlock.LANES) {
      TrialFailure met = worker.play(trial, (int) Math.min(TrialBlock.LANES, to - trial));
      if (met != null) {
        fail(met);
      }
    }
    if (worker.tallies().overflowed()) {
      overflow();
    }
    if (inOrder != null) {
      inOrder.offer(from, worker.takeCopies());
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
}
