package oddsmith.engine;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Threads with room for the deepest nesting and recursion that {@link Limits} allows. */
public final class DeepStack extends Thread {
  private static final long STACK_BYTES = 512L << 20;

  /** Makes a daemon thread. The stack is only reserved: it costs memory as it is used. */
  public DeepStack(Runnable work, String name) {
    super(null, work, name, STACK_BYTES);
    setDaemon(true);
  }

  /** Does the work on a deep stack and waits for it. An interrupt is passed on to the work. */
  public static <T> T call(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread worker = Thread.currentThread();
    if (worker instanceof DeepStack) {
      task.run();
    } else {
      worker = new DeepStack(task, "oddsmith");
      worker.start();
    }
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
          worker.interrupt();
        }
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
