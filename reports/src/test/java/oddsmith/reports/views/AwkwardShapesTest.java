package oddsmith.reports.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.program.Settings;
import oddsmith.engine.program.View;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.Samples;
import oddsmith.reports.drawing.Mark;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.plots.Plot;
import oddsmith.reports.render.html.HtmlRenderer;
import oddsmith.reports.tables.ResultTable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any shape of data draws sensibly in any style. */
class AwkwardShapesTest {
  private static final String SHAPES = Samples.text("shapes");
  private static final RunOptions FEW = RunOptions.trials(300, 1);

  private static Exhibit exhibit(String rules, RunOptions options) {
    return Samples.firstView(Samples.report(rules, options));
  }

  @Test
  void everyReportFitsInEveryStyle() {
    requireAllToFit("by side");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"", "by level in (9, 1, 4, 2, 7)", "by side, level in (1, 9, 14)"})
  void andWhateverElseVaries(String by) {
    requireAllToFit(by);
  }

  private static void requireAllToFit(String by) {
    List<String> asked =
        List.of(
            "one",
            "many",
            "below",
            "huge",
            "tens",
            "tail",
            "flag",
            "way",
            "never",
            "nobody[*]",
            "some[*]",
            "mean(one)",
            "mean(huge)",
            "mean(below), median(below), mean(flag)",
            "mean(never)",
            "mean(nobody[*])",
            "mean(some[*])",
            "share(some[*])",
            "mean(crowd[*])");
    StringBuilder rules = new StringBuilder(SHAPES);
    asked.forEach(
        measure -> rules.append("view \"%s\" odd: %s %s\n".formatted(measure, measure, by)));
    Game game = Samples.game(rules.toString());
    CaseRunner runs = new CaseRunner(new Runner(), FEW);
    for (View view : game.outline().views()) {
      List<Setup> cases = CaseRunner.setups(view, game, Settings.NONE);
      SweepRuns survey = SweepRuns.of(view, cases, runs.of(cases));
      Set<List<Object>> drawn = new HashSet<>();
      for (View.Style style : View.Style.values()) {
        for (ViewExhibit display : ViewExhibit.of(view.title(), view.measures(), style, survey)) {
          Plot chart = display.exhibit().plot();
          if (drawn.add(List.of(chart.kind(), chart.table().factors(), chart.table().cells()))) {
            Samples.assertFits(chart.draw(HtmlRenderer.NARROW), view.title() + " as " + style);
          }
        }
      }
    }
  }

  @Test
  void oneOutcomeIsOneColumn() {
    Exhibit exhibit = exhibit("scenario s { report one = 7 }", Samples.EXACT);
    assertThat(exhibit.caption()).isEqualTo("It is always 7.");
    assertThat(exhibit.listing().rows()).containsExactly(List.of("7", "100%", "100%"));
  }

  @Test
  void fiveThousandOutcomesAreGroupedButAllInTheData() {
    Exhibit exhibit = exhibit("scenario s { report many = d5000 }", Samples.EXACT);
    assertThat(exhibit.listing().rows())
        .hasSize(25)
        .startsWith(List.of("1 to 200", "4.00%", "100%"))
        .endsWith(List.of("4801 to 5000", "4.00%", "4.00%"));
    assertThat(exhibit.data().factor(0).size()).isEqualTo(5000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"d6!", "d66", "30d6 * 7", "d1000 - 700", "d20! - d20!"})
  void theGroupsHoldAllOfTheChance(String dice) {
    ResultTable grid =
        exhibit("scenario s { report x = " + dice + " }", Samples.EXACT).plot().table();
    assertThat(grid.factor(0).size()).isBetween(10, 41);
    assertThat(
            grid.keeping(1, List.of(0)).cells().values().stream()
                .mapToDouble(IntervalEstimate::value)
                .sum())
        .isCloseTo(1, within(1e-6));
  }

  @Test
  void aReportThatNoTrialReachesSaysSo() {
    Exhibit exhibit = exhibit("scenario s { if d6 > 6 { report never = 1 } }", FEW);
    assertThat(exhibit.caption()).isEqualTo("No trial reached this report.");
    assertThat(Samples.texts(exhibit.picture()).stream().map(Mark.Text::text))
        .contains("No trial gives this figure");
  }

  @Test
  void aConditionalReportSaysHowManyTrialsItCounts() {
    assertThat(exhibit("scenario s { if d4 == 1 { report loot = d6 } }", Samples.EXACT).caution())
        .contains("25.00% (exact) of all");
  }
}
