package oddsmith.experiments.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunOptionsTest {
  private static Program game(String settings) {
    String rules = "scenario game {\nreport n = choose x in 1..3 by x\ngoal highest n\n}\n";
    return Rulebook.of(ParsedPack.ofText("test.rules", rules))
        .program("game", Settings.parse(settings));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plays=habit | 100000",
        "plays=think | 5000",
        "plays=think,think_trials=10 | 5000",
        "plays=think,think_trials=1000 | 1000",
        "plays=think,think_trials=50000 | 500"
      })
  void thinkingGetsFewerTrialsByDefault(String settings, long trials) {
    assertThat(RunOptions.automatic(1).suitedTo(game(settings)).trials()).isEqualTo(trials);
  }

  @Test
  void trialsThatWereAskedForStand() {
    assertThat(RunOptions.automatic(100_000, 1).suitedTo(game("plays=think")).trials())
        .isEqualTo(100_000);
  }

  @Test
  void aComparisonGoesAtThePaceOfItsSlowestSide() {
    List<Program> sides = List.of(game("plays=habit"), game("plays=think"));
    assertThat(RunOptions.automatic(1).suitedTo(sides).trials()).isEqualTo(5_000);
  }
}
