package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleCoverageTest {
  private static final String RULES =
      """
      enum Side { red, blue }
      param hard = false
      rule three() = 3
      const width = three()
      rule hits() = d6 > 3
      rule tiny(n: int) = n + 1
      rule penalty() = -1
      rule forgotten() = 0
      rule miracle() = 100
      table power(side: Side) { red -> 1; blue -> 2 }
      modifiers edge(high: bool) { "Hill" +1 if high; "Storm" -1 if hard }
      chart loot on d6 { 1-2 "Dust" -> 0; 3-6 "Gold" -> 1; 7 "Gem" -> 9 }
      scenario s {
        report x = loot() + loot() + tiny(width) + odds(hits(), 10) + power(red) + edge(d4 == 1)
        if hard { report y = penalty() }
        if chance(1, 1000000000) { report z = miracle() }
      }
      """;

  @TempDir Path folder;

  private CommandResult run(String rules, String flags) throws IOException {
    return CommandResult.of("run " + flags, Files.writeString(folder.resolve("game.rules"), rules));
  }

  private static List<String> statuses(JsonNode coverage) {
    List<String> all = new ArrayList<>();
    coverage
        .fieldNames()
        .forEachRemaining(
            name ->
                all.add(
                    name + " " + String.join(" ", coverage.get(name).findValuesAsText("status"))));
    return all;
  }

  private static List<String> expectedStatuses(String miracle) {
    return List.of(
        "three consulted",
        "hits consulted",
        "tiny seen",
        "penalty unreachable",
        "forgotten unreachable",
        "miracle " + miracle,
        "power seen seen unreachable",
        "edge seen seen unreachable",
        "loot seen seen seen unreachable");
  }

  @Test
  void isExactWhereThatIsQuick() throws IOException {
    JsonNode coverage = run(RULES, "--coverage --format json").json().get("coverage");
    assertThat(statuses(coverage)).isEqualTo(expectedStatuses("seen"));
    assertThat(coverage.at("/loot/times/fraction").asText()).isEqualTo("2");
    assertThat(coverage.at("/loot/rows/0/share/fraction").asText()).isEqualTo("5/9");
    assertThat(coverage.at("/loot/rows/0/times/fraction").asText()).isEqualTo("2/3");
    assertThat(coverage.at("/edge/rows/0/share/fraction").asText()).isEqualTo("1/4");
  }

  @Test
  void tellsTheRareFromTheImpossibleInTheTrialsThatRunPlays() throws IOException {
    JsonNode json = run(RULES, "--coverage --trials 3000 --format json").json();
    JsonNode coverage = json.get("coverage");
    assertThat(statuses(coverage)).isEqualTo(expectedStatuses("unseen"));
    assertThat(json.get("reports"))
        .isEqualTo(run(RULES, "--trials 3000 --format json").json().get("reports"));
    // Four standard errors: a false alarm once in 15,000.
    assertThat(coverage.at("/loot/rows/0/share/value").asDouble())
        .isCloseTo(5.0 / 9, within(0.037));
    // Above the rule of three, which is for one figure alone.
    assertThat(coverage.at("/miracle/share/high").asDouble()).isBetween(3.0 / 3000, 6.0 / 3000);
    assertThat(run(RULES, "--coverage --trials 3000").text())
        .containsSubsequence(
            "Not seen in 3,000 trials",
            "miracle",
            "Can't come up",
            "penalty, forgotten",
            "loot: 7 Gem",
            "Consulted",
            "three, hits");
  }

  @Test
  void threadsChangeNothing() throws IOException {
    String flags = "--coverage --set hard=true --trials 5000 --format csv --threads ";
    assertThat(run(RULES, flags + 1).text())
        .isEqualTo(run(RULES, flags + 3).text())
        .contains("rule,penalty,,,seen,1.0");
  }

  @Test
  void countsDoNotChangeBestPlayOrCountWhatPlayersImagine() throws IOException {
    String rules =
        """
        rule steps(n: int) -> int = if n == 0 { 0 } else { steps(n - 1) + 1 }
        rule reroll() = d6
        scenario s {
          let first = steps(d6)
          report face = if choose "Again?" { reroll() } else { first }
          goal highest face
        }
        """;
    JsonNode exact = run(rules, "--coverage --exact --format json").json().get("coverage");
    assertThat(exact.at("/reroll/times/fraction").asText()).isEqualTo("1/2");
    assertThat(exact.at("/steps/times/fraction").asText()).isEqualTo("9/2");
    for (String plays : List.of("best", "think")) {
      JsonNode sampled =
          run(rules, "--coverage --trials 200 --format json --set plays=" + plays).json();
      // Five standard errors: a false alarm about once in a million.
      assertThat(sampled.at("/coverage/reroll/times/value").asDouble())
          .isCloseTo(0.5, within(0.18));
    }
  }

  @Test
  void refusesWhatItCanNotHonour() throws IOException {
    run(RULES, "--coverage --precision 1%").assertRefused("precision");
    run(RULES, "--coverage --profile").assertRefused("`--coverage` can't go with");
  }
}
