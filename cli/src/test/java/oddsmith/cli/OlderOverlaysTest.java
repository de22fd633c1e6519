package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An overlay means what it meant before its pack gained some of the same names. */
class OlderOverlaysTest {
  private static final String PACK =
      """
      added { bonus, dig, mines }
      param bonus = 2
      rule dig() = 10 + bonus
      rule tally() { for seat in 1..2 { report mines[seat] = seat } }
      scenario s { report gold = dig(); tally() }
      view "Mines" s: mean(mines[*])
      view "Gold" s: mean(gold) by bonus in 1..2
      """;

  @TempDir Path folder;

  private CommandResult run(String overlay) throws IOException {
    return CommandResult.of(
        "run --format=json",
        Files.writeString(folder.resolve("pack.rules"), PACK),
        "s",
        "--with=" + Files.writeString(folder.resolve("old.rules"), overlay));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "param bonus = 7 | report own = bonus | own",
        "state bonus = 7 | report mines = bonus | mines",
        "rule dig() = 7 | report own = dig() | own",
        "const other = 7 | input bonus = other; report own = bonus | own",
        "enum Aid { no, bonus } | let aid = bonus; report own = 7 * number(aid == Aid.bonus) | own",
        "param mines = 7 | report own = mines | own",
        "change rule tally() { report own = 7 } | report more = 1 | own"
      })
  void eachKeepsItsOwn(String declared, String played, String report) throws IOException {
    JsonNode reports =
        run(declared + "\nextend scenario s { " + played + " }").json().get("reports");
    assertThat(reports.at("/" + report + "/mean").asDouble()).isEqualTo(7);
    assertThat(reports.at("/gold/mean").asDouble()).isEqualTo(12);
  }

  @Test
  void anAddedNameIsChangedLikeAnyOther() throws IOException {
    assertThat(run("change param bonus = 5").json().at("/reports/gold/mean").asDouble())
        .isEqualTo(15);
    run("param bonus = 5").assertRefused("write `change param");
  }

  @Test
  void theBundledCampaignGivesWay() throws IOException {
    Path overlay =
        Files.writeString(
            folder.resolve("old.rules"),
            """
            param handicap: int[Faction] in 0..9
            extend scenario campaign { report mines = handicap[empire] + 7; report earned = true }
            """);
    JsonNode reports =
        CommandResult.of("run yarlreck campaign --trials=1 --format=json --with", overlay)
            .json()
            .get("reports");
    assertThat(reports.at("/mines/mean").asDouble()).isEqualTo(7);
    assertThat(reports.at("/earned/mean").asDouble()).isEqualTo(1);
  }
}
