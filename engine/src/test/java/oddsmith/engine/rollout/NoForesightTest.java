package oddsmith.engine.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.program.Program;
import oddsmith.engine.runtime.ForcedRoll;
import oddsmith.engine.runtime.OptionWorth;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.Trace;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.sampler.Trials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A player calls a number from 1 to 6, and then chance gives one. Each bound is five standard
 * errors, so all the checks together raise a false alarm about once in 10,000 seeds.
 */
class NoForesightTest {
  private static final double SIXTH = 1.0 / 6;
  private static final int TRIALS = 600;

  private static final String SHARED =
      """
      state call = 0
      state noise = 0
      rule ask() { call = choose guess in 1..6 }
      rule ask_at(now: bool) -> bool { if now { ask() }; return true }
      rule ask_deep(depth: int) { if depth == 0 { ask() } else { ask_deep(depth - 1) } }
      rule plain() = d6
      rule folded() = (d6 + d6) mod 6 + 1
      rule nested(depth: int) -> int {
        if depth == 0 { ask() } else { luck(depth) { noise += nested(depth - 1) } }
        return plain()
      }
      """;

  static Stream<Arguments> ways() {
    String filler = "noise = (noise * 31 + plain()) mod 1009\n".repeat(150);
    return Stream.of(
        arguments("a stream not yet used", "ask(); let die = plain()"),
        arguments("a stream in use", "noise = plain(); ask(); let die = plain()"),
        arguments("the last die's word", "noise = d6; call = choose x in 1..6; let die = d6"),
        arguments("a caller's word", "noise = d6; ask(); let die = d6"),
        arguments("a distant caller's word", "noise = d6; ask_deep(3); let die = d6"),
        arguments(
            "a word in a loop", "var die = 0; for i in 1..20 { if i == 20 { ask() }; die = d6 }"),
        arguments(
            "a word that parts share",
            "noise = d6\n" + filler + "ask()\n" + filler + "let die = d6"),
        arguments(
            "a die without a branch",
            "var die = d6; ask(); if d6 > 3 { die = d6 } else { die = d6 }"),
        arguments("a term folded into a table", "noise = 2d6; ask(); let die = 3d6 mod 6 + 1"),
        arguments("a rule folded into a table", "noise = folded(); ask(); let die = folded()"),
        arguments("a large pool", "noise = d6; ask(); let die = 40d6 mod 6 + 1"),
        arguments("lots already drawn", "let die = pick x in 1..6 where ask_at(x == 1)"),
        arguments("lots to come", "ask(); let die = best x in 1..6 by noise"),
        arguments("the word outside a luck block", "noise = d6; luck(1) { ask() }; let die = d6"),
        arguments(
            "a saved stream",
            "noise = plain(); luck(1) { noise = plain(); ask() }; let die = plain()"),
        arguments(
            "the rest of a luck block", "var die = 0; luck(1) { noise = d6; ask(); die = d6 }"),
        arguments("a luck block to come", "var die = 0; ask(); luck(7) { die = d6 }"),
        arguments("luck blocks that recur", "noise = plain(); let die = nested(2)"),
        arguments(
            "a card",
            "var deck: int[up to 6] = [1, 2, 3, 4, 5, 6]; noise = d6; ask(); let die = deck.draw()"));
  }

  private static Program game(String body, int thinkTrials) {
    String scenario = "scenario game {\n%s\nreport won = call == die\ngoal highest won\n}\n";
    return Trials.program(
        SHARED + scenario.formatted(body), "plays=think", "think_trials=" + thinkTrials);
  }

  private static double shareWon(Sampler sampler) {
    return Arrays.stream(Trials.play(sampler, 1, TRIALS).values().iterator().next())
        .average()
        .orElseThrow();
  }

  private static void assertNear(double share, double chance, long games) {
    assertThat(share)
        .isCloseTo(chance, within(5 * Math.sqrt(chance * (1 - chance) / (double) games)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("ways")
  void nobodyCanCallIt(String way, String body) {
    Program program = game(body, 4);
    assertNear(shareWon(Sampler.compile(program)), SIXTH, TRIALS);
    assertThat(shareWon(Sampler.compileUnoptimised(program)))
        .isEqualTo(shareWon(Sampler.compile(program)));
  }

  /** Rollouts that all rolled one wrong number would pass the test above. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("ways")
  void eachRolloutRollsItAfresh(String way, String body) {
    assertThat(Thoughts.worths(game(body, 3_000), 1))
        .hasSize(6)
        .allSatisfy(worth -> assertNear(worth.mean(), SIXTH, worth.rollouts()));
  }

  @Test
  void aDieThatHasBeenRolledIsKnown() {
    assertThat(shareWon(Sampler.compile(game("let die = d6; ask()", 4)))).isEqualTo(1);
  }

  @Test
  void theLastOfSixLotsStillWinsOneTimeInSix() {
    Program program = game("let die = pick x in 1..6 where ask_at(x == 6)", 3_000);
    OptionWorth last = Thoughts.worths(program, 1).get(5);
    assertNear(last.mean(), SIXTH, last.rollouts());
  }

  @Test
  void aForcedRollIsKnownOnlyOnceItIsRolled() {
    List<ForcedRoll> four = List.of(new ForcedRoll(null, 4));
    Trace after = Tracer.trace(game("let die = d6; ask()", 200), 1, 1, four);
    assertThat(Thoughts.worths(after))
        .extracting(OptionWorth::mean)
        .containsExactly(0.0, 0.0, 0.0, 1.0, 0.0, 0.0);
    Trace before = Tracer.trace(game("ask(); let die = d6", 200), 1, 1, four);
    assertThat(Thoughts.worths(before))
        .hasSize(6)
        .allSatisfy(worth -> assertNear(worth.mean(), SIXTH, worth.rollouts()));
  }
}
