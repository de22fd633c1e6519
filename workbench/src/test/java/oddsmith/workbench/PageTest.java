package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import oddsmith.reports.printouts.ComparisonPrintout;
import oddsmith.reports.printouts.RunPrintout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The main ways through the page, by mouse and by keyboard. */
class PageTest extends PageFixture {
  private Setup setup(String scenario, String... overlays) {
    return Game.load(folder.resolve("pack").toString(), List.of(overlays), List.of())
        .setup(scenario, Settings.NONE);
  }

  private static String printedRun(Setup setup) {
    return new RunPrintout(new Runner().run(setup, RunOptions.automatic(1)), List.of()).text();
  }

  @Test
  void controlsMoveTheResultsAndTheAddressHoldsThem() throws IOException {
    open("");
    page.await(HITS, "1.5 (3/2)");
    assertThat(page.text("#results .answer-sentence")).startsWith("The average of “Hits” is 1.5");
    assertThat(page.text("h1, .description")).contains("<b>Raids</b>", "who <i>land</i>");

    page.click("#slide-raiders");
    page.type(Keys.END);
    page.await(HITS, "5 exact");
    TestBrowser.await(() -> assertThat(page.browser.getCurrentUrl()).endsWith("set=raiders=10"));
    page.browser.navigate().refresh();
    page.await(HITS, "5 exact");
    assertThat(page.text("#results .command code")).endsWith(" raid --set raiders=10");

    page.click("#results .files button:last-child");
    Path chart = page.downloads.resolve("hits-the-chance-of-each-result.svg");
    TestBrowser.await(
        () -> assertThat(chart).content().contains("<svg", "Raiders: 10", "are exact"));

    for (int width : new int[] {768, 1024, 1366}) {
      page.resize(width, 768);
      assertThat(
              page.browser.executeScript(
                  "return [...document.querySelectorAll('html, .panel')].filter(one => one.scrollWidth > one.clientWidth).length"))
          .isEqualTo(0L);
    }
  }

  @Test
  void byKeyboardAloneAPinnedComparisonIsTheCommandLinesAndBecomesAnOverlay() {
    open("scenario=storm");
    page.await(STATUS, "Sampled from 100,000 trials");
    assertThat(printedRun(setup("storm"))).contains("Chance " + page.text("#results .tile dd"));

    page.tabTo("#pin");
    page.type(Keys.ENTER);
    page.await("#pin-bar", "Pinned");
    page.tabTo("#set-need");
    page.type(Keys.ARROW_DOWN);
    page.await("#results .command code", "storm --try need=3 --trials 100000 --seed 1");
    Setup base = setup("storm");
    List<Change> tried = List.of(Change.parse("need=3", base));
    ComparisonResult comparison =
        ComparisonResult.of(new Runner(), base, tried, RunOptions.automatic(1), Margin.OF_VERDICTS);
    String figures = page.text(".differences td:not(:last-child)");
    assertThat(figures).contains("±");
    assertThat(new ComparisonPrintout(comparison, List.of()).text())
        .containsIgnoringWhitespaces(figures + " higher");
    assertThat(page.text(".verdict")).endsWith("Higher");
    assertThat(page.text("#results .answer-sentence")).contains(" rises from ");

    page.tabTo("#save-overlay");
    page.type(Keys.ENTER);
    page.await("#naming-preview", "change param need = 3 in 2..6");
    page.type("sharper", Keys.ENTER);
    page.await("#results .command code", "storm --try sharper --trials 100000 --seed 1");
    assertThat(page.text(".differences td:not(:last-child)")).isEqualTo(figures);
    assertThat(printedRun(setup("raid", "sharper"))).contains("Mean 2,");
    assertThat(page.hasFocus("#save-overlay")).isTrue();
  }

  @Test
  @Tag("slow")
  void noTableOfAComparisonIsCutOffOnAPhone() {
    open("scenario=storm&trials=1000");
    page.click("#pin");
    page.await("#pin-bar", "Pinned");
    page.resize(360, 740);
    page.retype("#set-need", "5");
    page.await(".differences", "±");
    page.browser.executeScript(
        "document.querySelectorAll('#results details').forEach(one => one.open = true)");
    page.await(".foot table", "±");
    List<?> hidden =
        (List<?>)
            page.browser.executeScript(
                "return [...document.querySelectorAll('#results .scroll')].map(one => one.scrollWidth - one.clientWidth)");
    assertThat(hidden).hasSize(3).allMatch(pixels -> pixels.equals(0L));
  }

  @Test
  void eachSeatHasAControlForHowItPlays() {
    server =
        TestServer.rules(
            folder,
            """
            scenario race {
              for seat in 1..2 { report score[seat] = choose n in 1..3 for seat by 2 == n }
              goal highest score
            }
            """);
    page.open(server.workbench.address().toString());
    page.await("#results", "Every seat plays by habit.");
    page.tabTo("[id='set-plays[2]']");
    page.type(Keys.ARROW_UP);
    page.await("#results", "Seat 1 plays by habit; seat 2 chooses at random.");
    page.click("#pin");
    page.await("#pin-bar", "Pinned");
    page.tabTo("#set-plays");
    page.type(Keys.END);
    page.await("#results .command code", "--set 'plays[2]=random' --try plays=best");
    page.await("#results", "Seat 1 plays best; seat 2 chooses at random.");
    page.await(".differences", "Score, Seat 1 (average)");
  }

  @Test
  void aFileIsBrokenAndMendedInThePageAndOnDisk() throws IOException {
    Path file = open("side=rules");
    page.await(".cm-dice", "d6");
    page.tabTo(".CodeMirror textarea");
    page.type(Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.END, "y");
    page.await(".CodeMirror .problem", "Did you mean 'need'?");
    assertThat(page.text(".marked-error")).isEqualTo("needy");
    assertThat(page.text(STATUS)).startsWith("Stale");
    assertThat(page.text(HITS)).isEqualTo("1.5 (3/2)");

    page.type(Keys.BACK_SPACE, " + 1");
    page.await(HITS, "1 exact");
    assertThat(page.text(".problem, .marked-error")).isEmpty();
    assertThat(file).as("saving is explicit").hasContent(TestServer.RULES);
    page.control("s");
    TestBrowser.await(() -> assertThat(file).content().contains("d6 >= need + 1\n"));

    Files.writeString(file, TestServer.RULES.replace("strike() =", "strke() ="));
    page.await("#results .problems", "game.rules, line 9");
    Files.writeString(file, TestServer.RULES.replace("d6 >=", "d12 >="));
    page.await(HITS, "2.25 (9/4)");
    page.await(".cm-dice", "d12");

    page.type(Keys.END, " # mine");
    Files.writeString(file, TestServer.RULES);
    page.control("s");
    page.await("#conflict", "game.rules has changed on disk");
    assertThat(file).hasContent(TestServer.RULES);
    assertThat(page.text("#editor .cm-comment")).isEqualTo("# mine");
    page.click("#keep-disk");
    page.await(HITS, "1.5 (3/2)");
    page.tabTo("#tab-results");
  }

  @Test
  void aTrialIsShownRollByRollAndTheScratchBoxGivesOdds() {
    open("set=raiders=4&set=need=2");
    page.click("#tab-trial");
    page.await("#rolls summary", "5 steps");
    String rolls = page.text(".steps [data-kind=roll] .words");
    assertThat(rolls).matches("(d6 rolls [1-6] ?){4}");
    int hits = rolls.replaceAll("d6 rolls 1|d6|\\D", "").length();
    assertThat(page.text("#reported tbody")).isEqualTo("Hits " + hits);

    page.type(Keys.ARROW_RIGHT, Keys.TAB, "4d6kh3");
    page.await("#dice .tile", "12.2446 (15869/1296)");
  }

  @Test
  @Tag("slow")
  void aRunThatFailsLateGivesWayToTheLastGoodResult() throws IOException {
    server = TestServer.rules(folder, RunsTest.SLOW);
    Path file = folder.resolve("pack/game.rules");
    page.open(server.workbench.address() + "#trials=100000000");
    page.await(STATUS, "trials so far");
    page.click("#stop");
    page.await(STATUS, "Stopped");
    String good = page.text("#results .tile");

    String rare = "repeat 2000 { assert d(200000000) > 1 \"struck by lightning\" }";
    Files.writeString(file, RunsTest.SLOW.replace("repeat 20000 { height += d6 }", rare));
    page.await("#results .problems", "truck by lightning", "oddsmith trace");
    assertThat(page.text(STATUS)).startsWith("Stale");
    assertThat(page.text("#results .tile")).isEqualTo(good);
  }

  @Test
  @Tag("slow")
  void aCampaignHasAFilterAndItsMapMonthByMonth() {
    server = new TestServer("yarlreck", folder);
    page.open(server.workbench.address() + "#scenario=campaign&view=trial&trials=200");
    page.await("#trial h2", "trial 1");
    String first = map();
    page.click("#chapter");
    page.type(Keys.END);
    assertThat(map()).isNotEqualTo(first);

    page.await("#controls", "Players");
    page.click("#setting-filter");
    page.type("sailing target");
    page.await(".control .name", "Sailing target");
    assertThat(page.text(".control .name")).doesNotContain("Players");
  }

  private static String map() {
    return (String)
        page.browser.executeScript("return document.querySelector('.map svg').outerHTML");
  }
}
