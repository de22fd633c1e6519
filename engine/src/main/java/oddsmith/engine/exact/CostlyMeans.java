package oddsmith.engine.exact;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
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
      new WeakHashMap<>();

  private CostlyMeans() {}

  static <T> T solve(Routine routine, Span span, int[] values, int[][] contents, Supplier<T> work) {
    List<Object> question = List.of(span, Arrays.toString(values), Arrays.deepToString(contents));
    try {
      TURN.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    try {
      DiagnosticException known = REFUSED.getOrDefault(routine, Map.of()).get(question);
      if (known != null) {
        throw known;
      }
      return work.get();
    } catch (DiagnosticException e) {
      REFUSED.computeIfAbsent(routine, key -> new HashMap<>()).put(question, e);
      throw e;
    } finally {
      TURN.unlock();
    }
  }
}
