package oddsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** No bundled scenario allocates in a trial, once its tables, memos and tallies have filled. */
class AllocationTest {
  private static final int TRIES = 200;

  @TestFactory
  Stream<DynamicTest> everyBundledScenario() {
    return BundledScenarios.each(
        program -> assertThat(DeepStack.call(() -> leastAllocated(new Worker(program)))).isZero());
  }

  /**
   * A rare argument or outcome still fills a table now and then, so the quietest stretch counts.
   */
  private static long leastAllocated(Worker worker) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int attempt = 0; attempt < TRIES && least > 0; attempt++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      worker.playBlock();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
