package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest {
  @TempDir Path folder;

  private Path file(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace('/', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1-2 A/3-6 B                 | d6       | 1 | 3
          2-4: A/5-12: B              | 2d6      | 1 | 6
          3-10 A/11-18 B              | 3d6      | 1 | 2
          11-23 A/24-66 B             | d66      | 1 | 4
          111-166 A/211-666 B         | d666     | 1 | 6
          01-05 A/06-00 B             | d100     | 1 | 20
          00-09 A/10-99 B             | d100 - 1 | 1 | 10
          1-3 A/4+ B                  | d6       | 1 | 2
          3 or less A/4+ B            | d6       | 1 | 2
          7 or less A/8+ B            | 2d6      | 7 | 12
          2D6 Mood/1-4 A/5-12 B       | 2d6      | 1 | 6
          Mood (2W6)/1-4 A/5-12 B     | 2d6      | 1 | 6
          Each dawn the leader rolls 1d8 for mood./1-2 A/3+ B | d8 | 1 | 4
          Roll two d6/11-23 A/24-66 B | d66      | 1 | 4
          Roll two d6/1-4 A/5-12 B    | 2d6      | 1 | 6
          Throw an eight-sided die/1-2 A/3+ B | d8 | 1 | 4
          Mood on d8,/Roll,Result/1-2,A/3+,B | d8 | 1 | 4
          d4+d6,Result/2,A/3-10,B     | d4 + d6  | 1 | 24
          2d6–1,Result/1-3,A/4-11,B   | 2d6 - 1  | 1 | 6
          2d4kh1,Result/1,A/2-4,B     | 2d4kh1   | 1 | 16
          d6 (1-6),Result/1,A/2-6,B   | d6       | 1 | 6
          d% Mood/00-09 A/10-99 B     | d100 - 1 | 1 | 10
          2d6 gold is paid./1 A/2-6 B | d6       | 1 | 6
          D8,Result/1-3,A/4+,B        | d8       | 3 | 8
          """)
  void theDiceAreWorkedOutAndNamed(String lines, String dice, int top, int bottom)
      throws IOException {
    CommandResult call = CommandResult.of("import --format json", file("chart.txt", lines));
    assertThat(call.json().get("dice").asText()).isEqualTo(dice);
    assertThat(call.json().at("/rows/0/chance").asDouble())
        .isCloseTo((double) top / bottom, within(1e-12));
    assertThat(call.err()).contains("assumed " + dice + ", because");
  }

  @Test
  void aMarkdownTitleNamesTheDice() throws IOException {
    Path table = file("mood.md", "## Mood (2d6)/| Roll | Mood |/|-|-|/| 1-4 | A |/| 5-12 | B |");
    assertThat(CommandResult.of("import", table).text()).contains("on 2d6 {");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d4 Mood/1-4 A/5-6 B                  | it says `d4 Mood`, but the rolls run from 1 to 6
          d4,Mood/1-4,A/5-6,B                  | it says `d4`, but the rolls run from 1 to 6
          Mood (d8)/1-4 A/5-6 B                | no row for 7-8
          Roll d6 or d8/1-2 A/3+ B             | `--dice d6` or `--dice d8`
          Roll two dice/1-4 A/5-12 B           | `--dice 2d6` or `--dice d12`
          1-4 A/5-12 B//Use 2d6 for this.      | `--dice 2d6` or `--dice d12`
          Roll d6, reroll 1s/1-2 A/3+ B        | more than plain dice
          d6 times Luck/1-2 A/3+ B             | more than plain dice
          Roll 2d6, keep the best/1-2 A/3+ B   | more than plain dice
          """)
  void whereTheTextAndTheRollsLeaveDoubtItAsks(String lines, String cause) throws IOException {
    CommandResult.of("import", file("chart.txt", lines)).assertRefused(cause);
  }

  @Test
  void givenDiceOverrideTheGuess() throws IOException {
    CommandResult call =
        CommandResult.of("import --format json --dice d10+1", file("chart.txt", "2-4 A/5+ B/0 C"));
    JsonNode json = call.json();
    assertThat(json.has("pack")).isFalse();
    assertThat(json.at("/rows/1").toString())
        .isEqualTo("{\"from\":5,\"to\":11,\"label\":\"B\",\"chance\":0.7}");
    assertThat(call.err()).contains("can never be rolled", "chart.txt:3").doesNotContain("assumed");
  }

  @Test
  void whatItPrintsRunsInAPackWhateverTheLabels() throws IOException {
    String labels =
        "Wizard's Tower/Wizards tower/Roll/If/Match/Return/2d6 rats/D6/Move 4\" {on} \\/Дракон/True/Wizard's Tower";
    StringBuilder lines = new StringBuilder();
    int roll = 0;
    for (String label : labels.split("/", -1)) {
      lines.append(++roll).append(": ").append(label).append('/');
    }
    String rules = CommandResult.of("import", file("Odd events.txt", lines.toString())).text();
    Path pack =
        Files.writeString(
            folder.resolve("game.rules"), rules + "scenario month { report event = odd_events() }");
    assertThat(CommandResult.of("run", pack).text())
        .contains("Wizard's Tower", "1/6", "1/12", "Move 4\" {on} \\", "Дракон", "2d6 rats");
  }

  @Test
  void aChartThatTakesAModifierHasItAsItsArgument() throws IOException {
    Path chart = file("fate.txt", "Roll a d6, add one if you won/1-6 Well/7 Famous");
    String rules = CommandResult.of("import", chart).text();
    assertThat(rules).contains("chart fate(bonus: int = 0) -> FateResult on d6 + bonus {");
    Path pack =
        Files.writeString(
            folder.resolve("game.rules"), rules + "scenario s { report end = fate(1) }");
    assertThat(CommandResult.of("run", pack).text()).containsPattern("Famous .* 1/6");
    assertThat(CommandResult.of("import", file("fate.txt", "1-6 Well/7 Famous")).err())
        .contains("--dice \"d6 + bonus\"")
        .doesNotContain("d7");
  }

  @Test
  void severalChartsAreNamedInEachFormat() throws IOException {
    Path table = file("foes.csv", "Foe,Moor,Fen/Elk,1-3,1/Eel,4,2-4");
    assertThat(CommandResult.of("import", table).text())
        .containsOnlyOnce("enum")
        .contains("chart foes_moor -> FoesResult \"Moor\" on d4 {", "chart foes_fen ->");
    JsonNode json = CommandResult.of("import --format json", table).json();
    assertThat(json.at("/charts/1/name").asText()).isEqualTo("foes_fen");
    assertThat(json.at("/charts/1/rows/0/chance").asDouble()).isEqualTo(0.25);
    assertThat(json.at("/rows")).isEqualTo(json.at("/charts/0/rows"));
    assertThat(CommandResult.of("import --format csv", table).text().lines())
        .startsWith("from,to,label,chance,chart")
        .endsWith("2,4,Eel,0.75,foes_fen");
  }

  @Test
  void aRowThatTakesTwoRollsStaysOneRow() throws IOException {
    Path table = file("sky.csv", "d6,d6,Sky/1-3,1-3,Rain/1-3,4-6,Fog/4-6,1-6,Sun");
    assertThat(CommandResult.of("import --format json", table).json().at("/rows/0").toString())
        .isEqualTo(
            "{\"from\":11,\"to\":33,\"label\":\"Rain\",\"chance\":0.25,\"rolls\":\"11-13, 21-23, 31-33\"}");
  }

  @Test
  void numbersStayNumbers() throws IOException {
    assertThat(
            CommandResult.of("import --dice d6", file("gold.csv", "Roll,Gold/1-4,-5/5-6,+20"))
                .text())
        .isEqualTo("chart gold -> int on d6 {\n  1-4 -> -5\n  5-6 -> 20\n}\n");
    assertThat(CommandResult.of("import", file("gold.csv", "Roll,Gold/1-4,–5/5-6,−20")).text())
        .contains("1-4 -> -5\n  5-6 -> -20");
  }

  @Test
  void theSpyChartAsPrintedHasBothItsFaultsNamed() throws IOException {
    CommandResult.of("import", file("spy.txt", "1 Caught/2 Injury/3 Raid/4 Plans/4 Wells/6 Poison"))
        .assertRefused("two rows for 4, on lines 4 and 5", "no row for 5", "spy.txt:5:1");
  }

  @Test
  void badInputIsRefused() throws IOException {
    CommandResult.of("import", file("short.txt", "1-2 A/3-5 B"))
        .assertRefused("from 1 to 5", "--dice d5");
    CommandResult.of("import", file("d66.txt", "11-36 A/41-65 B"))
        .assertRefused("no row for 66", "assumed d66");
    CommandResult.of("import --dice d6>3", file("a.txt", "1-6 A"))
        .assertRefused("`--dice` takes dice");
    CommandResult.of("import --dice 2d6)", file("a.txt", "1-6 A")).assertRefused("--dice:1:4");
    CommandResult.of("import", file("empty.csv", "")).assertRefused("holds no chart");
    CommandResult.of("import", folder.resolve("missing.csv")).assertRefused("there is no file");
    CommandResult.of("import", Files.write(folder.resolve("big.csv"), new byte[5 << 20]))
        .assertRefused("larger than the limit");
  }
}
