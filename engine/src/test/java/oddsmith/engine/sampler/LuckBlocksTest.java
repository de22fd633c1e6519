package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams are kept in fields or, in some programs, on a stack. The dice are the same. */
class LuckBlocksTest {
  private static final int TRIALS = 500;

  /** A block that opens inside itself puts every stream of the program on the stack. */
  private static final String DESCENT =
      "rule descend(n: int) -> int { if n == 0 { return 0 }\n"
          + " luck(n) { let below = descend(n - 1); return below + d1000 } }\n";

  private static final String RULES =
      """
      state story: int
      rule tell(face: int) { story = (story * 31 + face) mod 1000003 }
      rule battle() { tell(d1000) }
      rule weather() { tell(d1000) }
      rule raid(seat: int) { luck(seat) { battle(); if d2 == 1 { return }; weather() } }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "battle(); luck(1) { battle() }; battle()",
        "luck(1) { battle() }; luck(1) { battle() }; luck(2) { weather() }",
        "battle(); luck(1) { weather(); luck(2) { battle() }; weather() }; battle()",
        "luck(1) { battle(); luck(2) { luck(3) { battle() } }; battle() }",
        "luck(1) { luck(2) { battle(); raid(1); battle() }; raid(1) }; weather()",
        "weather(); for seat in 1..3 { raid(seat); tell(d6) }; weather()",
        "for i in 1..4 { luck(i) { if d3 == 1 { continue }; if d3 == 1 { break }; raid(i) } }"
            + "; battle(); tell(d6)",
        "luck(1) { tell(pick i in 1..9); raid(2); tell(best i in 1..9 by 0) }; tell(d6)"
      })
  void blocksRollTheSameDiceInFieldsAsOnTheStack(String turn) {
    String scenario = RULES + "scenario s { " + turn + "\n report story\n";

    assertThat(Trials.byName(scenario + "}", TRIALS).get("story"))
        .isEqualTo(
            Trials.byName(DESCENT + scenario + "report x = descend(d3) }", TRIALS).get("story"));
  }

  @Test
  void aBlockLeavesTheStreamsOutsideItWhereTheyWere() {
    String rules =
        "param raids = 0\n"
            + RULES
            + "rule roll() = d1000\n"
            + "scenario s { report first = roll()\n"
            + " luck(1) { report second = roll()\n"
            + "  repeat raids { luck(2) { tell(roll()); raid(1) } }\n"
            + "  report third = roll() }\n"
            + " report fourth = roll(); report story }";
    Map<String, long[]> quiet = Trials.byName(rules, TRIALS);
    Map<String, long[]> raided = Trials.byName(rules, TRIALS, "raids=2");

    assertThat(raided.remove("story")).isNotEqualTo(quiet.remove("story"));
    assertThat(raided).containsExactlyEntriesOf(quiet);
  }

  @Test
  void hundredsOfOtherStreamsChangeNoDie() {
    String scenario = RULES + "scenario s { battle(); raid(1); battle(); report story\n";
    String omens = lines("rule omen%d() { tell(d6) }");

    assertThat(Trials.byName(omens + scenario + lines("omen%d()") + "report x = story }", TRIALS))
        .containsAllEntriesOf(Trials.byName(scenario + "}", TRIALS));
  }

  private static String lines(String line) {
    return IntStream.range(0, 250)
        .mapToObj(line::formatted)
        .collect(Collectors.joining("\n", "", "\n"));
  }
}
