package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import oddsmith.experiments.store.AtomicFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;

/** The page in a headless browser. Three raiders who each hit on a 4+ make 3/2 hits on average. */
@Tag("page")
@ExtendWith(PageFixture.SharedBrowser.class)
abstract class PageFixture {
  static final String HITS = "#results [data-figure=hits] dd";
  static final String STATUS = "#results .status";

  static TestBrowser page;

  @TempDir Path folder;
  TestServer server;

  /** Starts one browser for all the page tests. JUnit closes it after the last. */
  static final class SharedBrowser implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      page =
          context
              .getRoot()
              .getStore(ExtensionContext.Namespace.GLOBAL)
              .getOrComputeIfAbsent(TestBrowser.class, key -> new TestBrowser(), TestBrowser.class);
    }
  }

  /** A script's error, or anything that the page's policy blocks, would be in the log. */
  @AfterEach
  void nothingWentWrongInThePage() {
    List<String> log = page.takeLog();
    page.browser.get("about:blank");
    server.close();
    assertThat(log).allMatch(line -> line.contains("status of 422") || isExpected(line));
  }

  boolean isExpected(String logged) {
    return false;
  }

  void write(String file, String text) {
    AtomicFile.write(folder.resolve("pack").resolve(file), text);
  }

  /** Serves the sample rules, opens them with these choices, and gives their file. */
  Path open(String request) {
    return open(TestServer.RULES, request);
  }

  Path open(String rules, String request) {
    server = TestServer.rules(folder, rules);
    page.open(server.workbench.address() + "#" + request);
    page.await("#results .command code", "oddsmith run");
    return folder.resolve("pack/game.rules");
  }
}
