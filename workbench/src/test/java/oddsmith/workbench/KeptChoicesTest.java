package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What a designer has chosen outlasts a change of scenario, of rules and of server. */
class KeptChoicesTest extends PageFixture {
  /** Each raider or guard hits half the time, until {@code need} moves. */
  private static final String RULES =
      """
      param need = 4 in 2..6
      enum Foe { orcs, elves }
      param edge: int[Foe] in 0..9
      scenario raid {
        input models = 2 in 1..20
        input foe = orcs
        report hits = count(n in 1..models where d6 >= need) + edge[foe]
      }
      scenario watch {
        input models = 4 in 1..6
        report hits = count(n in 1..models where d6 >= need)
      }
      """;

  @Override
  boolean isExpected(String logged) {
    return logged.contains("net::ERR_");
  }

  private static void awaitHits(String beforeAndAfter) {
    page.await(".differences tbody tr:first-child", beforeAndAfter);
  }

  @Test
  void eachScenarioKeepsItsInputsAndThePinGoesAlong() {
    open(RULES, "set=models=12");
    page.click("#pin");
    page.await("#pin-bar", "Pinned");
    page.retype("#set-need", "2");
    awaitHits("6 10");

    page.select("#scenario", "watch");
    awaitHits("2 3.33");
    assertThat(page.value("#set-models")).isEqualTo("4");
    page.reloadAt("in-raid=models=12");
    awaitHits("2 3.33");

    page.select("#scenario", "raid");
    awaitHits("6 10");
    assertThat(page.value("#set-models")).isEqualTo("12");
  }

  @Test
  @Tag("slow")
  void aScenarioThatIsRenamedStaysOnShowAndOneThatIsGoneGivesWay() {
    open(RULES, "side=rules&scenario=watch&set=models=6");
    page.click("#pin");
    page.await("#pin-bar", "Pinned");
    page.edit("scenario watch", "scenario vigil");
    awaitHits("3 3");
    assertThat(page.value("#scenario")).isEqualTo("vigil");

    page.edit(
        RULES.substring(RULES.indexOf(" watch")).replace("watch", "vigil"), " a { report x = 1 }");
    TestBrowser.await(() -> assertThat(page.value("#scenario")).isEqualTo("a"));
    page.edit("scenario a { report x = 1 }", "");
    page.await("#toast", "no scenario a", "this is raid");
    awaitHits("1 1");
    assertThat(page.text(".problem")).isEmpty();
  }

  @Test
  @Tag("slow")
  void anOverlaysOwnSettingsAreSetAsideWhileItIsOff() throws IOException {
    write(
        "variants/more.rules",
        """
        # Brings trolls, and a `bonus`
        # for all.
        #
        # A note for its author.
        extend enum Foe { trolls }
        param bonus = 0 in 0..9
        change param need = 4 - bonus in 2..6
        """);
    open(RULES, "with=more&set=bonus=1&set=foe=trolls&set=edge[trolls]=5&set=models=6");
    page.await(HITS, "9 exact");
    page.click("#overlays summary");
    assertThat(page.text("#overlays .description"))
        .isEqualTo("Brings trolls, and a bonus for all.");

    page.click("#overlays input");
    page.await(HITS, "3 exact");
    assertThat(page.text(".set.aside")).contains("bonus", "trolls").doesNotContain("Models");
    assertThat(page.text("#results .command code")).endsWith("raid --set models=6");
    assertThat(page.value("#set-foe")).isEqualTo("orcs");

    page.click("#overlays input");
    page.await(HITS, "9 exact");
    Files.delete(folder.resolve("pack/variants/more.rules"));
    page.await(HITS, "3 exact");
    page.await(".set.aside", "With more");
  }

  @Test
  @Tag("slow")
  void aNewStartOffersTheSettingsOfTheLast() {
    open(RULES, "set=models=10&set=need=2");
    TestBrowser.await(() -> assertThat(server.packs.drafts().choices()).contains("need=2"));
    server.close();
    page.await("#offline", "offer to bring back your settings");
    page.retype("#set-models", "8");
    page.await("#offline", "add this to its end", "models=8");

    open(RULES, "");
    page.await(HITS, "1 exact");
    page.click("#bring-back");
    page.await(HITS, "(25/3)");

    page.click("#changes .link");
    TestBrowser.await(() -> assertThat(server.packs.drafts().choices()).isEmpty());
  }

  @Test
  @Tag("slow")
  void aListAndARecordHaveAControlForEachPart() {
    open(
        """
        enum Style { careful, bold }
        record Ship { crew: int, fast: bool }
        param styles: Style[up to 3] = [careful, careful]
        param ship = Ship(10, false)
        scenario raid {
          report hits = count(one in styles where one == bold) + ship.crew + number(ship.fast) * 100
        }
        """,
        "");
    assertThat(page.text("#controls input[type=text]")).isEmpty();
    page.click("fieldset:has(#add-styles) summary");
    page.select("[id='set-styles[2]']", "bold");
    page.await(HITS, "11 exact");
    page.await("#changes", "Styles, 2: Bold");

    page.click("#add-styles");
    page.await("#changes", "Styles: Careful, Bold, Bold");
    assertThat(page.hasFocus("#add-styles[aria-disabled=true]")).isTrue();
    page.select("[id='set-styles[1]']", "bold");
    page.await(HITS, "13 exact");
    page.click("#remove-styles");
    page.await(HITS, "12 exact");

    page.click("fieldset:has([id='set-ship.crew']) summary");
    page.retype("[id='set-ship.crew']", Keys.BACK_SPACE);
    page.await(STATUS, "Stale");
    page.type("20");
    page.click("[id='set-ship.fast']");
    page.await(HITS, "122 exact");
  }

  @Test
  @Tag("slow")
  void aTrialShowsWhatEachRowGaveAndTheNextOpensAtItsStart() {
    open(
        """
        chart toll on d2 { 1-2 "Swamped" -> d1 + 6 }
        scenario raid {
          for month in 1..3 { report lost += toll(); show month "Month {month}" }
        }
        """,
        "");
    page.click("#tab-trial");
    page.await(".chapter h3", "Month 1");
    page.click("#rolls summary");
    page.await(".steps [data-kind=result]", "gives 7");
    page.click("#later");
    page.await(".chapter h3", "Month 2");
    page.click("#next-trial");
    page.await("#trial h2", "trial 2");
    assertThat(page.text(".chapter h3")).isEqualTo("Month 1");
  }
}
