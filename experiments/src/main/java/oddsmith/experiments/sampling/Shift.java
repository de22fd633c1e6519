package oddsmith.experiments.sampling;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shared state of a crew's threads while they do one list of tasks. */
final class Shift {
  private final int count;
  private final Crew.Task task;
  private final SortedMap<Integer, Job> going = new TreeMap<>();
  private int opened;
  private int finished;
  private long trialsOfFinished;

  /** Tasks from this number on are no longer wanted. */
  private int end;

  private @Nullable Throwable failure;

  private static final class Job {
    final int number;
    @Nullable Series series;
    int players = 1;

    Job(int number) {
      this.number = number;
    }
  }

  Shift(int count, Crew.Task task) {
    this.count = count;
    this.task = task;
    end = count;
  }

  void work() {
    try {
      for (Job job = nextJob(); job != null; job = nextJob()) {
        try {
          workOn(job);
        } catch (RuntimeException | Error e) {
          fail(job, e);
        }
      }
    } catch (InterruptedException e) {
      cancel();
    }
  }

  private synchronized @Nullable Job nextJob() throws InterruptedException {
    while (opened >= end) {
      for (Job job : going.values()) {
        if (job.series != null && job.players > 0 && job.series.hasTrialsLeft()) {
          job.players++;
          return job;
        }
      }
      if (going.isEmpty()) {
        return null;
      }
      wait();
    }
    Job job = new Job(opened++);
    going.put(job.number, job);
    return job;
  }

  private void workOn(Job job) {
    Series series = job.series != null ? job.series : task.open(job.number);
    boolean anotherRound = series != null;
    while (series != null && anotherRound && startRound(job, series)) {
      series.takePart();
      if (!isLastToLeave(job)) {
        return;
      }
      anotherRound = series.look();
    }
    finish(job);
  }

  /** Opens the job to others, unless it has been called off. */
  private synchronized boolean startRound(Job job, Series series) {
    job.series = series;
    job.players = Math.max(1, job.players);
    notifyAll();
    return job.number < end;
  }

  private synchronized boolean isLastToLeave(Job job) {
    return --job.players == 0 && job.number < end;
  }

  private synchronized void finish(Job job) {
    going.remove(job.number);
    finished++;
    trialsOfFinished += job.series == null ? 0 : job.series.played();
    notifyAll();
  }

  private synchronized void fail(Job job, Throwable cause) {
    if (job.number < end) {
      failure = cause;
      callOffFrom(job.number);
    }
  }

  synchronized void cancel() {
    callOffFrom(0);
  }

  private synchronized void callOffFrom(int number) {
    end = number;
    for (Job job : going.tailMap(number).values()) {
      if (job.series != null) {
        job.series.abandon();
      }
    }
    going.tailMap(number).clear();
    notifyAll();
  }

  synchronized double partDone() {
    double done = finished;
    for (Job job : going.values()) {
      done += job.series == null ? 0 : job.series.partDone();
    }
    return done / Math.max(1, count);
  }

  synchronized long trialsPlayed() {
    long trials = trialsOfFinished;
    for (Job job : going.values()) {
      trials += job.series == null ? 0 : job.series.played();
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
