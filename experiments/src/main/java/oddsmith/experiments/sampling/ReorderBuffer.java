package oddsmith.experiments.sampling;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Hands the batches that threads finish to a sink in the order of their trials, and holds few. */
final class ReorderBuffer {
  /** A thread that is this many batches ahead of the sink waits for it. */
  private static final int MOST_WAITING = 16;

  private final TrialSink sink;
  private final Map<Long, List<PlayedTrials>> waiting = new HashMap<>();
  private long next;
  private long end = Long.MAX_VALUE;
  private boolean draining;

  ReorderBuffer(TrialSink sink, long firstTrial) {
    this.sink = sink;
    next = firstTrial;
  }

  /** Takes a batch. Whichever thread brings the next one due also hands on those that follow it. */
  void offer(long first, List<PlayedTrials> batch) {
    List<PlayedTrials> due = hold(first, batch);
    while (due != null) {
      long rows = 0;
      for (PlayedTrials block : due) {
        if (!sink.accept(block)) {
          endBefore(0);
          return;
        }
        rows += block.rows();
      }
      due = advance(rows);
    }
  }

  /** Says that this trial will never come, so that no thread waits with those after it. */
  synchronized void endBefore(long trial) {
    end = Math.min(end, trial);
    notifyAll();
  }

  private synchronized @Nullable List<PlayedTrials> hold(long first, List<PlayedTrials> batch) {
    try {
      while (first != next && waiting.size() >= MOST_WAITING && first < end) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    waiting.put(first, batch);
    return draining ? null : advance(0);
  }

  private synchronized @Nullable List<PlayedTrials> advance(long rows) {
    next += rows;
    List<PlayedTrials> due = next >= end ? null : waiting.remove(next);
    draining = due != null;
    notifyAll();
    return due;
  }
}
