package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every result says how each seat played, and {@code plays} goes wherever a setting does. */
class LineupTest {
  private static final String SAID = "Seat 1 plays by habit; seat 2 chooses at random.";
  private static final String WRITTEN = "plays=habit,plays[2]=random";

  @TempDir Path folder;
  private Path pack;

  @BeforeEach
  void writeThePack() throws IOException {
    pack = folder.resolve("race.rules");
    Files.writeString(
        pack,
        """
        param keep = 4 in 3..5
        scenario race {
          for each in 1..2 {
            var face = d6
            if choose "Again?" for each by face < keep { face = d6 }
            report score[each] = face
          }
          goal highest score
        }
        scenario plain { report face = d6 }
        expect "By habit" race: mean(score[1]) == 17/4
        expect "At random" race(plays[2]: random): mean(score[2]) == 7/2
        view "Keeping" race: mean(score[1]) by keep
        view "Skill" race: mean(score[1]) by plays[1] in (random, habit)
        """);
  }

  private CommandResult call(String command, String options) {
    List<String> words = new ArrayList<>(List.of(command, pack.toString()));
    words.addAll(List.of((options + " --set plays[2]=random").strip().split(" ")));
    return CommandResult.of(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run     | race
          run     | race --trials 100
          compare | race --try keep=5
          sweep   | race --over keep
          tune    | race --over keep --target mean(score[1])=4.25
          trace   | race
          check   | ''
          """)
  void eachFormatSaysIt(String command, String options) {
    assertThat(call(command, options).text()).contains(SAID);
    assertThat(call(command, options + " --format csv").text()).contains(",played", WRITTEN);
    assertThat(call(command, options + " --format json").text())
        .containsAnyOf("\"plays[2]\": \"random\"", WRITTEN);
  }

  @Test
  void aScenarioWithNoChoiceSaysNothing() {
    assertThat(CommandResult.of("run --format csv", pack, "plain").text()).doesNotContain("play");
  }

  @Test
  void playsCanVaryAgainstAFixedRival() {
    assertThat(call("sweep", "race --over plays=random,habit").text())
        .contains("Seat 1 plays as shown; seat 2 chooses at random.")
        .containsPattern("habit +4.25\\d* +3.5");
  }

  @Test
  void aMergedRunSaysIt() {
    Path shard = folder.resolve("1.json");
    call("run", "race --trials 100 --shard 1/1 --shard-out " + shard).text();
    assertThat(CommandResult.of("merge", shard).text()).contains(SAID);
  }

  @Test
  void aBaselineKeepsIt() {
    Path file = folder.resolve("baseline.json");
    call("baseline", "--out " + file).text();
    assertThat(file).content().containsOnlyOnce(WRITTEN);
    assertThat(call("check", "--baseline " + file).text()).contains("the baseline of race");
  }

  @Test
  void aChartAndItsDataSayIt() {
    Path out = folder.resolve("out");
    call("report", "--out " + out).text();
    assertThat(out.resolve("report.md")).content().contains(SAID, "Seat 1 plays as shown");
    assertThat(out.resolve("race-keeping.svg")).content().contains(SAID);
    assertThat(out.resolve("race-keeping.csv")).content().contains(",played", SAID);
  }
}
