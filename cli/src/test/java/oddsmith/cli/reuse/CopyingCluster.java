package oddsmith.cli.reuse;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import oddsmith.experiments.sampling.Cluster;
import org.apache.commons.lang3.SerializationUtils;

/** Stands in for Spark. It works in this process, on copies that have been through bytes. */
public final class CopyingCluster implements Cluster, Cluster.Provider {
  /** The part of {@link TrialMeter#PLAYED} that was played here. */
  static final AtomicLong PLAYED = new AtomicLong();

  @Override
  public Cluster at(String address, Consumer<String> notes) {
    return this;
  }

  @Override
  public int cores() {
    return 3;
  }

  @Override
  public <T extends Serializable> Portable<T> share(T value) {
    return () -> value;
  }

  @Override
  public <T extends Serializable> Pending<T> submit(Portable<T> task) {
    return new Pending<>() {
      @Override
      public T await() {
        synchronized (PLAYED) {
          long before = TrialMeter.PLAYED.get();
          T result = SerializationUtils.clone(SerializationUtils.clone(task).get());
          PLAYED.addAndGet(TrialMeter.PLAYED.get() - before);
          return result;
        }
      }

      @Override
      public void cancel() {}
    };
  }
}
