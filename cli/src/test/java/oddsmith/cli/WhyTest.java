package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An explanation in every format, and on a page. */
class WhyTest {
  private static final String WHY = "why --measure mean(won) ";

  @TempDir Path folder;
  private Path rules;

  @BeforeEach
  void writeRules() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("duel.rules"),
            """
            param ambush = false
            assume param edge = 0 in 0..4
            scenario duel {
              let own = d6
              report won = own + edge + (if ambush { 3 } else { 0 }) > d6
              report own
            }
            expect "Even" duel: mean(won) between 40% and 60%
            """);
  }

  /** A d6 beats a d6 15 times in 36; with +1, 21 times; with +3, 30; and with +4, 33. */
  @Test
  void opensWithItsAnswer() {
    assertThat(CommandResult.of(WHY.strip(), rules).text().replaceAll("\\s+", " "))
        .containsSubsequence(
            "mean(won) is 41.67% (5/12): within what “Even” expects (40% to 60%).",
            "It is moved most by ambush=true (+41.67 pts).",
            "With other guesses at edge it would not be within",
            "What moves it",
            "edge=4, which gives 91.67%",
            "association, not cause",
            "A typical high trial: oddsmith trace");
    assertThat(CommandResult.of(WHY + "--format csv", rules).text())
        .contains("lever,edge,1,0.4166666666666667,0.5833333333333334,0.16666666666666666,");
  }

  @Test
  void aLeversDifferenceIsShapedAsInCompare() {
    for (String method : new String[] {"--exact", "--trials 2000"}) {
      JsonNode lever =
          CommandResult.of(WHY + method + " --format json", rules).json().at("/levers/0");
      JsonNode compared =
          CommandResult.of("compare --try ambush=true " + method + " --format json", rules)
              .json()
              .at("/variants/0/differences/won");
      assertThat(lever.get("setting").asText()).isEqualTo("ambush");
      assertThat(lever.get("value").booleanValue()).isTrue();
      assertThat(lever.get("difference").fieldNames())
          .toIterable()
          .containsExactlyElementsOf(compared::fieldNames);
      assertThat(lever.at("/difference/mean")).isEqualTo(compared.get("mean"));
    }
  }

  @Test
  void threadsChangeNoByte() {
    String command = WHY + "--trials 5000 --format json --threads ";
    assertThat(CommandResult.of(command + 1, rules).text())
        .isEqualTo(CommandResult.of(command + 5, rules).text());
  }

  @Test
  void aPrecisionHoldsEveryLeverToIt() {
    JsonNode json = CommandResult.of(WHY + "--precision 2% --format json", rules).json();
    assertThat(json.get("levers"))
        .hasSize(2)
        .allSatisfy(
            lever ->
                assertThat(
                        lever.at("/difference/high").asDouble()
                            - lever.at("/difference/low").asDouble())
                    .isBetween(0.001, 0.04));
  }

  @Test
  void thePageHasItsTornadoFirstAndNoPrivatePath() throws IOException {
    CommandResult.of(WHY + "--trials 2000 --out", folder.resolve("out"), rules).text();
    assertThat(Files.readString(folder.resolve("out/index.html")))
        .containsSubsequence("Nudged up", "As guessed", "in standard deviations", "--trial ")
        .doesNotContain(folder.toString());
  }
}
