package oddsmith.packs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.experiments.sampling.Tally;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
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

  @Test
  void theWordsForPoolsAndOrders() {
    String rules =
        """
        chart omen on d6 { 1-3 -> 1; 4-5 -> roll; 6 -> 9 }
        scenario s {
          report kept = pool(d8!, (d3)d6)kh2 + 4d6!(>=5) + 2d6!o + 5d10ekh3
          report hits = count(12d6e>=5 >= 4) + count(pool(d8, 2d6eo) >= 4)
          report shapes = largest_set(6d6e) + longest_run(3d6, d8)
          report opposed = cancel(5d6, 3d6).size + pairs_won(3d6, 2d6)
          report unlike = sum(different(2, omen())) + sum(different(3, d20))
          var dice = pool(6d6)
          for die in pool(3d6) where die in dice { dice.remove(die) }
          sort die in dice by die mod 2 then highest die
          report first = best die in dice by lowest die / 2 then die
          report picked = divide_nearest(pick die in dice weighted by die, 2)
        }
        """;
    Program program = Rulebook.of(ParsedPack.ofText("a.rules", rules)).program("s", Settings.NONE);

    assertThat(DeepStack.call(() -> meanBytesPerTrial(program))).isLessThan(MOST_BYTES_PER_TRIAL);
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
