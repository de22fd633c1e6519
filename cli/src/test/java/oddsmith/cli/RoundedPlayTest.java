package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Best play that was solved in decimals is never passed off as fractions. */
class RoundedPlayTest {
  private static final String WORDS = "Solved to within 1e-9";

  @Test
  void everyResultSaysSo(@TempDir Path folder) throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("wild.rules"),
            """
            scenario roll {
              report score = if choose "Explode?" by false { d6! } else { d6 }
              goal highest score
            }
            """);
    assertThat(CommandResult.of("run --set plays=best", rules).text()).contains(WORDS, "Mean 4.2");
    assertThat(CommandResult.of("compare", rules, "--try", "plays=best").text()).contains(WORDS);
    assertThat(CommandResult.of("sweep", rules, "--over", "plays=habit,best").text())
        .contains(WORDS);
    JsonNode json = CommandResult.of("run --format json --set plays=best", rules).json();
    assertThat(json.path("rounded").asBoolean()).isTrue();
    assertThat(json.findValues("fraction")).isEmpty();
    assertThat(CommandResult.of("run --format json", rules).json().has("rounded")).isFalse();
  }
}
