package oddsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.engine.DeepStack;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Sampler;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReplicatedPackTest {
  @Test
  void aPackTwiceYarlrecksSizeHasNoMethodTooLongToBeCompiled() {
    assertCompiles(2);
  }

  @Test
  @Tag("slow")
  void norHasOneTenTimesItsSize() {
    assertCompiles(10);
  }

  private static void assertCompiles(int copies) {
    Program program =
        Rulebook.of(ParsedPack.ofText("many.rules", ReplicatedPack.of(copies)))
            .program("campaigns", Settings.NONE);
    Sampler sampler = Sampler.compile(program);

    assertThat(program.reports())
        .hasSize(
            copies * PairedScenario.bundled("yarlreck", "campaign").program().reports().size());
    assertThat(sampler.longestMethod()).isLessThan(8_000);
    assertThat(DeepStack.call(() -> sampler.newKernel(1).play(1, 2)).trials()).isEqualTo(2);
  }
}
