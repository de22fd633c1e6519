package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code plays=think} on the command line. */
class ThinkingTest {
  private Path pack;

  @BeforeEach
  void writePack(@TempDir Path folder) throws IOException {
    pack =
        Files.writeString(
            folder.resolve("bet.rules"),
            """
            scenario game {
              let target = d6
              let bets = choose "Bet?" by false
              report won = bets and d6 >= target
              goal highest won
            }
            """);
  }

  private CommandResult trace(String format) {
    return CommandResult.of("trace --set plays=think --force 1 --format " + format, pack);
  }

  /** A target of 1 can't be missed, so the race ends at its first look. */
  @Test
  void aTraceGivesTheWorthOfEachOptionInEveryFormat() {
    assertThat(trace("text").text())
        .containsPattern("weighs No: won 0.* in 25 games\n.*weighs Yes: won 100.* in 25 games\n")
        .contains("Seat 1 chooses Yes (Bet?)");
    assertThat(trace("csv").text())
        .contains(",line,worth,low,high,games")
        .containsPattern(",option,game,0,Yes,.*,1(\\.0)?,0\\.866\\d+,1(\\.0)?,25");
    JsonNode worth = trace("json").json().at("/steps/2/worth");
    assertThat(worth.get("figure").asText()).isEqualTo("won");
    assertThat(worth.get("value").asDouble()).isEqualTo(1);
    assertThat(worth.get("games").asInt()).isEqualTo(25);
  }

  @Test
  void threadsChangeNothingAndTheDefaultIsFewerTrials() {
    String run = "run --set plays=think --set think_trials=4 --threads ";
    assertThat(CommandResult.of(run + 1, pack).text())
        .contains("5,000 trials")
        .isEqualTo(CommandResult.of(run + 3, pack).text());
  }
}
