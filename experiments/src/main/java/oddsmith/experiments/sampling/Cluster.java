package oddsmith.experiments.sampling;

import java.io.Serializable;
import java.util.function.Consumer;
import oddsmith.engine.source.DiagnosticException;

/** Other processes that will do work. It schedules that work, and tries again if a process dies. */
public interface Cluster {
  /** Opens clusters of one kind, and is found as a service. */
  interface Provider {
    /** It needn't connect until it is used. */
    Cluster at(String address, Consumer<String> notes);
  }

  /** Work that can travel, or a handle on a value that has. */
  @FunctionalInterface
  interface Portable<T> extends Serializable {
    T get();
  }

  /** A task that has been started. */
  interface Pending<T> {
    /** A failure of the cluster itself is thrown as a {@link DiagnosticException}. */
    T await() throws InterruptedException;

    void cancel();
  }

  /** How many tasks it can do at once, for now. */
  int cores();

  /** Sends a value to each process once, however many tasks read it. */
  <T extends Serializable> Portable<T> share(T value);

  <T extends Serializable> Pending<T> submit(Portable<T> task);
}
