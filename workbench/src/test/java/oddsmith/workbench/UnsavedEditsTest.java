package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import oddsmith.experiments.store.AtomicFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** Typed text is never lost, and the page says truly what it does. */
class UnsavedEditsTest extends PageFixture {
  private static final String EDITED = TestServer.RULES.replace("d6 >=", "d12 >=");

  /** These tests stop their server under an open page. */
  @Override
  boolean isExpected(String logged) {
    return logged.contains("net::ERR_");
  }

  private Path openAndEdit() {
    Path file = open("side=rules");
    page.edit("d6 >=", "d12 >=");
    page.await(HITS, "2.25 (9/4)");
    return file;
  }

  private void restart() {
    server.close();
    server = new TestServer(folder.resolve("pack").toString(), folder);
    page.open(server.workbench.address() + "#side=rules");
  }

  @Test
  void anEditOutlivesAReloadAndARestartUntilItIsSaved() throws IOException {
    Path file = openAndEdit();
    page.browser.navigate().refresh();
    page.await(HITS, "2.25 (9/4)");

    restart();
    page.await(HITS, "2.25 (9/4)");
    page.await("#draft-count", "1 unsaved");
    page.await(".cm-dice", "d12");
    assertThat(file).hasContent(TestServer.RULES);
    page.click("#save");
    page.await("#toast", "Saved");
    assertThat(file).hasContent(EDITED);

    Files.writeString(file, TestServer.RULES);
    restart();
    page.await(HITS, "1.5 (3/2)");
    assertThat(page.text("#draft-count")).isEmpty();
  }

  @Test
  @Tag("slow")
  void aRestoredEditNeverReplacesAFileThatChangedMeanwhile() throws IOException {
    Path file = openAndEdit();
    server.close();
    Files.writeString(file, TestServer.RULES + "# Theirs\n");
    restart();
    page.await("#file-note", "changed on disk");
    page.click("#save");
    page.await("#conflict", "# Theirs");
    assertThat(file).content().endsWith("# Theirs\n");
    assertThat(page.editorText()).isEqualTo(EDITED);

    Files.delete(file);
    AtomicFile.write(folder.resolve("pack/other.rules"), "scenario s { report x = d6 }");
    restart();
    page.await("#results .edits", "game.rules", "isn't part of");
    page.click("#results .edits .link");
    page.await("#file-note", "no longer on disk");
    assertThat(page.editorText()).isEqualTo(EDITED);
  }

  @Test
  @Tag("slow")
  void aStoppedServerIsNotTakenForADeletedFile() {
    openAndEdit();
    server.close();
    page.await("#offline", "has stopped");
    page.click("#save");
    page.await("#toast", "Not saved");
    page.click(".CodeMirror");
    page.type("text that nothing could keep");
    assertThat(page.text("#file-note")).doesNotContain("no longer on disk");
    assertThat(page.text("#offline")).contains("edits are kept", "oddsmith serve");
    assertThat(page.editorText()).isEqualTo(EDITED);
  }

  @Test
  @Tag("slow")
  void twoPagesShareTheirEdits() {
    openAndEdit();
    String first = page.browser.getWindowHandle();
    page.browser.switchTo().newWindow(WindowType.TAB);
    try {
      page.open(server.workbench.address() + "#side=rules");
      page.edit("d12 >=", "d4 >=");
      page.await(HITS, "0.75 (3/4)");
    } finally {
      page.browser.close();
      page.browser.switchTo().window(first);
    }
    page.await(HITS, "0.75 (3/4)");
  }

  @Test
  @Tag("slow")
  void anEditThatASettingOrAnOverlayOverridesIsNotCalledIncluded() {
    AtomicFile.write(folder.resolve("pack/variants/sure.rules"), "change rule strike() = true");
    open("side=rules&set=need=2");
    page.edit("need = 4", "need = 6");
    page.await("#results .edits", "need=2", "overrides");
    assertThat(page.text("#results")).doesNotContain("include your");
    page.click("#results .edits button:not(.link)");
    page.await(HITS, "0.5 (1/2)");
    page.await("#results .edits", "include your unsaved edits");

    page.browser.executeScript("location.hash = 'side=rules&with=sure'");
    page.await(HITS, "3 exact");
    page.edit("d6 >=", "d12 >=");
    page.await("#results .edits", "overlay sure", "strike");
    assertThat(page.text("#results")).doesNotContain("include your");
    page.click("#results .edits button:not(.link)");
    page.await(HITS, "1.75 (7/4)");
  }

  @Test
  void saveAsOverlayKeepsTypedComments() {
    open("side=rules");
    page.edit("rule strike() = d6 >= need", "# Why\n\nrule strike() = d12 >= need # Sharper");
    page.await(HITS, "2.25 (9/4)");
    page.click("#save-overlay");
    page.await("#naming-preview", "change rule");
    page.type("sharp", Keys.ENTER);
    page.await("#toast", "Saved");
    assertThat(folder.resolve("pack/variants/sharp.rules"))
        .hasContent("# Why\n\nchange rule strike() = d12 >= need # Sharper\n");
  }
}
