package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.runtime.TrialBlock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --measure}, {@code --where}, {@code --by} and {@code --rows}, as a user meets them. */
class MeasureFlagsTest {
  private static final String RULES =
      """
      param edge = 0 in 0..1
      enum Side { red, blue }
      scenario duel {
        let a = d6 + edge
        let b = d6
        report a = a
        report b = b
        report winner = if a > b { red } else { blue }
        report gold[if a > b { red } else { blue }][a] = b * -100000
        if a == 6 { report crit = b > 3 }
        if d(3000) == 1 { report relic[d4] = d6 }
      }
      expect "even" duel: mean(a) / mean(b) between 0.9 and 1.1
      expect "ahead" duel: chance(a > b) >= 50%
      view "Lead" duel: mean(a - b) by winner, edge
      """;

  @TempDir Path folder;
  private Path pack;
  private Path rows;

  @BeforeEach
  void writePack() throws IOException {
    pack = Files.writeString(folder.resolve("duel.rules"), RULES);
    rows = folder.resolve("rows.csv");
  }

  private CommandResult command(String words, Object... more) {
    String[] parts = (words + " ").split(" ", 2);
    List<String> args = new ArrayList<>(List.of(parts[0], pack.toString()));
    Stream.concat(
            Arrays.stream(parts[1].split(" ")).filter(word -> !word.isEmpty()), Arrays.stream(more))
        .forEach(word -> args.add(word.toString()));
    return CommandResult.of(args);
  }

  @Test
  void jsonHasEachMeasureUnderItsTextAndSaysWhatWasKept() {
    JsonNode run =
        command(
                "run --format json --by winner --where a>=5 --measure",
                " (chance(a>b))",
                "--measure",
                "1 / (mean(b) - 3.5)")
            .json();
    assertThat(run.at("/measures/ (chance(a>b))/fraction").asText()).isEqualTo("3/4");
    assertThat(run.get("measures").get("1 / (mean(b) - 3.5)").toString())
        .isEqualTo("{\"value\":null,\"low\":null,\"high\":null,\"remark\":\"it divides by zero\"}");
    assertThat(run.at("/where/condition").asText()).isEqualTo("a>=5");
    assertThat(run.at("/where/fraction").asText()).isEqualTo("1/3");
    assertThat(run.at("/by/groups/1/value").asText()).isEqualTo("blue");
    assertThat(run.at("/by/groups/1/where/fraction").asText()).isEqualTo("1/4");
    assertThat(run.at("/by/groups/1/reports/b/fraction").asText()).isEqualTo("17/3");
  }

  @Test
  void csvSaysWhichTrialsEachRowIsOver() {
    assertThat(
            command("run --format csv --report b --by winner --measure mean(a-b)").text().lines())
        .startsWith(
            "report,statistic,outcome,value,low,high,fraction,method,trials,by,where",
            "mean(a-b),measure,,0.0,0.0,0.0,0,exact,0,,")
        .anyMatch(
            line ->
                line.startsWith("mean(a-b),measure,,2.33")
                    && line.endsWith(",7/3,exact,0,red,winner == red"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"run --by b", "sweep --over edge", "compare --try edge=1"})
  void aConditionThatNoTrialOrOneTrialMeetsIsSaidPlainly(String words) {
    for (String more :
        List.of(" --where a==7", " --where a==7 --trials 100", " --where a>0 --trials 1")) {
      String asked = words + more + " --measure mean(a)/mean(b) --format ";
      assertThat(command(asked + "text").text()).contains("`a").doesNotContain("NaN");
      assertThat(command(asked + "csv").text())
          .doesNotContain("NaN")
          .satisfies(
              csv ->
                  assertThat(csv.contains(",where") || csv.lines().count() == 1).as(csv).isTrue());
      assertThat(command(asked + "json").json().findValue("where").get("share").isNumber())
          .isTrue();
    }
  }

  @Test
  void compareAndSweepAnswerMeasures() {
    JsonNode change =
        command("compare --try edge=1 --format json --measure chance(a>b)")
            .json()
            .at("/variants/0/measure_differences/chance(a>b)");
    assertThat(change.get("fraction").asText()).isEqualTo("1/6");
    assertThat(
            command("sweep --over edge --format csv --report a --measure mean(a-b)")
                .text()
                .lines()
                .map(line -> line.split(",")[1]))
        .containsExactly("mean(a-b)", "0.0", "1.0");
  }

  @Test
  void checkJudgesThemSampledAndWritesJunit() throws IOException {
    Path junit = folder.resolve("junit.xml");
    JsonNode checks =
        command("check --trials 20k --format json --junit", junit).json().get("checks");
    assertThat(checks.findValuesAsText("verdict")).containsExactly("pass", "fail");
    assertThat(Files.readString(junit)).contains("failures=\"1\"", "chance(a &gt; b)");
  }

  @Test
  void aViewGoesByAReportAndASetting() throws IOException {
    command("report --out", folder.resolve("page")).text();
    try (Stream<Path> files = Files.walk(folder.resolve("page"))) {
      Path data =
          files.filter(file -> file.toString().endsWith("lead.csv")).findFirst().orElseThrow();
      assertThat(Files.readAllLines(data))
          .hasSize(5)
          .anyMatch(line -> line.startsWith("Red,0,2.33"));
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(
      strings = {
        "sweep --over edge --where a==7",
        "compare --try edge=1 --where a==7 --trials 2k",
        "compare --try edge=1 --where b>2",
        "sweep --over edge --trials 2k --where a>9"
      })
  void aPageHasTheMeasuresAndTheCondition(String words) throws IOException {
    command(words + " --report a,crit --measure 1/mean(a-b) --out", folder.resolve("page")).text();
    assertThat(Files.readString(folder.resolve("page/index.html")))
        .contains("Only the trials where", "1/mean(a-b)")
        .doesNotContain("NaN");
  }

  @Test
  @Tag("slow")
  void aComparisonsPageJudgesTheirExpects() throws IOException {
    command("compare --try edge=1 --report a --out", folder.resolve("page")).text();
    assertThat(Files.readString(folder.resolve("page/report.md"))).contains("“ahead”", "58.33%");
  }

  @Test
  void rowsAreTheTracedTrialsOnAnyNumberOfThreads() throws IOException {
    command("run --trials 20k --threads 1 --rows", rows).text();
    List<String> lines = Files.readAllLines(rows);
    command("run --trials 20k --threads 5 --rows", rows).text();
    assertThat(Files.readAllLines(rows)).hasSize(20_001).isEqualTo(lines);
    List<String> headings = List.of(lines.get(0).split(","));
    assertThat(headings).startsWith("trial", "a", "b", "winner", "gold[red][2]");
    int late =
        IntStream.range(1, lines.size())
            .filter(row -> lines.get(row).matches(".*[^,]"))
            .findFirst()
            .orElseThrow();
    assertThat(late).as("the last key turns up after many rows").isGreaterThan(TrialBlock.LANES);
    for (int trial : List.of(1, 2, 257, late, 20_000)) {
      JsonNode traced = command("trace --format json --trial " + trial).json().get("reports");
      assertThat(headings).containsAll(traced::fieldNames);
      assertThat(lines.get(trial))
          .isEqualTo(
              trial
                  + ","
                  + headings.stream()
                      .skip(1)
                      .map(name -> traced.path(name).asText())
                      .collect(Collectors.joining(",")));
    }
  }

  @Test
  void rowsRespectTheConditionAndTheReports() throws IOException {
    command("run --trials 500 --report a,crit --rows", rows).text();
    List<String> sixes =
        Files.readAllLines(rows).stream()
            .filter(line -> line.matches("\\d+,6,.*"))
            .map(line -> line.replace(",6,", ","))
            .toList();
    JsonNode run =
        command("run --trials 500 --format json --where a==6 --report crit --rows", rows).json();
    assertThat(Files.readString(rows)).isEqualTo("trial,crit\n" + String.join("\n", sixes) + "\n");
    assertThat(run.at("/where/trials").asInt()).isEqualTo(sixes.size()).isPositive();
  }

  @Test
  void rowsMarkForeignLettersForExcelAndKeepHeadingsApart() throws IOException {
    Files.writeString(
        pack, "enum Fate { perdu_é }\nscenario s { report trial = 7; report fate = perdu_é }");
    for (int again = 0; again < 2; again++) {
      command("run --trials 1 --rows", rows).text();
      assertThat(Files.readString(rows)).isEqualTo("\uFEFFtrial,trial (2),fate\n1,7,perdu_é\n");
    }
  }

  @Test
  void rowsNeverCostTheUserAFile() throws IOException {
    for (String own :
        List.of("trial,a\r\n1,4\r\n", "trial,a,notes\n1,4,a close game\n", "my notes")) {
      Files.writeString(rows, own);
      command("run --rows", rows).assertRefused("won't be replaced");
      assertThat(Files.readString(rows)).isEqualTo(own);
    }
    Files.writeString(rows, "trial,a\n1,4\n");
    command("run --measure mean(a*b*60000000) --rows", rows)
        .assertRefused("overflow", "first happens in trial");
    assertThat(Files.readString(rows)).isEqualTo("trial,a\n1,4\n");
  }

  @Test
  void whatCantGoTogetherIsRefused() {
    command("run --exact --rows", rows).assertRefused("`--exact`");
    command("run --trials 10 --where a>1 --shard 1/2 --shard-out", rows).assertRefused("`--shard`");
    command("run --by relic[*]").assertRefused("one key");
    command("run --by winer").assertRefused("winner");
    command("run --where a/b>1").assertRefused("round");
  }
}
