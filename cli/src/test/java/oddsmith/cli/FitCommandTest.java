package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import oddsmith.api.ModelFit;
import oddsmith.api.Pack;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fit in every format, from a workbook, and through the API. */
class FitCommandTest {
  @TempDir Path folder;
  private Path rules;
  private Path sheet;

  @BeforeEach
  void writeFiles() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("die.rules"),
            "param bonus = 0 in 0..9\nparam heavy = false\nscenario s { report score = d6 + bonus\nreport sinks = heavy }");
    sheet = Files.writeString(folder.resolve("games.csv"), "Score,hevy\n5,a\n9,b\n40,c\n");
  }

  /** Only a bonus of 3 or 4 can give both 5 and 9. */
  @Test
  void theRangeLeadsInEachFormat() {
    String command = "fit " + rules + " --over bonus heavy --data " + sheet;
    assertThat(CommandResult.of(command).text().replaceAll("\\s+", " "))
        .containsSubsequence(
            "The games allow any bonus from 3 to 4, out of 0 to 9.",
            "Its present value, 0, is ruled out.",
            "The games say nothing about heavy",
            "it calls 1 of them impossible",
            "The model agrees with the other 2 games",
            "Row 4 (score=40) is impossible: the rules never give score=40.",
            "The column `hevy` is ignored: did you mean `heavy`?");
    assertThat(CommandResult.of(command + " --format csv").text())
        .contains("best,bonus,3,3,3,4,exact", "allowed,heavy,true,", "game,row 4,impossible,");
    JsonNode json = CommandResult.of(command + " --format json").json();
    assertThat(json.get("agrees").asBoolean()).isFalse();
    assertThat(json.get("best")).hasToString("{\"bonus\":3,\"heavy\":false}");
    assertThat(json.get("plausible")).hasToString("{\"bonus\":[3,4],\"heavy\":[false,true]}");
    assertThat(json.get("impossible")).hasToString("[4]");
  }

  @Test
  void theApiGivesWhatTheCommandDoes() {
    ModelFit agreement = Pack.load(rules).fit("s", sheet, "bonus");
    assertThat(agreement.plausible("bonus")).containsExactly("3", "4");
    assertThat(agreement.surprising()).containsExactly(4);
    assertThat(agreement.table().stringColumn("finding").asList()).contains("best", "agrees");
    assertThat(agreement.json())
        .isEqualTo(
            CommandResult.of("fit " + rules + " --over bonus --format json --data", sheet).text());
  }

  private Path workbook(String... sheetsWithGames) throws IOException {
    Path file = folder.resolve("games.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        Workbook book = new Workbook(out, "Test", "1.0")) {
      book.newWorksheet("Read me").value(0, 0, "One row for each game");
      for (String name : sheetsWithGames) {
        Worksheet games = book.newWorksheet(name);
        games.value(0, 0, "Club night");
        games.value(2, 1, "Heavy");
        games.value(2, 2, "Score");
        games.value(3, 1, true);
        games.value(3, 2, name.length());
      }
    }
    return file;
  }

  @Test
  void aWorkbooksSheetIsFoundByItsHeadings() throws IOException {
    String command = "fit " + rules + " --format json --data";
    assertThat(CommandResult.of(command, workbook("May")).json().at("/games/0/row").asInt())
        .isEqualTo(4);
    Path two = workbook("May", "June");
    assertThat(CommandResult.of(command, two).err())
        .contains("on the sheets `May` and `June`", "--sheet");
    assertThat(
            CommandResult.of(command, two, "--sheet", "june")
                .json()
                .at("/averages/0/played")
                .asInt())
        .isEqualTo(4);
  }

  /** A battle is drawn 1 time in 10, and each 100 points adds the slope to the odds of the rest. */
  @Test
  void yarlrecksBattlesHaveTheLikelihoodThatTheirRuleGives() throws IOException {
    Files.writeString(
        sheet, "edge,result\n" + "100,win\n".repeat(6) + "100,loss\n".repeat(4) + "300,draw");
    JsonNode json =
        CommandResult.of(
                "fit yarlreck battle --over battle_slope=8..12 --format json --data", sheet)
            .json();
    assertThat(json.at("/best/battle_slope").asInt()).isEqualTo(10);
    assertThat(json.at("/plausible/battle_slope")).hasToString("[8,12]");
    assertThat(json.get("agrees").asBoolean()).isTrue();
    assertThat(
            IntStream.of(0, 6, 10)
                .mapToDouble(
                    game -> Math.exp(json.at("/games/" + game + "/log_likelihood").asDouble()))
                .toArray())
        .containsExactly(new double[] {0.9 * 0.6, 0.9 * 0.4, 0.1}, within(1e-12));
  }
}
