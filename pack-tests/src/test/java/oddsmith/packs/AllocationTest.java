package oddsmith.packs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.experiments.sampling.Tally;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** No bundled scenario allocates in a trial, once its tables, memos and tallies have filled. */
class AllocationTest {
  private static final int BLOCKS = 16;

  /** The smallest object, of 16 bytes, in one trial of 200 is over this. */
  private static final double MOST_BYTES_PER_TRIAL = 0.05;

  @TestFactory
  Stream<DynamicTest> everyBundledScenario() {
    return BundledScenarios.each(
        program ->
            assertThat(DeepStack.call(() -> meanBytesPerTrial(program)))
                .as("bytes a trial in %s", program.scenario())
                .isLessThan(MOST_BYTES_PER_TRIAL));
  }

  /** The same trials are played twice: the first pass fills every table that the second needs. */
  private static double meanBytesPerTrial(Program program) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Kernel kernel = Sampler.compile(program).newKernel(1);
    Tally tally = new Tally();
    long start = threads.getCurrentThreadAllocatedBytes();
    play(kernel, tally);
    long filled = threads.getCurrentThreadAllocatedBytes();
    play(kernel, tally);
    long end = threads.getCurrentThreadAllocatedBytes();
    assertThat(filled).as("this JVM counts allocated bytes").isGreaterThan(start);
    return (double) (end - filled) / (BLOCKS * TrialBlock.LANES);
  }

  private static void play(Kernel kernel, Tally tally) {
    for (int block = 0; block < BLOCKS; block++) {
      tally.add(kernel.play(1 + (long) block * TrialBlock.LANES, TrialBlock.LANES));
    }
  }
}
