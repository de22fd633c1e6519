package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A d6 beats a d6 10 times in 36 at -1, 15 times level, 21 times at +1, and 26 at +2. */
class TogetherTest {
  private static final String TOGETHER = "rulings --together";

  @TempDir Path folder;
  private Path rules;

  @BeforeEach
  void writeRules() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("duel.rules"),
            """
            ruling ties "Who wins a tie?" { defender "The defender" attacker "The attacker" }
            assume param edge = 0 in -5..5 give or take 1
            scenario duel { report won = d6 + edge + number(ties == attacker) > d6 }
            expect "<b>No walkover</b>" duel: mean(won) <= 60%
            expect "Not hopeless" duel: mean(won) >= 25%
            """);
  }

  @Test
  void saysWhatHoldsAndWhatTheRestDependsOn() {
    assertThat(CommandResult.of(TOGETHER, rules).text().replaceAll("\\s+", " "))
        .containsSubsequence(
            "1 check holds throughout and 1 depends on the mix.",
            "No walkover</b> depends 5 of 6",
            "Not hopeless holds throughout 6 of 6",
            "41.67% 27.78% to 72.22%",
            "edge=1 +15.28 pts",
            "Every combination was tried: 6 mixes.");
  }

  @Test
  void scriptsGetEveryMix() {
    JsonNode json = CommandResult.of(TOGETHER + " --format json", rules).json();
    assertThat(json.at("/mixes")).hasSize(6);
    assertThat(json.at("/checks/0/verdict").asText()).isEqualTo("depends");
    assertThat(json.at("/checks/0/surely_fails").asInt()).isEqualTo(1);
    assertThat(CommandResult.of(TOGETHER + " --format csv", rules).text().lines())
        .hasSize(13)
        .anyMatch(row -> row.contains("0.7222") && row.contains("attacker"));
  }

  @Test
  void itsPageHasAChartForEachCheckAndKeepsTextAsText() throws IOException {
    Path out = folder.resolve("out");
    CommandResult.of(TOGETHER, rules, "--out", out).text();
    assertThat(Files.readString(out.resolve("index.html")))
        .contains("Nine mixes in ten", "&lt;b&gt;No walkover", "Not hopeless")
        .doesNotContain("<b>No");
  }

  @Test
  void flagsThatDoNotFitAreRefused() {
    CommandResult.of("rulings --mixes 10", rules).assertRefused("needs `--together`");
    CommandResult.of(TOGETHER + " --precision 1%", rules).assertRefused("`--trials`");
    CommandResult.of(TOGETHER + " --mixes 0", rules).assertRefused("--mixes");
  }

  @Test
  void whyAndTuneKeepToAGuessesLeeway() throws IOException {
    assertThat(CommandResult.of("why --measure mean(won)", rules).text().replaceAll("\\s+", " "))
        .contains("down to 27.78% and up to 58.33%");
    Path saved = folder.resolve("tuned.rules");
    CommandResult.of("tune --over edge --target mean(won)=7/12", rules, "--save", saved).text();
    assertThat(Files.readString(saved)).contains("edge = 1 in -5..5 give or take 1");
  }
}
