package oddsmith.reports.balance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import oddsmith.engine.Version;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.reports.Samples;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.Exhibit;
import oddsmith.reports.plots.Guides;
import oddsmith.reports.publish.Publication;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Reads the numbers back out of a report. The expected values are counted by hand from the dice.
 */
class BalanceDocumentTest {
  private static final String SIEGE = Samples.text("siege");
  private static final RunOptions SAMPLED = RunOptions.trials(20_000, 7);

  private static Document exact;
  private static Element page;
  private static Map<String, byte[]> files;

  @BeforeAll
  static void write() {
    exact = Samples.report(SIEGE, Samples.EXACT);
    files = Publication.of(exact);
    page = Jsoup.parse(file("index.html"));
  }

  private static String file(String name) {
    return new String(files.get(name), StandardCharsets.UTF_8);
  }

  @Test
  void theTableAndTheChartOfAViewHoldItsOdds() {
    Element figure = page.getElementById("assault-climbing-by-wall-and-weather");
    assertThat(Samples.rows(figure))
        .containsExactly(
            List.of("Wooden fence", "66.67%", "50.00%"),
            List.of("Stone wall", "50.00%", "33.33%"),
            List.of("Keep", "33.33%", "16.67%"));
    assertThat(figure.select(".wide text").eachText())
        .containsSubsequence(
            "Wooden fence", "66.7%", "50%", "Stone wall", "50%", "33.3%", "Keep", "33.3%", "16.7%");
    assertThat(figure.selectFirst(".method").text()).startsWith("All figures are exact.");
  }

  @Test
  void aChartStatesItsOwnConditionsEvenWhenItsRunIsShared() {
    assertThat(exact.exhibits().stream().map(Exhibit::subtitle))
        .containsExactly(
            "", "Wall: Stone wall; Weather: Clear", "Days: 3", "", "Days: 3", "Days: 8", "Days: 3");
  }

  @Test
  void theCsvFileHoldsEveryValueInFull() {
    List<String[]> rows =
        file("plunder-the-whole-haul.csv").lines().map(line -> line.split(",")).toList();
    assertThat(rows.get(0))
        .containsExactly("\uFEFFoutcome", "measure", "value", "low", "high", "method");
    int[] ways = {1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1};
    assertThat(rows).hasSize(1 + 2 * ways.length);
    int left = 216;
    for (int i = 0; i < ways.length; i++) {
      assertThat(rows.get(1 + 2 * i)[0]).isEqualTo(Integer.toString(3 + i));
      assertThat(Double.parseDouble(rows.get(1 + 2 * i)[2])).isEqualTo(ways[i] / 216.0);
      assertThat(Double.parseDouble(rows.get(2 + 2 * i)[2])).isEqualTo(left / 216.0);
      left -= ways[i];
    }
  }

  @Test
  void theShapeOfTheDataPicksTheChart() {
    assertThat(exact.exhibits().stream().map(exhibit -> exhibit.plot().kind().name()))
        .containsExactly("HEAT", "BARS", "HISTOGRAM", "LINES", "STACKED", "BANDS", "DOTS");
    Guides seats = exact.exhibits().get(6).plot().guides();
    assertThat(seats.level()).isCloseTo(1 / 3.0, within(1e-12));
    assertThat(List.of(seats.low(), seats.high())).containsExactly(0.3, 0.4);
  }

  @Test
  void findingsSayWhatIsOutAndByHowMuch() {
    assertThat(page.select("#findings > p").eachText())
        .contains(
            "Of 3 balance checks, 2 fail and 1 passes. “A keep is hard to take” doesn't hold.");
    assertThat(page.select(".finding.fail").eachText())
        .satisfiesExactly(
            keep ->
                assertThat(keep)
                    .contains(
                        "“A keep is hard to take” doesn't hold.",
                        "with wall set to Keep",
                        "at most 25%",
                        "It is 33.33% (exact), which is 8.33 points too high."),
            seats ->
                assertThat(seats)
                    .contains(
                        "For Seat 3 it is 16.67% (exact), which is 13.33 points too low.",
                        "Also out of bounds: Seat 1 at 50.00% (exact)."));
  }

  @Test
  void everyLinkLeadsSomewhere() {
    assertThat(page.select("a").eachAttr("href"))
        .isNotEmpty()
        .allMatch(
            link ->
                link.startsWith("#")
                    ? page.getElementById(link.substring(1)) != null
                    : files.containsKey(link));
    assertThat(page.select("script, [src], link[rel=stylesheet]")).isEmpty();
  }

  @Test
  void itSaysWhatItRestsOn() {
    assertThat(page.getElementById("rulings").text())
        .contains("May a ladder be used twice? No: it breaks", "How many carry the loot 2");
    assertThat(page.getElementById("findings").text()).contains("Nobody starves.", "1 assumption");
    assertThat(page.getElementById("reproducing").text())
        .contains("oddsmith report sample", "Seed: 1", Version.NUMBER);
  }

  @Test
  void postsHoldTheSameTables() {
    assertThat(file("report.md"))
        .contains("| Stone wall | 50.00% | 33.33% |", "(assault-climbing-by-wall-and-weather.png)");
    assertThat(file("report.bbcode.txt")).containsPattern("Stone wall +50.00% +33.33%");
  }

  @Test
  void sampledFiguresCarryTheIntervalsOfTheirRun() {
    Run run = new Runner().run(Samples.game(SIEGE).setup("plunder", Settings.NONE), SAMPLED);
    Element sampled = Jsoup.parse(Samples.html(Samples.report(SIEGE, SAMPLED)));
    Element figure = sampled.getElementById("plunder-who-wins");
    assertThat(Samples.rows(figure)).hasSize(3);
    for (List<String> row : Samples.rows(figure)) {
      IntervalEstimate won = run.summary("won[" + row.get(0) + "]").orElseThrow().mean();
      String[] parts = row.get(1).split("% ± ");
      assertThat(Double.parseDouble(parts[0])).isCloseTo(100 * won.value(), within(0.05));
      assertThat(Double.parseDouble(parts[1]))
          .isBetween(100 * won.error(), 100 * won.error() + 0.1);
    }
    assertThat(figure.selectFirst(".method").text()).contains("20,000 trials", "seed 7");
    assertThat(sampled.select("td.figure").eachText())
        .allMatch(cell -> cell.contains("±") || cell.contains(" to "));
  }

  @Test
  void theSameSeedGivesTheSamePageInAnyLocaleOnAnyThreads() {
    String first = Samples.html(Samples.report(SIEGE, SAMPLED));
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      CaseRunner alone = new CaseRunner(new Runner(1, Progress.SILENT), SAMPLED);
      assertThat(
              Samples.html(
                  BalanceDocument.of(
                      Samples.game(SIEGE), null, Settings.NONE, alone, "oddsmith report sample")))
          .isEqualTo(first);
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void viewsAndExpectsShareTheirRuns() {
    CaseRunner runs = new CaseRunner(new Runner(), Samples.EXACT);
    BalanceDocument.of(Samples.game(SIEGE), "assault", Settings.NONE, runs, "");
    assertThat(runs.all()).as("three walls in two weathers").hasSize(6);
  }

  @Test
  void aCaseThatOnlyAViewNeedsGetsFewerTrials() {
    String forced =
        """
        scenario s { input bonus = 1 in 1..3; force 1; report x = d6 + d6 + bonus }
        view "v" s: mean(x) by bonus
        expect "e" s(bonus: 3): mean(x) >= 0
        """;
    CaseRunner runs = new CaseRunner(new Runner(), RunOptions.automatic(1000, 1));
    BalanceDocument.of(Samples.game(forced), null, Settings.NONE, runs, "");
    assertThat(runs.all().stream().map(run -> run.settings().get(0).value() + ": " + run.trials()))
        .containsExactlyInAnyOrder("1: 1000", "2: 200", "3: 1000");
  }

  @Test
  void aPackWithNoViewsGetsEachReportAndItsInputs() {
    Document plain = Samples.report(SIEGE.substring(0, SIEGE.indexOf("view ")), Samples.EXACT);
    assertThat(plain.exhibits().stream().map(Exhibit::title))
        .contains(
            "Gets over: how often",
            "Landing: the chance of each result",
            "Gets over by wall and weather",
            "Won by seat",
            "Total by days");
    assertThat(Samples.html(plain)).contains("No balance check covers these figures");
  }

  @Test
  void evenSeatsAreNotCalledUneven() {
    String even =
        "scenario race { let first = d6; for seat in 1..6 { report won[seat] = seat == first } }";
    assertThat(Samples.html(Samples.report(even, SAMPLED)))
        .contains("None is surely above or below the fair share of 16.7%")
        .doesNotContain("Uneven");
  }

  @Test
  void aCheckTooNearItsBoundIsUndecided() {
    String near =
        "scenario coin { report heads = d2 == 1 }\nexpect \"Fair\" coin: mean(heads) <= 50%";
    assertThat(
            Jsoup.parse(Samples.html(Samples.report(near, SAMPLED)))
                .select(".finding.undecided")
                .text())
        .contains("too near a bound to be sure of");
  }

  /** At 10,000 trials each bound is four standard errors off: enough for 95%, not for a check. */
  @Test
  void anUndecidedCheckWhoseIntervalClearsTheBoundSaysWhy() {
    String rules =
        "scenario coin { report heads = d2 == 1 }\n"
            + "expect \"Fair\" coin: mean(heads) between 48% and 52%";
    assertThat(
            Jsoup.parse(Samples.html(Samples.report(rules, RunOptions.trials(10_000, 1)))).text())
        .contains("a check needs to be surer than that interval is");
  }

  /** At 10,000 trials an even chance has a 95% interval of 1.96 times half a point each way. */
  @Test
  void aFindingShowsTheSameIntervalAsItsChart() {
    String rules =
        "scenario coin { report heads = d2 == 1 }\nexpect \"Fair\" coin: mean(heads) <= 60%";
    String text =
        Jsoup.parse(Samples.html(Samples.report(rules, RunOptions.trials(10_000, 1)))).text();
    assertThat(
            Pattern.compile("±.[0-9.]*[0-9]")
                .matcher(text)
                .results()
                .map(one -> one.group().substring(2)))
        .hasSizeGreaterThan(1)
        .containsOnly("1.0");
  }

  @Test
  void findingsNameTheKeysThatStandOutFromTheFairShare() {
    assertThat(page.select(".finding.uneven").text())
        .contains(
            "Above the fair share of 33.3%: Seat 1 at 50.00% (exact). Below it: Seat 3 at 16.67% (exact).")
        .doesNotContain("Seat 2");
  }

  @Test
  void aCheckThatPassesSaysWhereItWouldNot() {
    String rules =
        """
        scenario shot { input need = 4 in 2..6; report hit = d6 >= need }
        view "Hits" shot: mean(hit) by need
        expect "Shots can miss" shot: mean(hit) <= 70%
        expect "Half hit" shot: mean(hit) between 10% and 52%
        expect "Pinned" shot: mean(hit) >= 1/2
        """;
    Element findings = Jsoup.parse(Samples.html(Samples.report(rules, Samples.EXACT)));
    assertThat(findings.select(".finding.near").eachText())
        .singleElement()
        .asString()
        .contains("“Half hit” only just holds");
    assertThat(findings.select(".finding.note").text())
        .contains(
            "“Shots can miss” holds as it is set, but not in 1 of the 5 cases charted",
            "It is 83.33% (exact), for need 2.");
  }

  @Test
  void aTableOfAtLeastCurvesSaysSo() {
    String rules =
        "scenario s { input big = false; report x = d4 + number(big) }\nview \"v\" s: x by big";
    Exhibit curves = Samples.firstView(Samples.report(rules, Samples.EXACT));
    assertThat(curves.listing().rows()).contains(List.of("3 or more", "50.00%", "75.00%"));
    assertThat(curves.caption()).isEqualTo("The average is 2.5 for big off and 3.5 for big on.");
  }

  @Test
  void aSureButSlightEdgeIsNotCalledUneven() {
    String slight =
        "scenario race { let first = d100 <= 51; for seat in 1..2 { report won[seat] = (seat == 1) == first } }";
    assertThat(Samples.html(Samples.report(slight, Samples.EXACT)))
        .contains("All are within a tenth of their share.", "Seat 1 at 51.00% (exact)")
        .doesNotContain("Uneven");
  }
}
