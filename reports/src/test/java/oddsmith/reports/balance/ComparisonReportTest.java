package oddsmith.reports.balance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.Comparison;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.Samples;
import oddsmith.reports.document.Document;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class ComparisonReportTest {
  private final Game game = Samples.game(Samples.text("siege"));
  private final Setup assault = game.setup("assault", Settings.NONE);
  private final Runner runner = new Runner();

  private static Element page(Document document) {
    document.exhibits().forEach(exhibit -> Samples.assertFits(exhibit.picture(), exhibit.title()));
    return Jsoup.parse(Samples.html(document));
  }

  @Test
  void aComparisonRanksItsChangesAndShowsBeforeAndAfter() {
    List<Change> changes =
        List.of(Change.parse("weather=rain", assault), Change.parse("ladders=twice", assault));
    Element page =
        page(
            ComparisonReport.of(
                game.outline(), Comparison.of(runner, assault, changes, Samples.EXACT, 0.01), ""));
    assertThat(
            Samples.rows(page.getElementById("ranking")).stream()
                .map(row -> row.get(0) + " " + row.get(3)))
        .containsExactly("Ladders: Twice 25.00 pts (exact)", "Weather: Rain -16.67 pts (exact)");
    assertThat(Samples.rows(page.getElementById("ladders-twice")).get(0))
        .containsExactly("Gets over", "50.00%", "75.00%", "25.00 pts");
    assertThat(page.getElementById("findings").text())
        .contains("The chance of “Gets over” falls from 50.00% (exact) to 33.33% (exact).");
  }

  @Test
  void rulingsSayWhichReadingMatters() {
    Element page =
        page(
            ComparisonReport.of(
                game.outline(), Rulings.of(runner, assault, Samples.EXACT, 0.01), ""));
    assertThat(page.select(".finding.change").text())
        .contains("Ladders: Twice", "rises from 50.00% (exact) to 75.00% (exact)");
  }

  @Test
  void aSweepOfThreeSettingsGetsAPanelForEachValueOfOne() {
    Sweep sweep =
        Sweep.of(
            runner,
            oddsmith.experiments.sweep.Grid.parse(assault, List.of("ladders", "wall", "weather")),
            Samples.EXACT);
    Element page = page(SweepReport.of(game.outline(), sweep, ""));
    assertThat(Samples.rows(page.selectFirst("figure")))
        .hasSize(6)
        .contains(List.of("Twice", "Keep", "55.56%", "30.56%"));
    assertThat(page.getElementById("rulings").text()).doesNotContain("it breaks");
  }
}
