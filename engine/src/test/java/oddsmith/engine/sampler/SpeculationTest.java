package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a large number can reach the cells, which fast code guesses are small. */
class SpeculationTest {
  /** Reports 500 times a cell, which needs no check if cells are small. */
  private static String multiplying(String filling) {
    return """
        const prices: int[20] = [19 of 1, LARGE]
        state gold: int[20]
        rule dearest(items: int[20]) = max(items)
        scenario s {
          var most = 0
          %s
          report x = most * 500
        }
        """
        .formatted(filling)
        .replace("[19 of 1, LARGE]", filling.contains("prices") ? "[19 of 1, LARGE]" : "[20 of 1]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gold[d20] = LARGE; most = gold[d20]",
        "gold[d20] += LARGE; most = gold[d20]",
        "if d6 > 3 { gold[1] += LARGE }; most = gold[d20]",
        "gold = prices; most = gold[d20]",
        "most = dearest(prices) / d2",
        "let dice = pool(3d(LARGE)); most = dice[1]"
      })
  void aLargeNumberGivesTheSameTrialsAndAnOverflowIsStillFound(String filling) {
    Program fits = Trials.program(multiplying(filling).replace("LARGE", "4290000"));
    Sampler sampler = Sampler.compile(fits);
    assertThat(Trials.play(sampler, 1, 2_000))
        .usingRecursiveComparison()
        .isEqualTo(Trials.play(Sampler.compileUnoptimised(fits), 1, 2_000));
    assertThat(sampler.isSpeculative()).isFalse();

    Program overflows = Trials.program(multiplying(filling).replace("LARGE", "9000000"));
    assertThatThrownBy(() -> Trials.play(Sampler.compile(overflows), 1, 2_000))
        .isInstanceOf(TrialFailure.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"prices[d2]", "prize()", "d{1, 5000000}", "bank[d2]", "jackpot * (d2 - 1)"})
  void aLargeNumberThatIsOnlyComparedIsStillSeen(String amount) {
    String rules =
        """
        const prices: int[2] = [1, 5000000]
        param bank: int[2] = [1, 5000000]
        param jackpot = 5000000
        chart prize on d2 { 1 -> 1; 2 -> 5000000 }
        scenario s { report rich = %s > 4500000 }
        """;
    Rulebook book = Rulebook.of(ParsedPack.ofText("test.rules", rules.formatted(amount)));
    Program program = book.program("s", Settings.NONE);
    SamplerTemplate settingsAsData =
        book.open(program, Set.of("bank", "jackpot")).flatMap(SamplerTemplate::of).orElseThrow();
    for (Sampler sampler : List.of(Sampler.compile(program), settingsAsData.samplerOf(program))) {
      assertThat(Trials.play(sampler, 1, 100).values().iterator().next()).containsOnly(0, 1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4_194_303, -4_194_304})
  void aSmallNumberLeavesTheGuessStanding(int number) {
    Sampler sampler =
        Sampler.compile(
            Trials.program(multiplying("gold[d20] = " + number + "; most = gold[d20]")));
    assertThat(Trials.play(sampler, 1, 500).values().iterator().next())
        .containsOnly(0, number * 500L);
    assertThat(sampler.isSpeculative()).isTrue();
  }
}
