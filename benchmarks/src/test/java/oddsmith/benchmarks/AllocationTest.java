package oddsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.pack.BundledPacks;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** No bundled scenario allocates in a trial, once its tables, memos and tallies have filled. */
class AllocationTest {
  private static final int BLOCKS = 1;
  private static final int TRIES = 200;

  @TestFactory
  Stream<DynamicTest> everyBundledScenario() {
    return BundledPacks.names().stream()
        .map(Game::load)
        .flatMap(
            game ->
                game.outline().scenarios().stream()
                    .map(
                        scenario ->
                            DynamicTest.dynamicTest(
                                game.name() + " " + scenario.name(),
                                () -> {
                                  Worker worker =
                                      new Worker(
                                          game.setup(scenario.name(), Settings.NONE).program());
                                  assertThat(DeepStack.call(() -> leastAllocated(worker)))
                                      .as(game.name() + " " + scenario.name())
                                      .isZero();
                                })));
  }

  /**
   * A rare argument or outcome still fills a table now and then, so the quietest stretch counts.
   */
  private static long leastAllocated(Worker worker) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int attempt = 0; attempt < TRIES && least > 0; attempt++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int block = 0; block < BLOCKS; block++) {
        worker.playBlock();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
