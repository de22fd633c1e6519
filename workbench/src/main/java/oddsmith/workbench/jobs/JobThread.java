package oddsmith.workbench.jobs;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import oddsmith.engine.DeepStack;
import oddsmith.engine.source.ErrorMessages;
import oddsmith.experiments.sampling.Progress;
import oddsmith.workbench.http.Reply;
import oddsmith.workbench.live.RequestToken;
import org.jspecify.annotations.Nullable;

/**
 * Does a job on a thread of its own while the request's thread reports progress. A failed write is
 * how a closed page is noticed, and some long steps report no progress of their own.
 */
final class JobThread implements Progress {
  private static final int BEAT_MILLIS = 200;

  private volatile double partDone;
  private volatile boolean stopped;

  @Override
  public void show(double part, long trials) {
    partDone = part;
  }

  /** The job may still give a result, as the balancer gives its best so far. */
  void stop() {
    stopped = true;
  }

  /** Gives the work's result, or null if it was stopped first. It has always ended by then. */
  <T> @Nullable T run(Supplier<T> work, RequestToken token, Reply reply) {
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread worker = new DeepStack(task, "oddsmith-tool");
    worker.start();
    try {
      return token.interruptibly(() -> watch(task, worker, reply));
    } finally {
      end(worker);
    }
  }

  private <T> @Nullable T watch(FutureTask<T> task, Thread worker, Reply reply) {
    boolean told = false;
    while (true) {
      try {
        return task.get(BEAT_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        if (stopped && !told) {
          told = true;
          worker.interrupt();
        }
        reply.send("progress", Map.of("part", partDone));
      } catch (InterruptedException overtaken) {
        throw new CancellationException();
      } catch (ExecutionException failed) {
        if (told) {
          return null;
        }
        throw ErrorMessages.worded(Objects.requireNonNull(failed.getCause()));
      }
    }
  }

  /** Waits, so that the work counts among the runs for as long as it lasts. */
  private static void end(Thread worker) {
    try {
      while (worker.isAlive()) {
        worker.interrupt();
        worker.join(BEAT_MILLIS);
      }
    } catch (InterruptedException serverClosing) {
      Thread.currentThread().interrupt();
    }
  }
}
