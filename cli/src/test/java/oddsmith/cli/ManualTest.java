package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import oddsmith.experiments.files.AtomicFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The walk-through and the workflow to copy do what they say. */
class ManualTest {
  private static final Pattern FILE = Pattern.compile("(?s)```rules\n(# (\\S+)\n.*?)```");
  private static final Pattern TRANSCRIPT = Pattern.compile("\\$ oddsmith (.*)\n((?:[^$`].*\n)*)");

  @TempDir Path folder;

  private static String page(String name) throws IOException {
    return Files.readString(Call.ROOT.resolve("docs").resolve(name));
  }

  private Call call(String command) {
    return Call.of(
        Arrays.stream(command.replaceAll("['\"]", "").split(" "))
            .map(
                word ->
                    word.matches("siege.*|.*\\.(json|xml)")
                        ? folder.resolve(word).toString()
                        : word)
            .toList());
  }

  @Test
  void theWalkThroughPrintsWhatItShows() throws IOException {
    String page = page("walk-through.md");
    FILE.matcher(page)
        .results()
        .forEach(file -> AtomicFile.write(folder.resolve(file.group(2)), file.group(1)));
    assertThat(TRANSCRIPT.matcher(page).results())
        .hasSize(7)
        .allSatisfy(
            example -> {
              Call call = call(example.group(1));
              assertThat(call.err()).isEmpty();
              assertThat(call.out()).contains(example.group(2).split("\n"));
            });
  }

  @Test
  void theWorkflowsCommandsRun() throws IOException {
    AtomicFile.write(folder.resolve("siege/a.rules"), "scenario s { report x = d6 }");
    call("baseline siege --out siege/baseline.json").text();
    String workflow =
        page("../experiments/src/main/resources/oddsmith/experiments/starter/balance.yml")
            .replace("${baseline[@]}", "--baseline $PACK/baseline.json")
            .replace("$PACK", "siege")
            .replace("$SCENARIO", "s")
            .replace("$TRIALS", "100")
            .replace("$SHARDS", "1")
            .replace("$SHARD", "1")
            .replace("shard-*.json", "shard-1.json");
    assertThat(
            Pattern.compile("oddsmith.jar (.*?)( >>|\n)")
                .matcher(workflow.replace("oddsmith.jar }", ""))
                .results())
        .extracting(command -> call(command.group(1)).exit())
        .containsExactly(0, 0, 0);
  }
}
