package oddsmith.engine.exact;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;

/**
 * Lets the means that take seconds be solved one at a time, and remembers a failure. Every thread
 * that plays trials meets the same one, and so does each replay of the trial that failed.
 */
final class CostlyMeans {
  private static final ReentrantLock TURN = new ReentrantLock();
  private static final Map<Routine, Map<List<Object>, DiagnosticException>> REFUSED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private CostlyMeans() {}

  /** Fails again as this question did before, if it did. */
  static void repeatFailure(Routine routine, Span span, int[] values, int[][] contents) {
    Map<List<Object>, DiagnosticException> failures = REFUSED.get(routine);
    DiagnosticException known =
        failures == null ? null : failures.get(question(span, values, contents));
    if (known != null) {
      throw known;
    }
  }

  private static List<Object> question(Span span, int[] values, int[][] contents) {
    return List.of(span, Arrays.toString(values), Arrays.deepToString(contents));
  }

  static <T> T solve(Routine routine, Span span, int[] values, int[][] contents, Supplier<T> work) {
    try {
      TURN.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    try {
      repeatFailure(routine, span, values, contents);
      return work.get();
    } catch (DiagnosticException e) {
      REFUSED
          .computeIfAbsent(routine, key -> new ConcurrentHashMap<>())
          .put(question(span, values, contents), e);
      throw e;
    } finally {
      TURN.unlock();
    }
  }
}
