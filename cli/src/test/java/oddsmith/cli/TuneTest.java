package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code tune} prints and saves. A raid falls 60 times in 100, less the defences. */
class TuneTest {
  @TempDir Path folder;
  private Path pack;
  private Path saved;

  @BeforeEach
  void write() throws IOException {
    pack = Files.createDirectory(folder.resolve("raid"));
    saved = folder.resolve("saved.rules");
    Files.writeString(
        pack.resolve("raid.rules"),
        """
        enum Side { north, south }
        assume ruling ties "Who wins a \\"tie\\"?" { attacker "The attacker" defender }
        assume param wall: int[Side] = [5, 5] in 0..9 "Each wall's height"
        param towers = wall[north] in 0..9
        scenario raid {
          input ladders = 2 in 0..4 # at most four
          report falls = d100 <= 68 + ladders - wall[north] - wall[south] - number(ties == defender)
          report seen = d10 <= towers
        }
        scenario coin { report heads = d2 == 1 }
        expect "Even" raid: mean(falls) between 54% and 56%
        expect "Coin" coin: mean(heads) == 1/2
        """);
  }

  @Test
  void theWinnerComesFirstWithAVerdictForEachTarget() {
    JsonNode json = CommandResult.of("tune --format=json", pack, "--over=wall[*]").json();
    assertThat(json.at("/points/0/settings/wall").toString()).isEqualTo("[5,9]");
    assertThat(json.at("/points/0/reports/falls/mean").asDouble()).isEqualTo(0.56);
    assertThat(json.get("targets"))
        .extracting(one -> one.get("label").asText() + " " + one.get("verdict").asText())
        .containsExactly("Even pass", "Coin pass");
    assertThat(json.at("/targets/0/keys/falls/before/value").asDouble()).isEqualTo(0.6);
    assertThat(json.at("/at_end/0").asText()).isEqualTo("wall[south]");
  }

  @Test
  void saysWhatIsMetAlreadyAndWhatIsOutOfReach() {
    assertThat(
            CommandResult.of("tune", pack, "raid", "--over=ladders", "--target=mean(falls)>=1/2")
                .text())
        .contains("already meets the target");
    assertThat(
            CommandResult.of("tune", pack, "raid", "--over=ladders", "--target=mean(falls)>=70%")
                .text())
        .contains(
            "No setting meets", "FAIL", "62.00%", "ladders=4 is at the high end of its range");
  }

  @Test
  void theOverlayGivesTheWinner() throws IOException {
    Path extra =
        Files.writeString(
            folder.resolve("extra.rules"), "extend scenario raid { report extra = ladders }");
    CommandResult tune =
        CommandResult.of(
            "tune --over=wall[north]=5,9 --over=ties --over=ladders --over=towers=5 --format=json",
            pack,
            "raid",
            "--with=" + extra,
            "--set=wall[south]=6",
            "--target=mean(falls)<=52%",
            "--save=" + saved);
    JsonNode run =
        CommandResult.of("run --format=json", pack, "raid", "--with=" + extra, "--with=" + saved)
            .json();
    assertThat(run.get("settings")).isEqualTo(tune.json().at("/points/0/settings"));
    assertThat(run.at("/reports/falls/mean").asDouble()).isEqualTo(0.52);
    assertThat(run.at("/reports/seen/mean").asDouble()).isEqualTo(0.5);
    assertThat(run.at("/reports/extra/mean").asDouble()).isZero();
    assertThat(Files.readString(saved))
        .contains("change assume param wall: int[Side] = [9, 6] in 0..9 \"Each wall's height\"")
        .contains("change input raid.ladders = 0 in 0..4")
        .doesNotContain("scenario");
  }

  @Test
  void aRulingIsNotReorderedUnderAnotherScenario() throws IOException {
    Files.writeString(
        pack.resolve("more.rules"), "scenario order { report first = ties > attacker }");
    CommandResult tune =
        CommandResult.of(
            "tune --over=ties --target=mean(falls)<=59%", pack, "raid", "--save=" + saved);
    assertThat(tune.err()).contains("these rules go by their order");
    assertThat(saved).doesNotExist();
  }

  @Test
  void aChangedInputMustExist() throws IOException {
    Files.writeString(saved, "change input raid.ladder = 1");
    CommandResult.of("run", pack, "raid", "--with=" + saved)
        .assertRefused("did you mean 'ladders'");
    Files.writeString(saved, "change input rade.ladders = 1");
    CommandResult.of("run", pack, "raid", "--with=" + saved).assertRefused("no scenario `rade`");
  }

  @Test
  void savingReplacesOnlyItsOwnUneditedFile() throws IOException {
    assertThat(save(saved).err()).contains("Wrote");
    assertThat(save(saved).err()).contains("in place of an earlier result");
    save(saved, "--with=" + saved).assertRefused("among the rules being tuned");
    Files.writeString(saved, "# my note\n", StandardOpenOption.APPEND);
    save(saved).assertRefused("won't be replaced");
    assertThat(Files.readString(saved)).endsWith("# my note\n");
    save(pack.resolve("tuned.rules")).assertRefused("part of the pack");
    assertThat(save(pack.resolve("variants/tuned.rules")).exit()).isZero();
    assertThat(CommandResult.of("check --with=tuned", pack).text()).contains("2 passed");
  }

  private CommandResult save(Path file, String... more) {
    return CommandResult.of(
        Stream.concat(
                Stream.of("tune", pack.toString(), "--over=wall[south]", "--save=" + file),
                Stream.of(more))
            .toList());
  }
}
