package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Extensions, charts that are only read, and reports with two keys, as a user meets them. */
class LookingInsideTest {
  private static final String RAIDS =
      """
      enum Side { red, blue }
      enum Loot { gold, gems }
      param bonus = 0 in 0..1
      chart chest "Chests" on d66 { 11-34 "Poor" -> 1; 35-66 "Rich" -> d6 }
      # What one raid brings.
      rule raid(side: Side, loot: Loot) = d(2 * number(side)) * number(loot) + bonus
      scenario year {
        for side in Side { for loot in Loot { report earned[side][loot] = raid(side, loot) } }
        report found = if choose "Open it?" by d2 == 1 { chest() + chest() } else { d8 }
        report at[d2][-d2] = d2 == 1
        goal highest found
      }
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private JsonNode reports(String words, Object... more) {
    return CommandResult.of(words, more).json().get("reports");
  }

  @ParameterizedTest
  @ValueSource(strings = {"habit", "think,think_trials=8", "best"})
  void anExtensionThatRollsAndWatchesChangesNoTrial(String plays) throws IOException {
    Path watch =
        write(
            "watch.rules",
            """
            extend rule raid { report spied += d6 + chest() }
            extend rule chest { if d6 > result { report lucky += 1 } }
            """);
    JsonNode differences =
        CommandResult.of(
                "compare --trials 300 --format json --set plays=" + plays,
                write("raids.rules", RAIDS),
                "--try",
                watch)
            .json()
            .at("/variants/0/differences");
    assertThat(differences).hasSize(9).allMatch(one -> one.get("trials_differing").asInt() == 0);
  }

  @Test
  void anExtendedChartPlaysAsAChangedCopyDoes() throws IOException {
    Path rules = write("raids.rules", RAIDS);
    write("rows.csv", "Roll,Name,Gold\n26-41,Odd,d4\n");
    Path extended = write("a.rules", "extend chart chest from \"rows.csv\" column \"Gold\"");
    Path copied =
        write("b.rules", "change chart chest on d66 { 11-25 -> 1; 26-41 -> d4; 42-66 -> d6 }");
    String run = "run --trials 2000 --format json";
    assertThat(reports(run, rules, "--with", extended))
        .isEqualTo(reports(run, rules, "--with", copied))
        .isNotEqualTo(reports(run, rules));
    assertThat(CommandResult.of("list --rules", rules, "--with", extended).text())
        .containsSubsequence(
            "chart chest() -> int on d66",
            "11-16, 21-25 \"Poor\" -> 1",
            "26-41 \"Odd\" -> d4",
            "42-46, 51-56, 61-66 \"Rich\" -> d6",
            "# What one raid brings.",
            "rule raid(side: Side, loot: Loot) -> int");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d6 { 1-4 -> 1 }            | 2                    | no row for 5 or 6
          d66 { 11-56 -> 1 }         | 11                   | no row for 61-66
          d6 + n { 1-6 -> 1 }        | 2                    | no row for 7
          d6 { 1-3 -> 1; 3-6 -> 2 }  | 2                    | two rows for 3
          d6 { 1-6 -> 1 }            | 2) + if n > 1 { c.at(2d6) } else { 0 } + (0 | no row for 7-12
          d6 { 1-6 -> 1 }            | 2) + if n > 1 { c.at(0) } else { 0 } + (0   | no row for 0
          """)
  void lintRefusesAFaultInAChartThatIsOnlyReadThoughItRuns(String chart, String roll, String fault)
      throws IOException {
    Path rules =
        write(
            "read.rules",
            "param n = 0\nchart c on %s\nscenario s { report x = c.at(%s) }"
                .formatted(chart, roll));
    CommandResult.of("lint --set n=1", rules).assertRefused(fault);
    assertThat(reports("run --format json", rules).at("/x/mean").asInt()).isOne();
  }

  @Test
  void lintLetsAChartBeReadPastItsDice() throws IOException {
    Path rules =
        write(
            "read.rules",
            "chart c on d6 { 1-6 -> 1; 7+ -> 2 }\nscenario s { report x = c.at(2d6) }");
    assertThat(CommandResult.of("lint", rules).text()).contains("no problems");
  }

  @Test
  void twoKeysPrintAsAGridAndCanBeNarrowedByEither() throws IOException {
    Path rules = write("raids.rules", RAIDS);
    assertThat(CommandResult.of("run --report earned", rules).text().replaceAll(" +", " "))
        .contains("Side Gold Gems\nRed 1.5 (3/2) 3\nBlue 2.5 (5/2) 5");
    assertThat(reports("run --format json --report earned[*][gems],at[2][*]", rules).fieldNames())
        .toIterable()
        .containsExactly("earned[red][gems]", "earned[blue][gems]", "at[2][-2]", "at[2][-1]");
  }

  @Test
  void anExpectCoversJustTheKeysThatItNames() throws IOException {
    String expects =
        """
        expect "a" year: mean(earned[red][*]) <= 3
        expect "b" year: mean(earned[*][gold]) <= 3
        expect "c" year: mean(earned[*][*]) <= 3
        expect "d" year: share(at[3][1]) == 0
        """;
    CommandResult check = CommandResult.of("check", write("raids.rules", RAIDS + expects));
    assertThat(check.out()).contains("1 failed, 3 passed", "5 for Blue, Gems");
  }

  @Test
  void twoKeysSurviveShardsAndBaselines() throws IOException {
    Path rules = write("raids.rules", RAIDS);
    for (String shard : List.of("1", "2")) {
      CommandResult.of(
              "run --trials 600 --shard " + shard + "/2",
              rules,
              "--shard-out",
              folder.resolve(shard))
          .text();
    }
    assertThat(CommandResult.of("merge", folder.resolve("1"), folder.resolve("2")).text())
        .isEqualTo(CommandResult.of("run --trials 600", rules).text());

    Path baseline = folder.resolve("baseline.json");
    CommandResult.of("baseline", rules, "--out", baseline).text();
    assertThat(CommandResult.of("check", rules, "--baseline", baseline).exit()).isZero();
    write("raids.rules", RAIDS.replace("-d2]", "-1]"));
    assertThat(CommandResult.of("check", rules, "--baseline", baseline).out())
        .containsPattern("FAIL .*at\\[1]\\[-2]");
  }
}
