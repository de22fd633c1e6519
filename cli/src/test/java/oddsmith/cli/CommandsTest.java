package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import oddsmith.cli.commands.Commands;
import oddsmith.engine.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class CommandsTest {
  @TempDir Path folder;

  @Test
  void oddsGivesFractionsAndAHistogram() {
    JsonNode value = CommandResult.of("odds 4d6kh3 --format json").json().at("/reports/value");
    assertThat(value.get("fraction").asText()).isEqualTo("15869/1296");
    assertThat(value.at("/distribution/15/value").asInt()).isEqualTo(18);
    assertThat(value.at("/distribution/15/fraction").asText()).isEqualTo("7/432");
    assertThat(CommandResult.of("odds 2d6").text())
        .contains("Solved exactly", "Mean 7, standard deviation 2.4152", "median 7")
        .containsPattern("7 +16.67% +1/6 +58.33% +58.33% +█{24}\n");
  }

  @Test
  void oddsTakesSeveralExpressionsAndALeadingMinus() {
    JsonNode runs = CommandResult.of("odds -d6 -2+d4 2D6x10 --format json").json().get("runs");
    assertThat(runs.findValues("mean"))
        .extracting(JsonNode::asDouble)
        .containsExactly(-3.5, 0.5, 70.0);
    assertThat(CommandResult.of("odds 2d6 d12 d6>4").text())
        .containsPattern("12 +2.78% +8.33%")
        .contains("33.33% (1/3)");
  }

  @Test
  void anEndlessTailIsOwnedUpTo() {
    JsonNode run = CommandResult.of("odds d6! --format json").json();
    assertThat(run.get("unresolved").asDouble()).isBetween(1e-30, 1e-12);
    assertThat(run.findValues("fraction")).isEmpty();
    assertThat(CommandResult.of("odds d6!").text()).contains("is left out");
  }

  @Test
  void aRunHasTheFixedShape() {
    JsonNode run =
        CommandResult.of("run RAID --trials 2e4 --seed 7 --set night=true --format json").json();
    assertThat(run.get("method").asText()).isEqualTo("sampled");
    assertThat(List.of(run.get("trials").asInt(), run.get("seed").asInt()))
        .containsExactly(20_000, 7);
    assertThat(run.get("settings").toString())
        .contains("\"night\":true", "\"ties\":\"raiders\"", "\"bonus\":[0,1,0]");
    assertThat(run.at("/reports/ending").has("mean")).isFalse();
    assertThat(run.at("/reports/ending/distribution/0/value").asText()).isEqualTo("sacked");
    assertThat(run.at("/reports/won_as[crows]/distribution/1/value").isBoolean()).isTrue();
    assertThat(run.at("/reports/miracle/share").asDouble(-1)).isZero();
    assertThat(run.at("/reports/miracle").has("mean")).isFalse();
    assertThat(run.at("/reports/loot/mean").asDouble()).isCloseTo(7, within(0.1));
  }

  @Test
  void resultsListTheirAssumptionsAndCaveats() {
    assertThat(CommandResult.of("run RAID").text())
        .contains("1 is the modeller's guess", "Walls <b>aren't</b>")
        .doesNotContain("loot_dice=2");
    assertThat(CommandResult.of("run RAID --all").text())
        .contains("loot_dice=2", "ties=raiders", "Walls <b>aren't</b>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "odds 3d6 d20",
        "list",
        "list RAID",
        "lint RAID",
        "run RAID",
        "run RAID --trials 1",
        "trace RAID --trial 3",
        "compare RAID --try wall=3 bloody --trials 2000",
        "compare RAID --try wall=3 --trials 1",
        "sweep RAID --over wall night --trials 500",
        "tune RAID --over wall --target mean(won_as[*])=50%",
        "rulings RAID",
        "check RAID"
      })
  void everyCommandHasEveryFormat(String command) {
    JsonNode json = CommandResult.of(command + " --format json").json();
    assertThat(json.get("schema").asInt()).isEqualTo(1);
    assertThat(json.get("version").asText()).isEqualTo(Version.NUMBER);
    assertThat(json.get("pack").asText()).matches("[0-9a-f]{16}");
    List<String> csv =
        CommandResult.of(command + " --format csv")
            .text()
            .replaceAll("\"[^\"]*\"", "")
            .lines()
            .toList();
    assertThat(csv.stream().map(line -> line.split(",", -1).length).distinct()).hasSize(1);
    assertThat(CommandResult.of(command).text())
        .isNotBlank()
        .doesNotContain("NaN", "Infinity", "null");
    assertThat(CommandResult.of(command + " --format markdown").text())
        .isNotBlank()
        .doesNotContain("<b>");
  }

  @Test
  void aTraceShowsTheTrialThatARunPlays() {
    JsonNode run =
        CommandResult.of("run RAID --trials 1 --seed 9 --format json").json().get("reports");
    JsonNode trace =
        CommandResult.of("trace RAID --trial 1 --seed 9 --format json").json().get("reports");
    assertThat(trace.size()).isGreaterThan(2);
    trace
        .properties()
        .forEach(
            one ->
                assertThat(run.get(one.getKey()).at("/distribution/0/value"))
                    .isEqualTo(one.getValue()));
  }

  @Test
  void aTraceCanBeForced() {
    assertThat(CommandResult.of("trace RAID --set night=true --force losses=6,3").text())
        .contains("+1 Night", "Heavy", "reports fallen = 4");
    assertThat(
            CommandResult.of("trace --expression 2d6 --force 6,1 --format json")
                .json()
                .at("/reports/value")
                .asInt())
        .isEqualTo(7);
  }

  @Test
  void aComparisonHasTheFixedShape() {
    JsonNode json =
        CommandResult.of("compare RAID --try wall=3,night=true --try bloody --format json").json();
    assertThat(json.at("/base/method").asText()).isEqualTo("exact");
    assertThat(json.at("/variants/0/differences/ending=sacked/fraction").asText()).isEqualTo("1/3");
    assertThat(json.at("/variants/1/name").asText()).isEqualTo("bloody");
    assertThat(json.at("/variants/1/differences/fallen/verdict").asText()).isEqualTo("higher");
    assertThat(json.at("/variants/1/differences/loot/verdict").asText()).isEqualTo("same");
  }

  @Test
  void comparesTwoFolders() throws IOException {
    String rules = Files.readString(Path.of(CommandResult.RAID, "raid.rules"));
    Files.writeString(folder.resolve("raid.rules"), rules.replace("wall = 4", "wall = 5"));
    JsonNode json = CommandResult.of("compare RAID --format json --try", folder).json();
    assertThat(json.at("/variants/0/differences/ending=sacked/fraction").asText())
        .isEqualTo("-1/6");
  }

  @Test
  void checkHasAnExitCodeForEachVerdictAndWritesJunit() throws Exception {
    Path xml = folder.resolve("balance.xml");
    assertThat(CommandResult.of("check RAID").exit()).isZero();
    assertThat(CommandResult.of("check RAID --trials 100").exit()).isEqualTo(3);
    assertThat(CommandResult.of("check RAID --set bonus[crows]=2 --junit", xml).exit())
        .isEqualTo(1);
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    Element failure = (Element) suite.getElementsByTagName("failure").item(0);
    assertThat(((Element) failure.getParentNode()).getAttribute("name"))
        .isEqualTo("No clan <dominates>");
    assertThat(failure.getAttribute("message")).contains("83.33% (5/6) for =1+1");
    assertThat(failure.getTextContent()).isEqualTo(failure.getAttribute("message"));
    double share = Double.parseDouble(((Element) failure.getParentNode()).getAttribute("time"));
    assertThat(Double.parseDouble(suite.getAttribute("time")))
        .isPositive()
        .isGreaterThanOrEqualTo(share);
  }

  @Test
  void aBaselineGuardsWhatNoExpectationDoes() {
    Path file = folder.resolve("baseline.json");
    assertThat(CommandResult.of("baseline RAID --out", file).text()).contains("Recorded");
    assertThat(CommandResult.of("check RAID --baseline", file).exit()).isZero();
    CommandResult drifted =
        CommandResult.of("check RAID --with bloody --format markdown --baseline", file);
    assertThat(drifted.exit()).isEqualTo(1);
    assertThat(drifted.out()).contains("| FAIL | baseline: raid fallen |");
  }

  @Test
  void precisionNamesWhatItCouldNotSettle() {
    CommandResult call =
        CommandResult.of("run RAID --precision 0.1% --max-trials 20k --report loot --format json");
    assertThat(call.json().get("unsettled").toString()).isEqualTo("[\"loot\"]");
    assertThat(call.err()).contains("not settled", "loot");
  }

  @Test
  void everyCommandHasHelpWithExamples() {
    for (String name : Commands.NAMES) {
      assertThat(CommandResult.of("--help").text()).contains("  " + name + " ");
      assertThat(CommandResult.of(name + " --help").text())
          .contains("Examples:", "  oddsmith " + name)
          .doesNotContain("%%");
    }
  }
}
