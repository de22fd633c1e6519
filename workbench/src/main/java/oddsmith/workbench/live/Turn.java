package oddsmith.workbench.live;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request's claim on a lane, until a later request takes it. */
public final class Turn {
  private final long serial;
  private boolean cancelled;
  private @Nullable Thread worker;

  Turn(long serial) {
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

  synchronized void requireWanted() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  /**
   * Does work that cancelling interrupts. It mustn't read a pack: an interrupt in the middle of
   * that would close the jar's file system for good.
   */
  <T> T interruptibly(Supplier<T> work) {
    synchronized (this) {
      requireWanted();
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
