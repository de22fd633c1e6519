package oddsmith.experiments.why;

import static oddsmith.experiments.why.Explanations.SOLVED;
import static oddsmith.experiments.why.Explanations.written;
import static org.assertj.core.api.Assertions.assertThat;

import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.why.Guesses.Standing;
import oddsmith.experiments.why.Yardstick.Kind;
import oddsmith.experiments.why.Yardstick.Side;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuessSearchTest {
  /** Each of two guesses adds 8 points at most, and it takes 11 to break the bound. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void blamesTwoGuessesThatOverturnOnlyTogether(boolean exact) {
    Guesses guesses =
        Explanations.of(
                """
                assume param idle = 5 in 0..9
                assume param a = 0 in 0..8
                assume param b = 0 in 0..8
                scenario s {
                  report won = d100 <= 50 + a + b
                  report other = idle
                }
                expect "Even" s: mean(won) between 40% and 61%
                expect "Elsewhere" s(a: 3): mean(won) <= 1%
                """,
                "mean(won)", exact ? SOLVED : RunOptions.trials(20_000, 1))
            .guesses();
    assertThat(guesses.standings()).extracting(Standing::side).containsExactly(Side.WITHIN);
    assertThat(written(guesses.standings().get(0).overturnedBy().turns()))
        .containsExactlyInAnyOrder("a=8", "b=8");
    assertThat(guesses.furthest(1).value().covers(0.66)).isTrue();
    assertThat(guesses.furthest(-1)).isNull();
    assertThat(guesses.proven()).isFalse();
  }

  @Test
  void findsGuessesThatDoNothingAloneAndOneWhoseWorstIsInTheMiddle() {
    String rules =
        """
        assume param a = 0 in 0..100
        assume param b = 0 in 0..100
        assume param c = 0 in 0..100
        scenario s { report x = d2 + %s }
        expect "Small" s: mean(x) <= 2
        """;
    Guesses joint =
        Explanations.of(rules.formatted("min(a, b) + 0 * c"), "mean(x)", SOLVED).guesses();
    assertThat(joint.standings().get(0).overturnedBy().turns())
        .extracting(turn -> turn.dial().name())
        .containsExactlyInAnyOrder("a", "b");
    Guesses humped = Explanations.of(rules.formatted("c * (100 - c)"), "mean(x)", SOLVED).guesses();
    assertThat(written(humped.standings().get(0).overturnedBy().turns())).containsExactly("c=50");
  }

  @Test
  void aFairShareFollowsTheNumberOfRivalsAndASmallSpaceIsProven() {
    Guesses guesses =
        Explanations.of(
                """
                assume param seats = 2 in 2..5
                scenario s {
                  let winner = min(d(seats), d(seats))
                  for seat in 1..seats { report won[seat] = winner == seat }
                }
                """,
                "mean(won[1])",
                SOLVED)
            .guesses();
    Standing fair = guesses.standings().get(0);
    assertThat(fair.yardstick().kind()).isEqualTo(Kind.FAIR_SHARE);
    assertThat(fair.yardstick().low()).isEqualTo(0.5);
    // With five seats it is 9/25: under a half, but over a fifth.
    assertThat(guesses.furthest(-1).value().value()).isEqualTo(0.36);
    assertThat(fair.side()).isEqualTo(Side.ABOVE);
    assertThat(fair.overturnedBy()).isNull();
    assertThat(guesses.proven()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mean(a - b)", "mean(a) - mean(b)"})
  void aDifferenceIsOverturnedByItsSign(String measure) {
    String rules =
        "assume param edge = 9 in -1..9\nscenario s { report a = d6 + edge; report b = d6 }";
    Standing sign = Explanations.of(rules, measure, SOLVED).guesses().standings().get(0);
    assertThat(sign.yardstick().kind()).isEqualTo(Kind.SIGN);
    assertThat(written(sign.overturnedBy().turns())).containsExactly("edge=-1");
  }
}
