package oddsmith.workbench;

import static oddsmith.workbench.PageFixture.HITS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** One short walk in Firefox. Under {@code -Pslow}, every page test is run there too. */
class FirefoxTest {
  @Test
  void aSettingAndAnEditMoveTheResults(@TempDir Path folder) {
    try (TestBrowser page = new TestBrowser(TestBrowser.Kind.FIREFOX);
        TestServer server = TestServer.rules(folder, TestServer.RULES)) {
      page.open(server.workbench.address());
      page.await(HITS, "1.5 (3/2)");
      page.click("#pin");
      page.await("#pin-bar", "Pinned");
      page.click("#slide-raiders");
      page.type(Keys.END);
      page.await(".differences", "+3.5");

      page.click("#tab-rules");
      page.edit("d6 >=", "d12 >=");
      page.await(".differences", "+6");
      assertThat(page.takeLog()).isEmpty();

      // An empty log means something only if trouble would reach it.
      page.browser.executeScript("document.body.setAttribute('style', 'color: red')");
      TestBrowser.await(() -> assertThat(page.takeLog()).anyMatch(line -> line.contains("style")));
    }
  }
}
