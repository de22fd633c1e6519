package oddsmith.experiments.sampling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import oddsmith.engine.DeepStack;
import org.jspecify.annotations.Nullable;

/**
 * Does numbered tasks on several threads. While tasks remain each thread takes one of its own;
 * after that the threads share the trials of those still going, so all stay busy whether the tasks
 * are many or few. Where several fail, the lowest-numbered failure is thrown. Interrupting the
 * caller stops the work and throws {@link CancellationException}.
 */
public final class TrialExecutor {
  private static final long REPORT_EVERY_MILLIS = 100;

  /** With a cluster, threads mostly wait for it, and each keeps one job going there. */
  private static final int JOBS_ON_A_CLUSTER = 32;

  private final int threads;
  private final Progress progress;
  private final @Nullable RemoteTrials cluster;

  /** Starts a task, on one of the executor's threads. */
  @FunctionalInterface
  public interface Task {
    /** Gives the trials that it needs played, or null if it is done already. */
    @Nullable SamplingJob open(int number);
  }

  public TrialExecutor(int threads, Progress progress) {
    this(threads, progress, null);
  }

  private TrialExecutor(int threads, Progress progress, @Nullable RemoteTrials cluster) {
    this.threads = threads;
    this.progress = progress;
    this.cluster = cluster;
  }

  /** The same, with its trials played elsewhere. */
  public TrialExecutor on(Cluster elsewhere) {
    return new TrialExecutor(threads, progress, new RemoteTrials(elsewhere));
  }

  public TrialExecutor showing(Progress other) {
    return new TrialExecutor(threads, other, cluster);
  }

  public Progress progress() {
    return progress;
  }

  /** Works out a value for each number from 0. */
  public <T> List<T> map(int count, IntFunction<T> work) {
    List<T> results =
        Collections.synchronizedList(new ArrayList<>(Collections.nCopies(count, null)));
    run(
        threads,
        count,
        number -> {
          results.set(number, work.apply(number));
          return null;
        });
    return List.copyOf(results);
  }

  /** Does the tasks numbered from 0, and returns when all are done. */
  public void run(int count, Task task) {
    run(
        cluster == null ? threads : Math.max(threads, Math.min(count, JOBS_ON_A_CLUSTER)),
        count,
        task);
  }

  private void run(int width, int count, Task task) {
    WorkQueue queue = new WorkQueue(count, task, cluster);
    List<Thread> pool = new ArrayList<>();
    try {
      for (int i = 1; i <= width; i++) {
        Thread thread = new DeepStack(queue::work, "oddsmith-" + i);
        thread.start();
        pool.add(thread);
      }
      for (Thread thread : pool) {
        thread.join(REPORT_EVERY_MILLIS);
        while (thread.isAlive()) {
          progress.show(queue.partDone(), queue.trialsPlayed());
          thread.join(REPORT_EVERY_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      queue.cancel();
      pool.forEach(Thread::interrupt);
      progress.clear();
    }
    queue.throwIfFailed();
  }
}
