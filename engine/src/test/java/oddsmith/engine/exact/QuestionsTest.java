package oddsmith.engine.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.pack.ParsedPack;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The questions that the checker and the sampler put to the evaluator. */
class QuestionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          average(d6!, 1000)               | 4200
          average(d6!, -1000)              | -4200
          average(0 - d6!, 1000)           | -4200
          average(3d6!, 5)                 | 63
          average(d2!, 1)                  | 3
          average(waiting(), 1)            | 6
          odds(d6! >= 7, 6)                | 1
          odds(d6! >= 1, 1000)             | 1000
          odds(d6! < 60, 1000)             | 999
          odds(100d6 > 100, 1000)          | 999
          average(d6 - 4, 1)               | -1
          average(d(odds(d2 == 1, 12)), 2) | 7
          """)
  void aScaledMeanIsRoundedDownOnlyIfItIsNotWhole(String question, int answer) {
    Odds odds =
        Odds.ofPack(
            "rule waiting() -> int { var n = 1; while d6 > 1 { n += 1 }; return n }\n"
                + "scenario test { report value = "
                + question
                + " }");
    assertThat(odds.chances("value")).containsExactly(Map.entry(answer, BigFraction.ONE));
    assertThat(odds.isExact()).isTrue();
  }

  @Test
  void averagesMayNestDeeply() {
    int[] stop = new int[26];
    for (int total = 25; total >= 0; total--) {
      stop[total] = total >= 20 ? total : Arrays.stream(stop, total + 1, total + 7).sum() / 6;
    }

    Odds odds =
        Odds.ofPack(
            """
        rule worth(total: int) -> int {
          if total >= 20 { return total }
          return average(rolled_on(total), 1)
        }
        rule rolled_on(total: int) = worth(total + d6)
        scenario test { report value = worth(0) }
        """);

    assertThat(odds.chances("value")).containsOnlyKeys(stop[0]);
  }

  @Test
  void aRuleMayWeighItselfOnlyWithOtherArguments() {
    String rules =
        "rule f(n: int) -> int = if n == 0 { d3 } else { average(f(%s), 2) }\nscenario test { report value = f(3) }";
    assertThat(Odds.ofPack(rules.formatted("n - 1")).chances("value")).containsOnlyKeys(16);
    assertThatThrownBy(() -> Odds.ofPack(rules.formatted("n")))
        .hasMessageContaining("its own odds");
  }

  @Test
  void aScaledMeanMayOverflow() {
    assertThatThrownBy(() -> Odds.of("average(d6, 1000000000)")).hasMessageContaining("overflow");
  }

  @Test
  void aChartsRollHasItsOdds() {
    Routine roll = rollOf("2d6");
    assertThat(ExactSolver.results(roll)).hasSize(11).containsEntry(7, Odds.fraction(1, 6));
    assertThat(ExactSolver.possibleResults(rollOf("d3 * 10"), work -> {}))
        .contains(new TreeSet<>(List.of(10, 20, 30)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5000d6", "6 / (d6 - 1)"})
  void aRollThatIsTooLargeOrFaultyHasNoKnownResults(String dice) {
    assertThat(ExactSolver.possibleResults(rollOf(dice), work -> {})).isEmpty();
  }

  private static Routine rollOf(String dice) {
    ParsedPack pack =
        ParsedPack.ofText(
            "test.rules",
            "chart c on " + dice + " { else -> 1 }\nscenario test { report r = c() }");
    return Rulebook.of(pack).outline().charts().get(0).rolls().get(0).routine();
  }
}
