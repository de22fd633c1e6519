package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Finding one's way round a pack of several files, and adding to it. */
class EditorTest extends PageFixture {
  private static final String SEA =
      "param storm_damage = 2 \"Hits from a storm\"\nenum Sea { calm, rough }\n";

  private void openWithASecondFile() {
    write("sea/weather.rules", SEA);
    open("side=rules");
  }

  private static void awaitCursor(String line) {
    TestBrowser.await(() -> assertThat(page.cursorLine()).isEqualTo(line));
  }

  @Test
  void aNameIsCompletedAndFollowedWhileTheTextHasAnError() {
    openWithASecondFile();
    page.edit("var hits = 0", "var hits = 0 +* ");
    page.await("#tree [data-state=error]", "game");
    page.cursorAfter("+* ");
    page.type("storm_");
    page.await(".CodeMirror-hint-active", "storm_damage", "param", "Hits from a storm");
    page.type(Keys.ENTER);
    awaitCursor("  var hits = 0 +* storm_damage[]");

    page.type(Keys.F12);
    awaitCursor("param [storm_damage] = 2 \"Hits from a storm\"");
    assertThat(page.text("#file")).isEqualTo("sea/weather.rules");
    assertThat(page.text("#tree [aria-current=true]")).isEqualTo("weather");
    page.click("#go-back");
    awaitCursor("  var hits = 0 +* storm_damage[]");
    page.edit("+*", "+");
    page.await(HITS, "3.5 (7/2)");
  }

  @Test
  @Tag("slow")
  void suggestionsFollowADotAndKeepOutOfTheWayOfAWholeWord() {
    openWithASecondFile();
    page.edit(">= need", ">= need or calm == Se");
    page.cursorAfter("== Se");
    page.control(Keys.SPACE);
    page.await(".CodeMirror-hints", "Sea");
    page.type("a.");
    TestBrowser.await(() -> assertThat(page.text(".CodeMirror-hint b")).isEqualTo("calm rough"));
    page.type("rough", Keys.ENTER);
    awaitCursor("[]");

    page.cursorAfter("repeat ");
    page.control(Keys.SPACE);
    page.await(".CodeMirror-hints", "raiders", "strike");
    page.type(Keys.ESCAPE);
    page.click("#go-to-definition");
    awaitCursor("  input [raiders] = 3 in 1..10 \"Raiders who <i>land</i>\"");
  }

  @Test
  @Tag("slow")
  void aSearchCoversEveryFileAndEditAndAReloadKeepsTheOpenFile() {
    openWithASecondFile();
    page.edit("d6 >= need", "d6 >= need # <b>Storm damage</b>");
    page.retype("#search", "STORM damage");
    page.await("#places", "2 places", "game.rules", "<b>Storm damage</b>", "sea/weather.rules");
    page.click("#places section:last-child button");
    awaitCursor("param [storm_damage] = 2 \"Hits from a storm\"");

    page.control("f");
    page.type("rough", Keys.ENTER, Keys.ESCAPE);
    awaitCursor("enum Sea { calm, [rough] }");

    page.reloadAt("weather.rules");
    TestBrowser.await(() -> assertThat(page.editorText()).isEqualTo(SEA));
    page.await("#tree [data-state=unsaved]", "game");
    page.click("#tree [data-file='game.rules']");
    page.await("#file", "game.rules (unsaved)");
  }

  @Test
  @Tag("slow")
  void aNewFileJoinsThePackAndNeverReplacesOne() {
    openWithASecondFile();
    page.click("#new-file");
    page.type("sea/weather", Keys.ENTER);
    page.await("#naming .problems", "already a file");
    page.retype("#naming-name", "land/forts", Keys.ENTER);
    page.await("#file", "land/forts.rules");
    page.type("const walls = 3");
    page.await("#draft-count", "1 unsaved");
    page.control("s");
    TestBrowser.await(
        () -> assertThat(folder.resolve("pack/land/forts.rules")).hasContent("const walls = 3"));
    assertThat(folder.resolve("pack/sea/weather.rules")).hasContent(SEA);
  }

  @Test
  @Tag("slow")
  void aPackOfOneFileUsesItsNewFile() {
    write("game.rules", TestServer.RULES.replace("d6 >= need", "d6 >= need + walls"));
    server = new TestServer(folder.resolve("pack/game.rules").toString(), folder);
    page.open(server.workbench.address() + "#side=rules");
    page.await("#file", "game.rules");
    page.click("#files-toggle");
    page.click("#new-file");
    page.type("forts", Keys.ENTER);
    page.await("#file", "forts.rules");
    page.type("const walls = 1");
    page.await(HITS, "1 exact");
  }

  @Test
  @Tag("slow")
  void aConflictShowsBothVersionsAndSavesOnlyOverTheOneThatWasSeen() throws IOException {
    Path file = open("side=rules");
    page.edit("d6 >=", "d12 >=");
    page.await(HITS, "2.25 (9/4)");
    Files.writeString(file, TestServer.RULES.replace("raiders = 3", "raiders = 5"));
    page.await("#file-note", "changed on disk");
    page.click("#file-note button");
    page.await(".CodeMirror-merge-left", "raiders = 5", "d6 >=");
    page.await(".CodeMirror-merge-editor", "raiders = 3", "d12 >=");

    String latest = TestServer.RULES.replace("raiders = 3", "raiders = 4");
    Files.writeString(file, latest);
    page.click("#keep-mine");
    page.await("#conflict", "changed on disk again", "raiders = 4");
    assertThat(file).hasContent(latest);

    TestBrowser.await(() -> page.click(".CodeMirror-merge-copy:nth-child(2)"));
    page.await(HITS, "3 exact");
    page.click("#keep-mine");
    page.await("#toast", "Saved");
    assertThat(file).hasContent(latest.replace("d6 >=", "d12 >="));
    TestBrowser.await(() -> assertThat(page.text("#file-note, #draft-count")).isEmpty());
  }
}
