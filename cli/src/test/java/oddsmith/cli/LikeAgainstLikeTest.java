package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sweep or view in which two sides pick from the same values. */
class LikeAgainstLikeTest {
  @TempDir Path folder;
  private Path rules;

  @BeforeEach
  void writeRules() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("duel.rules"),
            """
            enum Blade { knife, sword }
            rule reach(blade: Blade) -> int { return if blade == sword { d4 } else { d2 } }
            scenario duel {
              input first: Blade = knife
              input second: Blade = knife
              let winner = if reach(first) >= reach(second) { 1 } else { 2 }
              for seat in 1..2 { report won[seat] = seat == winner }
              goal highest won
            }
            view "Blades" duel: mean(won[1]) by first, second
            """);
  }

  /** A sword wins 7 in 8 going first, and 5 in 8 going second. */
  @Test
  void aSweepRanksThemInTextAndJson() {
    assertThat(CommandResult.of("sweep", rules, "--over", "first", "second").text())
        .containsPattern("1 +Sword +75.00% +100%")
        .contains("Dominated: Knife", "can't be beaten: always Sword");
    JsonNode last =
        CommandResult.of("sweep --format json", rules, "--over", "first", "second")
            .json()
            .at("/contests/0/ranking/1");
    assertThat(last.at("/against/sword/value").asDouble()).isEqualTo(0.25);
    assertThat(last.at("/dominated_by/0").asText()).isEqualTo("sword");
  }

  @Test
  void aViewRanksThemInTheReport() {
    assertThat(CommandResult.of("report", rules, "--out", folder.resolve("out")).text())
        .contains("Sword ranks first, scoring 75.00% (exact)");
  }

  @Test
  void mergedShardsRankThemAsOneMachineWould() {
    String sweep = "sweep --over first --over second --trials 999";
    Path shard = folder.resolve("shard.json");
    CommandResult.of(sweep, rules, "--shard", "1/1", "--shard-out", shard).text();
    assertThat(CommandResult.of("merge", shard).text())
        .contains("Dominated: Knife")
        .isEqualTo(CommandResult.of(sweep, rules).text());
  }
}
