package oddsmith.experiments.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
  @Test
  void aShellReadsBackTheSameWords() throws IOException {
    List<String> words =
        List.of(
            "plain", "my game", "it's", "jumps=[1, 2]", "$HOME`x`;*", "", "~", "a\nb\u001b", "=x");
    String command = "printf '%s|' " + ShellWords.join(words);
    assertThat(command).doesNotContain("\n", "\u001b");
    Process shell = new ProcessBuilder("bash", "-c", command).start();
    assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualTo(String.join("|", words) + "|");
  }
}
