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
public final class Crew {
  private static final long REPORT_EVERY_MILLIS = 100;

  private final int threads;
  private final Progress progress;

  /** Starts a task, on one of the crew's threads. */
  @FunctionalInterface
  public interface Task {
    /** Gives the trials that it needs played, or null if it is done already. */
    @Nullable Series open(int number);
  }

  public Crew(int threads, Progress progress) {
    this.threads = threads;
    this.progress = progress;
  }

  /** Works out a value for each number from 0. */
  public <T> List<T> map(int count, IntFunction<T> work) {
    List<T> results =
        Collections.synchronizedList(new ArrayList<>(Collections.nCopies(count, null)));
    run(
        count,
        number -> {
          results.set(number, work.apply(number));
          return null;
        });
    return List.copyOf(results);
  }

  /** Does the tasks numbered from 0, and returns when all are done. */
  public void run(int count, Task task) {
    Shift shift = new Shift(count, task);
    List<Thread> workers = new ArrayList<>();
    try {
      for (int i = 1; i <= threads; i++) {
        Thread worker = new DeepStack(shift::work, "oddsmith-" + i);
        worker.start();
        workers.add(worker);
      }
      for (Thread worker : workers) {
        worker.join(REPORT_EVERY_MILLIS);
        while (worker.isAlive()) {
          progress.show(shift.partDone(), shift.trialsPlayed());
          worker.join(REPORT_EVERY_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      shift.cancel();
      workers.forEach(Thread::interrupt);
      progress.clear();
    }
    shift.throwIfFailed();
  }
}
