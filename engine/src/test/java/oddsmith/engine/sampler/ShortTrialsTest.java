package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import oddsmith.engine.program.Program;
import org.junit.jupiter.api.Test;

/** If-conversion and tables change no short trial, nor which trial is the first to fail. */
class ShortTrialsTest {
  private static final int TRIALS = 512;

  @Property(seed = "1", tries = 100, shrinking = ShrinkingMode.OFF)
  void trialsAreTheSameAsUnoptimised(@ForAll long seed) {
    String rules = new ShortTrials(seed).rules();
    Program program = Trials.program(rules);
    assertThat(outcome(Sampler.compile(program)))
        .as(rules)
        .isEqualTo(outcome(Sampler.compileUnoptimised(program)));
  }

  @Tag("slow")
  @Property(seed = "2", tries = 10_000, shrinking = ShrinkingMode.OFF)
  void andSoAreManyMore(@ForAll long seed) {
    trialsAreTheSameAsUnoptimised(seed);
  }

  @Test
  void aLoopThatNeverEndsStillMeetsTheLimit() {
    Program program =
        Trials.program("scenario test { var x = 0; while x < 7 { x = d6 }; report x }");
    assertThatThrownBy(() -> Trials.play(Sampler.compile(program), 1, TRIALS))
        .isInstanceOf(TrialFailure.class)
        .hasMessageContaining("go on for ever");
  }

  /** Every figure of every trial, or the first failure. */
  private static Object outcome(Sampler sampler) {
    try {
      Map<String, String> figures = new TreeMap<>();
      Trials.play(sampler, 1, TRIALS)
          .forEach((figure, values) -> figures.put(figure.name(), Arrays.toString(values)));
      return figures;
    } catch (TrialFailure failure) {
      return failure.trial() + ": " + failure.getMessage();
    }
  }
}
