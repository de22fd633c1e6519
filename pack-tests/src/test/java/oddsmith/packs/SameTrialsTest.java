package oddsmith.packs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import oddsmith.benchmarks.PairedScenario;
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
  private static final int FULL_BLOCKS = 9;

  @ParameterizedTest
  @EnumSource
  void whatIsBenchmarked(PairedScenario subject) {
    requireSame(subject.setup().program());
  }

  @Tag("slow")
  @TestFactory
  Stream<DynamicTest> everyBundledScenario() {
    return BundledScenarios.each(SameTrialsTest::requireSame);
  }

  @TestFactory
  Stream<DynamicTest> everyExample() throws IOException {
    return BundledScenarios.eachExample(SameTrialsTest::requireSame);
  }

  private static void requireSame(Program program) {
    Sampler fast = Sampler.compile(program);
    assertThat(DeepStack.call(() -> play(fast)))
        .isEqualTo(DeepStack.call(() -> play(Sampler.compileUnoptimised(program))));
    assertThat(fast.isSpeculative()).as("still speculative, as falling back is silent").isTrue();
  }

  /** Ends on a part-filled block, as most runs do. */
  private static List<Map<String, String>> play(Sampler sampler) {
    Kernel kernel = sampler.newKernel(1);
    List<Map<String, String>> results = new ArrayList<>();
    for (int done = 0; done <= FULL_BLOCKS; done++) {
      int trials = done < FULL_BLOCKS ? TrialBlock.LANES : TrialBlock.LANES - 1;
      TrialBlock block = kernel.play(1 + (long) done * TrialBlock.LANES, trials);
      Map<String, String> columns = new TreeMap<>();
      for (int column = 0; column < block.columnCount(); column++) {
        columns.put(
            block.figure(column).name(),
            Arrays.toString(Arrays.copyOf(block.column(column), trials)));
      }
      results.add(columns);
    }
    return results;
  }
}
