package oddsmith.spark;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.sampling.Cluster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Makes each task a Spark job of one partition, so that results can be taken and stored as they
 * come. Spark starts when it is first needed, and stops itself as the process ends.
 */
final class SparkCluster implements Cluster {
  private static final long SECONDS_TO_SAY_IDLE = 20;

  private final String master;
  private final Supplier<SparkConf> configuration;
  private final Consumer<String> notes;
  private final AtomicBoolean saidIdle = new AtomicBoolean();
  private @Nullable JavaSparkContext context;
  private @Nullable DiagnosticException refusal;

  SparkCluster(String master, Supplier<SparkConf> configuration, Consumer<String> notes) {
    this.master = master;
    this.configuration = configuration;
    this.notes = notes;
  }

  @Override
  public int cores() {
    return call(() -> context().defaultParallelism());
  }

  @Override
  public <T extends Serializable> Portable<T> share(T value) {
    Broadcast<T> sent = call(() -> context().broadcast(value));
    return sent::value;
  }

  @Override
  public <T extends Serializable> Pending<T> submit(Portable<T> task) {
    Future<List<T>> job =
        call(
            () -> {
              context().setInterruptOnCancel(true);
              return context().parallelize(List.of(task), 1).map(Portable::get).collectAsync();
            });
    return new Pending<>() {
      @Override
      public T await() throws InterruptedException {
        return resultOf(job).get(0);
      }

      @Override
      public void cancel() {
        job.cancel(true);
      }
    };
  }

  private <T> T resultOf(Future<T> job) throws InterruptedException {
    while (true) {
      try {
        return job.get(SECONDS_TO_SAY_IDLE, TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw failure(e.getCause() != null ? e.getCause() : e);
      } catch (TimeoutException e) {
        // The driver lists itself, and only in local mode does it take tasks.
        boolean idle =
            !context().isLocal() && context().sc().statusTracker().getExecutorInfos().length <= 1;
        if (idle && !saidIdle.getAndSet(true)) {
          notes.accept("waiting for `" + master + "` to offer a worker; Ctrl-C stops");
        }
      }
    }
  }

  private synchronized JavaSparkContext context() {
    if (refusal != null) {
      throw refusal;
    } else if (context == null) {
      try {
        context = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(configuration.get()));
      } catch (Exception e) {
        refusal = failure(e);
        throw refusal;
      }
    }
    return context;
  }

  /** Scala throws checked exceptions that it doesn't declare. */
  private <T> T call(Supplier<T> spark) {
    try {
      return spark.get();
    } catch (DiagnosticException worded) {
      throw worded;
    } catch (Exception e) {
      throw failure(e);
    }
  }

  private DiagnosticException failure(Throwable cause) {
    String said = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return new DiagnosticException(
        Diagnostic.error("Spark couldn't play the trials on `" + master + "`")
            .note("it says: " + said)
            .help("check that the master is running, and has workers with this version of Spark"));
  }
}
