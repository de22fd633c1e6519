package oddsmith.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Each tool, from its first click. Every expected figure is worked out from the rules by hand. */
class ToolsPageTest extends PageFixture {
  /** A side hits on {@code need} or more, and giants on one less. */
  private static final String RULES =
      """
      title "<b>Brawls</b>"
      enum Kin { folk "<i>Folk</i>", giants }
      param need = 5 in 2..6 "The roll to hit"
      ruling ties "Who wins a tie?" { defender_wins, attacker_wins }
      rule hits(kin: Kin) = d6 + (if kin == giants { 1 } else { 0 }) >= need
      rule never_used() = d4
      scenario brawl "A brawl" {
        input attacker: Kin
        input defender: Kin
        let blow = hits(attacker)
        let parry = hits(defender)
        report lands = blow
        report wins = blow and (not parry or ties == attacker_wins)
      }
      scenario gamble {
        let first = d6
        let again = choose "Roll again?" redo in [false, true] by (if redo { 0 } else { 1 })
        report face = if again { d6 } else { first }
        goal highest face
      }
      view "Blows by kin" brawl: mean(lands) by attacker
      expect "Half the blows land" brawl: mean(lands) between 45% and 55%
      """;

  /** Its random map is one port, and each port earns 10. */
  private static final String MAPPED =
      """
      use "std/hexmap"
      record Plot { hex: int, lake: int, realm: int, port: bool }
      record Isle { plot: Plot[up to 9] }
      const given_map = Isle()
      scenario trade {
        var now = given_map
        if now.plot.size == 0 { now.plot.add(Plot(hex: 200, port: true)) }
        show now "Market day"
        report income = 10 * count(plot in now.plot where plot.port)
      }
      """;

  private static final String ANSWER = ".tool .answer";
  private static final String STATE = ".tool .status";
  private static final String ACTION = ".tool .actions button";

  private void serve(String rules, String request) {
    server = TestServer.rules(folder, rules);
    page.open(server.workbench.address() + "#view=tools&" + request);
  }

  private static void openTool(String name) {
    if (!page.text("#all-tools").isEmpty()) {
      page.click("#all-tools");
    }
    TestBrowser.await(() -> page.click("#open-" + name));
    TestBrowser.await(() -> assertThat(page.text(".tool .start")).isNotEmpty());
  }

  /** Opens a tool, starts it with nothing typed, and waits for these words. */
  private static void use(String name, String... answer) {
    openTool(name);
    page.click(".tool .start");
    page.await(ANSWER, answer);
  }

  private static void fillIn(String selector, String text) {
    page.browser.executeScript(
        """
        const box = document.querySelector(arguments[0]);
        box.value = arguments[1];
        for (const kind of ['input', 'change']) box.dispatchEvent(new Event(kind))""",
        selector,
        text);
  }

  private static void press(String label) {
    String path = "//*[@id='tools']//button[starts-with(., '%s')][not(@aria-disabled='true')]";
    TestBrowser.await(() -> page.browser.findElement(By.xpath(path.formatted(label))).click());
  }

  private static Path downloaded(String name) {
    Path file = page.downloads.resolve(name);
    TestBrowser.await(() -> assertThat(file).isNotEmptyFile());
    return file;
  }

  @Test
  void theToolsThatExploreAnswerAtTheFirstClickAndOnAPhone() {
    serve(RULES, "scenario=brawl");
    page.await("#open-map", "isn't played on a map");
    page.resize(390, 768);
    try {
      use("views", "Blows by kin", "<i>Folk</i>", "33.3", "50");
      use("sweep", "33.3", "--over attacker=folk,giants");
      // Giants beat folk with 1/2 * 2/3, and folk beat giants with 1/3 * 1/2.
      use("match-up", "16.", "33.", "--over defender=folk,giants");
      assertThat(page.text(".tool form")).contains("4 cases");
      String overflow =
          "const tools = document.getElementById('tools'); return tools.scrollWidth - tools.clientWidth";
      assertThat(page.browser.executeScript(overflow)).isEqualTo(0L);
    } finally {
      page.resize(1366, 768);
    }
    use("closer", "66.7%", "--by lands");
  }

  @Tag("slow")
  @Test
  void theToolsThatExplainAnswerAtTheFirstClick() {
    serve(RULES, "scenario=brawl");
    use("why", "16.6", "--measure 'mean(lands)'");
    // A win is 1/3 * 2/3, and a tie another 1/3 * 1/3.
    use("rulings", "from 22.2", "to 33.3");
    use("coverage", "never_used");
    use("check", "1 failed", "Half the blows land");

    openTool("fit");
    fillIn(".tool textarea", "lands\n" + "yes\n".repeat(30));
    page.click(".tool .start");
    page.await(ANSWER, "30", "--data playtests.csv");
  }

  @Tag("slow")
  @Test
  void adviceCanBeTaken() {
    serve(RULES, "scenario=gamble");
    // Keeping a 4 or more averages (4 + 5 + 6) / 6 + 3.5 / 2.
    use("advise", "3.5", "4.25");
    press("Have every seat play best");
    page.click("#tab-results");
    page.await("#results [data-figure=face] dd", "4.25");
  }

  @Test
  void theBalancersChangeIsAppliedAndUndoneAndGoesStale() {
    serve(RULES, "scenario=brawl&set=need=6");
    use("tune", "--over need=2..6");
    press("Apply");
    page.await(STATE, "Applied");
    TestBrowser.await(() -> assertThat(page.value("#set-need")).isEqualTo("4"));

    press("Undo");
    TestBrowser.await(() -> assertThat(page.value("#set-need")).isEqualTo("6"));
    page.await(ACTION + "[aria-disabled=false]", "Apply");
    assertThat(page.text(STATE)).isEmpty();

    fillIn("#set-attacker", "giants");
    page.await(STATE, "Stale", "settings have changed");
    page.await(ACTION + "[aria-disabled=true]", "Apply");

    press("Add a target");
    fillIn("[data-field=target] input", "83");
    page.click(".tool .start");
    page.await(ANSWER, "--target 'mean(lands) = 83%'");
    press("Apply");
    TestBrowser.await(() -> assertThat(page.value("#set-need")).isEqualTo("3"));
    fillIn("[data-field=target] input", "66");
    press("Undo");
    page.await(STATE, "Stale", "the form");
  }

  @Tag("slow")
  @Test
  void aJobUsesUnsavedEditsAndSaysSoInItsDownloads() throws IOException {
    serve(RULES, "scenario=brawl&side=rules&trials=50");
    page.edit("d6 + (", "d12 + (");
    page.await("#tools .subject", "your unsaved edits");
    use("report", "With unsaved edits to game.rules", "66.");
    try (FileSystem zip = FileSystems.newFileSystem(downloaded("brawl-report.zip"))) {
      assertThat(Files.readString(zip.getPath("index.html")))
          .contains("With unsaved edits to game.rules", "oddsmith report ./pack brawl")
          .doesNotContain(folder.toString());
    }
    page.click(".tool .files button:last-child");
    assertThat(downloaded("blows-by-kin.svg")).content().contains("unsaved");

    use("handout", "page");
    assertThat(Files.readAllBytes(downloaded("handout.pdf"))).startsWith("%PDF".getBytes(UTF_8));
    use("rows", "50 rows");
    assertThat(Files.readAllLines(downloaded("brawl-rows.csv")))
        .hasSize(51)
        .startsWith("trial,lands,wins");
  }

  @Test
  @Tag("slow")
  void aPastedTableAsksWhichReadingIsMeantAndBecomesAnUnsavedEdit() {
    serve(RULES, "scenario=brawl");
    openTool("import");
    fillIn(".tool textarea", "Weather\nRain\nSnow");
    page.click(".tool .start");
    page.await(ANSWER, "may be this list's heading");
    assertThat(page.text(".tool .document")).doesNotContain("--");
    press("Each row");
    page.await(ANSWER, "Weather 33.33%");

    fillIn("[data-field=weights] input", "");
    page.click(".tool .start");
    press("“Weather” heads");
    page.await(ANSWER, "Rain 50");
    press("Add to game.rules");
    TestBrowser.await(() -> assertThat(page.editorText()).startsWith(RULES).contains("on d2"));
    assertThat(folder.resolve("pack/game.rules")).hasContent(RULES);
  }

  @Tag("slow")
  @Test
  void aMapIsGeneratedChosenUploadedOrEditedAndPlayedFrom() throws IOException {
    String income = "#results [data-figure=income] dd";
    Files.writeString(folder.resolve("ours.map"), "oddsmith map 1\n.1 .2 .3\nport: 1 2\n");
    serve(MAPPED, "");
    use("map", "Market day");
    press("Edit it");
    TestBrowser.await(() -> assertThat(page.value(".tool textarea")).contains("port: 1"));
    fillIn(".tool textarea", "oddsmith map 1\n.1\nprot: 1\n");
    page.click(".tool .start");
    page.await(".tool .problems", "prot", "Line 3");

    fillIn("[data-field=source] select", "ours.map");
    page.click(".tool .start");
    page.await(ANSWER, "--map ours.map");
    press("Play from this map");
    page.click("#tab-results");
    page.await(income, "20");
    page.click("#pin");
    page.await("#pin-bar", "Pinned");

    page.click("#tab-tools");
    fillIn("[data-field=source] select", "upload");
    Path theirs =
        Files.writeString(folder.resolve("theirs.txt"), "oddsmith map 1\n.1 .2 .3\nport: 1 2 3\n");
    page.browser.findElement(By.cssSelector(".tool [type=file]")).sendKeys(theirs.toString());
    page.await(".tool form", "Using theirs.txt");
    page.click(".tool .start");
    page.await(ANSWER, "--map theirs.txt");
    press("Play from this map");
    TestBrowser.await(() -> assertThat(page.browser.getCurrentUrl()).contains("map=theirs.txt"));
    page.browser.navigate().refresh();
    TestBrowser.await(() -> page.click("#tab-results"));
    page.await("#results", "On the map theirs.txt", "+10");
  }

  @Tag("slow")
  @Test
  void aLongJobCanBeStopped() {
    serve(TestServer.RULES, "scenario=storm&trials=100");
    openTool("sweep");
    // No menu offers as many as this, so that the job is sure to be going still.
    page.browser.executeScript(
        "document.querySelector('[data-field=effort] option:checked').value = 1e8");
    page.click(".tool .start");
    page.await(".tool .go", " s");
    press("Stop");
    page.await(STATE, "You stopped it");
    assertThat(page.text(ANSWER)).isEmpty();
  }
}
