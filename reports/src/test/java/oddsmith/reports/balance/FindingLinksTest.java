package oddsmith.reports.balance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.Samples;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Finding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finding links to a chart on which its figure can be read, or to none. */
class FindingLinksTest {
  private static final String RULES =
      """
      param raiders = 2 in 1..3
      scenario raid {
        report seen = d6 > 3
        report wounds = raiders * d6
        for side in 1..2 { report loot[side] = side * d3 }
      }
      view "Average wounds by raiders" raid: mean(wounds) by raiders
      view "Light wounds" raid: chance(wounds <= 2)
      view "Every result" raid: wounds
      view "Heavy wounds" raid: chance(wounds >= 10)
      view "The first side" raid: mean(loot[1])
      view "Both sides" raid: mean(loot[*])
      """;

  private static String linkOf(Document document, String headline) {
    Finding finding =
        document.sections().stream()
            .flatMap(section -> section.elements().stream())
            .filter(Finding.class::isInstance)
            .map(Finding.class::cast)
            .filter(one -> one.headline().contains(headline))
            .findFirst()
            .orElseThrow();
    return finding.evidence() == null ? "" : finding.evidence().title();
  }

  @ParameterizedTest
  @CsvSource({
    "mean(wounds), Average wounds by raiders",
    "chance(wounds >= 10), Heavy wounds",
    "chance(wounds >= 6), Every result",
    "mean(loot[2]), Both sides",
    "mean(loot[*]), Both sides",
    "chance(loot[2] >= 4), ''"
  })
  void inAReport(String measure, String chart) {
    String rules = RULES + "expect \"Mild\" raid: " + measure + " <= 0";
    assertThat(linkOf(Samples.report(rules, Samples.EXACT), "Mild")).isEqualTo(chart);
  }

  @Test
  void inASweepOfAverages() {
    String checks =
        """
        expect "Mild" raid: mean(wounds) <= 4
        expect "Never grave" raid: chance(wounds >= 10) <= 0
        """;
    Setup raid = Samples.game(RULES + checks).setup("raid", Settings.NONE);
    Sweep sweep =
        Sweep.of(new Runner(), ParameterGrid.parse(raid, List.of("raiders")), Samples.EXACT);
    Document document = SweepDocument.of(raid, sweep, "");
    assertThat(linkOf(document, "Mild")).startsWith("Wounds");
    assertThat(linkOf(document, "Never grave")).isEmpty();
  }

  @Test
  void inAComparisonThatMovesAnAverageAndNoChance() {
    Setup raid = Samples.game(RULES).setup("raid", Settings.NONE);
    List<Change> more = List.of(Change.parse("raiders=3", raid));
    ComparisonResult result =
        ComparisonResult.of(new Runner(), raid, more, Samples.EXACT, Margin.OF_VERDICTS);
    assertThat(linkOf(ComparisonDocument.of(raid, result, ""), "Raiders")).startsWith("Averages");
  }
}
