package oddsmith.workbench.live;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request's cancellation token. A later request from the same panel cancels it. */
public final class RequestToken {
  private final long serial;
  private boolean cancelled;
  private @Nullable Thread worker;

  RequestToken(long serial) {
    this.serial = serial;
  }

  long serial() {
    return serial;
  }

  synchronized void cancel() {
    cancelled = true;
    if (worker != null) {
      worker.interrupt();
    }
  }

  synchronized void throwIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  /**
   * Runs work on this thread, which cancelling interrupts. The work mustn't read a pack: an
   * interrupt during a read would close the jar's file system for good.
   */
  public <T> T interruptibly(Supplier<T> work) {
    synchronized (this) {
      throwIfCancelled();
      worker = Thread.currentThread();
    }
    try {
      return work.get();
    } finally {
      synchronized (this) {
        worker = null;
        Thread.interrupted();
      }
    }
  }
}
