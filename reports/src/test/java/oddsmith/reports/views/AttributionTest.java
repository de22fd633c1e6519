package oddsmith.reports.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import oddsmith.experiments.sweep.ParameterGrid;
import oddsmith.experiments.sweep.Sweep;
import oddsmith.reports.Samples;
import oddsmith.reports.balance.BalanceDocument;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.balance.SweepDocument;
import oddsmith.reports.drawing.Mark;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Exhibit;
import org.junit.jupiter.api.Test;

/** A chart's own file says all that decides its figures. */
class AttributionTest {
  private static final String RULES =
      """
      title "Raids"
      assume param need = 4
      param bonus: int[2]
      scenario raid {
        input raiders = 3 in 1..4
        input night = false
        report hit = d6 + raiders + bonus[1] + bonus[2] >= need or night
      }
      view "Hits" raid: mean(hit) by raiders
      """;

  private static Game withOverlay(String file) {
    return Game.of(Samples.game(RULES).book().pack().withOverlayText(file, "const spare = 1"));
  }

  private static Document report(Game game, Settings settings) {
    return BalanceDocument.of(
        game, null, settings, new CaseRunner(new Runner(), Samples.EXACT), "");
  }

  private static String drawn(Document document) {
    Exhibit exhibit = document.exhibits().get(0);
    Samples.assertFits(exhibit.picture(), exhibit.title());
    return Samples.texts(exhibit.picture()).stream()
        .map(Mark.Text::text)
        .collect(Collectors.joining(" "));
  }

  @Test
  void aViewNamesItsPackOverlaysAndAssumptionsButNoFolder() {
    Game game = withOverlay("/home/me/raids/variants/calm-seas/main.rules");
    assertThat(drawn(report(game, Settings.NONE)))
        .contains("From “Raids”, scenario raid, with the overlay calm-seas.")
        .contains("Inputs not named are off", "Assumed – Need: 4.", game.hash().substring(0, 8))
        .doesNotContain("home");
  }

  @Test
  void aComparisonNamesItsBase() {
    Setup base = withOverlay("calm.rules").setup("raid", Settings.parse("raiders=2"));
    List<Change> tried = List.of(Change.parse("need=6", base), Change.parse("need=9", base));
    Document report =
        ComparisonDocument.of(
            base,
            ComparisonResult.of(new Runner(), base, tried, Samples.EXACT, Margin.OF_VERDICTS),
            "");
    assertThat(drawn(report)).contains("Before the change – With the overlay calm; Raiders: 2");
    assertThat(report.exhibits())
        .hasSizeGreaterThan(2)
        .allMatch(one -> one.plot().attribution().contains("overlay calm; Raiders: 2"));
  }

  @Test
  void aSweepNamesItsOverlayAndTheEntriesThatStayFixed() {
    Setup base = withOverlay("calm.rules").setup("raid", Settings.parse("bonus[1]=-2"));
    Sweep sweep =
        Sweep.of(new Runner(), ParameterGrid.parse(base, List.of("bonus[2]=0..2")), Samples.EXACT);
    assertThat(drawn(SweepDocument.of(base, sweep, "")))
        .contains("with the overlay calm. With bonus #1: -2.");
  }

  @Test
  void aLongListOfSettingsIsNotCutShort() {
    String inputs =
        IntStream.rangeClosed(1, 40)
            .mapToObj(i -> "input a_rather_long_name_" + i + " = 7\n")
            .collect(Collectors.joining());
    Game game = Samples.game(RULES.replace("input night", inputs + "input night"));
    assertThat(drawn(report(game, Settings.NONE))).contains("name 40: 7").doesNotContain("…");
  }
}
