package oddsmith.experiments.sampling;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one call of {@link TrialExecutor#run}. A thread opens the next task or, when none is
 * left, joins a job that is running.
 */
final class WorkQueue {
  private final int count;
  private final TrialExecutor.Task task;
  private final @Nullable RemoteTrials cluster;
  private final SortedMap<Integer, Entry> running = new TreeMap<>();
  private int opened;
  private int finished;
  private long trialsOfFinished;

  /** Tasks from this number on are no longer wanted. */
  private int end;

  private @Nullable Throwable failure;

  private static final class Entry {
    final int number;
    @Nullable SamplingJob job;
    int threads = 1;

    Entry(int number) {
      this.number = number;
    }
  }

  WorkQueue(int count, TrialExecutor.Task task, @Nullable RemoteTrials cluster) {
    this.cluster = cluster;
    this.count = count;
    this.task = task;
    end = count;
  }

  void work() {
    try {
      for (Entry entry = next(); entry != null; entry = next()) {
        try {
          workOn(entry);
        } catch (RuntimeException | Error e) {
          fail(entry, e);
        }
      }
    } catch (InterruptedException e) {
      cancel();
    }
  }

  private synchronized @Nullable Entry next() throws InterruptedException {
    while (opened >= end) {
      for (Entry entry : running.values()) {
        if (entry.job != null && entry.threads > 0 && entry.job.hasTrialsLeft()) {
          entry.threads++;
          return entry;
        }
      }
      if (running.isEmpty()) {
        return null;
      }
      wait();
    }
    Entry entry = new Entry(opened++);
    running.put(entry.number, entry);
    return entry;
  }

  private void workOn(Entry entry) {
    SamplingJob job = entry.job;
    boolean more = job != null;
    if (job == null) {
      job = task.open(entry.number);
      more = job != null && offer(entry, job) && job.advance(cluster);
    }
    while (job != null && more && offer(entry, job)) {
      job.work();
      if (!isLastToLeave(entry)) {
        return;
      }
      more = job.advance(cluster);
    }
    finish(entry);
  }

  /** Opens the job to others, unless it has been cancelled. */
  private synchronized boolean offer(Entry entry, SamplingJob job) {
    entry.job = job;
    entry.threads = Math.max(1, entry.threads);
    notifyAll();
    return entry.number < end;
  }

  private synchronized boolean isLastToLeave(Entry entry) {
    return --entry.threads == 0 && entry.number < end;
  }

  private synchronized void finish(Entry entry) {
    running.remove(entry.number);
    finished++;
    trialsOfFinished += entry.job == null ? 0 : entry.job.played();
    notifyAll();
  }

  private synchronized void fail(Entry entry, Throwable cause) {
    if (entry.number < end) {
      failure = cause;
      cancelFrom(entry.number);
    }
  }

  synchronized void cancel() {
    cancelFrom(0);
  }

  private synchronized void cancelFrom(int number) {
    end = number;
    for (Entry entry : running.tailMap(number).values()) {
      if (entry.job != null) {
        entry.job.abandon();
      }
    }
    running.tailMap(number).clear();
    notifyAll();
  }

  synchronized double partDone() {
    double done = finished;
    for (Entry entry : running.values()) {
      done += entry.job == null ? 0 : entry.job.partDone();
    }
    return done / Math.max(1, count);
  }

  synchronized long trialsPlayed() {
    long trials = trialsOfFinished;
    for (Entry entry : running.values()) {
      trials += entry.job == null ? 0 : entry.job.played();
    }
    return trials;
  }

  synchronized void throwIfFailed() {
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
