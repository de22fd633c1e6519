package oddsmith.cli.terminal;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While this is open, Ctrl-C interrupts the thread that opened it, and waits for it to finish. */
public final class LastWords implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 15;

  private final CountDownLatch said = new CountDownLatch(1);
  private final Thread hook;

  public LastWords() {
    Thread speaker = Thread.currentThread();
    hook = new Thread(() -> stop(speaker), "oddsmith-last-words");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void stop(Thread speaker) {
    speaker.interrupt();
    try {
      if (!said.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        System.err.println("Stopped before the best so far could be shown.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    said.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyStopping) {
      // The hook is running, and the process ends when it does.
    }
  }
}
