package oddsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No speed comes from playing other trials: each is the same with every optimisation off. */
class SameTrialsTest {
  @ParameterizedTest
  @EnumSource
  void whatIsBenchmarked(Subject subject) {
    requireSame(subject.setup().program(), 1);
  }

  /** Enough blocks for a short trial to be played both in step and alone. */
  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> everyBundledScenario() {
    return BundledScenarios.each(program -> requireSame(program, 12));
  }

  private static void requireSame(Program program, int blocks) {
    assertThat(DeepStack.call(() -> play(Sampler.compile(program), blocks)))
        .isEqualTo(DeepStack.call(() -> play(Sampler.compileUnoptimised(program), blocks)));
  }

  private static List<Map<String, String>> play(Sampler sampler, int blocks) {
    Kernel kernel = sampler.newKernel(1);
    List<Map<String, String>> results = new ArrayList<>();
    for (int done = 0; done < blocks; done++) {
      TrialBlock block = kernel.play(1 + (long) done * TrialBlock.LANES, TrialBlock.LANES);
      Map<String, String> columns = new TreeMap<>();
      for (int column = 0; column < block.columnCount(); column++) {
        columns.put(block.figure(column).name(), Arrays.toString(block.column(column)));
      }
      results.add(columns);
    }
    return results;
  }
}
