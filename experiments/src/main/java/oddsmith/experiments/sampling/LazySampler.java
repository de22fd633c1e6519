package oddsmith.experiments.sampling;

import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/** Code that is compiled when a trial is first played here. Stored and remote trials need none. */
public final class LazySampler {
  private final Lock lock = new ReentrantLock();
  private final Supplier<Sampler> compiler;
  private @Nullable Sampler sampler;
  private @Nullable DiagnosticException refusal;

  LazySampler(Supplier<Sampler> compiler) {
    this.compiler = compiler;
  }

  /** Compiles it unless another thread is doing so. Thus threads share out a job's arms. */
  void prepare() {
    if (lock.tryLock()) {
      compileAndUnlock();
    }
  }

  Sampler get() {
    lock.lock();
    compileAndUnlock();
    if (refusal != null) {
      throw refusal;
    }
    return Objects.requireNonNull(sampler);
  }

  private void compileAndUnlock() {
    try {
      if (sampler == null && refusal == null) {
        sampler = compiler.get();
      }
    } catch (DiagnosticException e) {
      refusal = e;
    } finally {
      lock.unlock();
    }
  }
}
