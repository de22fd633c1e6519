package oddsmith.reports.balance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.rulings.Rulings;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.Samples;
import oddsmith.reports.model.Document;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class ComparisonDocumentTest {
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
            ComparisonDocument.of(
                assault,
                ComparisonResult.of(runner, assault, changes, Samples.EXACT, Margin.OF_VERDICTS),
                ""));
    assertThat(
            Samples.rows(page.getElementById("ranking")).stream()
                .map(row -> row.get(0) + " " + row.get(3)))
        .containsExactly("Ladders: Twice +25.00 pts", "Weather: Rain -16.67 pts");
    assertThat(Samples.rows(page.getElementById("ladders-twice")).get(0))
        .containsExactly("Gets over", "Higher", "50.00%", "75.00%", "+25.00 pts");
    assertThat(page.getElementById("findings").text())
        .contains("The chance of “Gets over” falls from 50.00% (exact) to 33.33% (exact).");
  }

  @Test
  void rulingsSayWhichReadingMatters() {
    Element page =
        page(
            ComparisonDocument.of(
                assault, Rulings.of(runner, assault, Samples.EXACT, Margin.OF_VERDICTS), ""));
    assertThat(page.select(".finding.change").text())
        .contains("Ladders: Twice", "rises from 50.00% (exact) to 75.00% (exact)");
  }

  @Test
  void aSweepOfThreeSettingsGetsAPanelForEachValueOfOne() {
    Sweep sweep =
        Sweep.of(
            runner,
            oddsmith.experiments.sweep.ParameterGrid.parse(
                assault, List.of("ladders", "wall", "weather")),
            Samples.EXACT);
    Element page = page(SweepDocument.of(assault, sweep, ""));
    assertThat(Samples.rows(page.selectFirst("#assault figure")))
        .hasSize(6)
        .contains(List.of("Twice", "Keep", "55.56%", "30.56%"));
    assertThat(page.getElementById("rulings").text()).doesNotContain("it breaks");
  }

  private static final String RACE =
      """
      param edge = 0 in 0..3 "Added to the first seat's roll"
      scenario race {
        let first = d6 + edge > 3
        for seat in 1..2 { report won[seat] = (seat == 1) == first }
      }
      expect "No seat is favoured" race: mean(won[*]) between 30% and 70%
      """;

  @Test
  void aComparisonSaysWhichChecksAChangeBreaksAndMends() {
    Setup fair = Samples.game(RACE).setup("race", Settings.NONE);
    Setup tilted = fair.with(Settings.parse("edge=2"));
    Element broken = compared(fair, "edge=2");
    assertThat(broken.select(".finding.fail").text())
        .contains(
            "With “Edge: 2”, “No seat is favoured” no longer holds",
            "becomes 83.33% (exact) for Seat 1");
    assertThat(broken.select("figure").get(1).text())
        .contains("Fair share: 1 in 2", "Expected: 30% to 70%");
    assertThat(compared(tilted, "edge=1").select(".finding.pass").text()).contains("now holds");
  }

  @Test
  void aCheckOfEveryKeyIsNotJudgedOnSomeOfThem() {
    Setup one = Samples.game(RACE).setup("race", Settings.NONE).only(List.of("won[1]"));
    assertThat(compared(one, "edge=2").getElementById("checks")).isNull();
  }

  private Element compared(Setup base, String change) {
    List<Change> changes = List.of(Change.parse(change, base));
    return page(
        ComparisonDocument.of(
            base,
            ComparisonResult.of(runner, base, changes, Samples.EXACT, Margin.OF_VERDICTS),
            ""));
  }

  @Test
  void aSweepSaysWhereACheckHolds() {
    Setup race = Samples.game(RACE).setup("race", Settings.NONE);
    Sweep sweep =
        Sweep.of(
            runner,
            oddsmith.experiments.sweep.ParameterGrid.parse(race, List.of("edge")),
            Samples.EXACT);
    assertThat(page(SweepDocument.of(race, sweep, "")).getElementById("findings").text())
        .contains(
            "fails in 2 of 4 cases",
            "It holds for “Edge: 0” and “Edge: 1”.",
            "It runs from 50% for edge 0 to 100% for edge 3.");
  }

  @Test
  void awkwardShapesStillDraw() {
    Setup odd =
        Samples.game(Samples.text("shapes"))
            .setup("odd", Settings.NONE)
            .only(List.of("one", "way", "never", "nobody", "some"));
    RunOptions few = RunOptions.trials(50, 1);
    List<Change> changes = List.of(Change.parse("level=3", odd), Change.parse("side=right", odd));
    Element compared =
        page(
            ComparisonDocument.of(
                odd, ComparisonResult.of(runner, odd, changes, few, Margin.OF_VERDICTS), ""));
    assertThat(compared.select(".finding").eachText())
        .satisfiesExactly(
            level -> assertThat(level).contains("Only after it: “Some, Key 3”"),
            side -> assertThat(side).contains("No sure effect"));
    Sweep sweep =
        Sweep.of(runner, oddsmith.experiments.sweep.ParameterGrid.parse(odd, List.of("side")), few);
    assertThat(page(SweepDocument.of(odd, sweep, "")).text())
        .contains(
            "No figure moves by more than luck could explain.", "No trial reached this report.");
  }
}
