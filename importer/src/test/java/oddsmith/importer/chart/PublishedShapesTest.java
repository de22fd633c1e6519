package oddsmith.importer.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.importer.layout.ImportRequest;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tables shaped like published ones, in {@code tables.txt}. Each starts with {@code === FILE}, and
 * any flags. It ends with a line for each chart, {@code --> DICE: CHANCES}, or with {@code --> asks
 * WORDS}.
 */
class PublishedShapesTest {
  static Stream<Named<String>> tables() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(PublishedShapesTest.class.getResourceAsStream("tables.txt"))) {
      return Arrays.stream(
              new String(in.readAllBytes(), UTF_8).replace("\r", "").split("(?m)^=== "))
          .skip(1)
          .map(table -> Named.of(table.lines().findFirst().orElseThrow(), table));
    }
  }

  @ParameterizedTest
  @MethodSource("tables")
  void eachReadsWithItsOddsOrAsks(String table) {
    List<String> parts = List.of(table.split("(?m)^--> "));
    String[] file = parts.get(0).split("\n", 2);
    byte[] bytes = file[1].getBytes(UTF_8);
    ImportRequest request = request(file[0]);
    List<String> expected = parts.stream().skip(1).map(String::strip).toList();
    if (expected.get(0).startsWith("asks ")) {
      assertThatThrownBy(() -> ImportedChart.read(bytes, request))
          .isInstanceOf(DiagnosticException.class)
          .hasMessageContainingAll(
              expected.stream()
                  .map(line -> line.substring("asks ".length()))
                  .toArray(String[]::new));
      return;
    }
    List<ImportedChart> charts = ImportedChart.read(bytes, request);
    ChartText rules = new ChartText(request.file(), charts);
    assertThat(charts).hasSameSizeAs(expected);
    for (int i = 0; i < charts.size(); i++) {
      ImportedChart chart = charts.get(i);
      String[] diceAndChances = expected.get(i).split(": ", -1);
      List<BigFraction> chances =
          Arrays.stream(diceAndChances[1].split(" ")).map(PublishedShapesTest::fraction).toList();
      assertThat(chart.dice().written()).isEqualTo(diceAndChances[0]);
      assertThat(chart.entries())
          .extracting(
              row ->
                  row.ranges().stream()
                      .map(chart::chance)
                      .reduce(BigFraction.ZERO, BigFraction::add))
          .containsExactlyElementsOf(chances);
      Map<String, BigFraction> byLabel = new HashMap<>();
      for (int row = 0; row < chances.size(); row++) {
        byLabel.merge(chart.entries().get(row).value().label(), chances.get(row), BigFraction::add);
      }
      byLabel.values().removeIf(BigFraction.ZERO::equals);
      assertThat(played(rules, i)).containsExactlyInAnyOrderElementsOf(byLabel.values());
    }
  }

  private static ImportRequest request(String words) {
    String[] parts = words.split(" --", -1);
    Map<String, String> flags = new HashMap<>();
    Arrays.stream(parts)
        .skip(1)
        .map(flag -> flag.split(" ", 2))
        .forEach(flag -> flags.put(flag[0], flag[1]));
    return new ImportRequest(
        parts[0],
        flags.get("table"),
        flags.get("column"),
        flags.get("dice"),
        flags.get("weights"),
        false);
  }

  private static BigFraction fraction(String text) {
    String[] sides = (text + "/1").split("/", -1);
    return new BigFraction(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]));
  }

  /** The chance of each result of a chart, when its rules are loaded. */
  private static Collection<BigFraction> played(ChartText rules, int chart) {
    String text =
        String.join("\n", rules.lines())
            + "\nscenario trial { report got = "
            + rules.names().get(chart)
            + "() }";
    Program program =
        Rulebook.of(ParsedPack.ofText("game.rules", text)).program("trial", Settings.NONE);
    return ExactSolver.solve(program, Effort.QUICK).chances().values().iterator().next().values();
  }
}
