package oddsmith.reports.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.stats.Margin;
import oddsmith.reports.Chromium;
import oddsmith.reports.Samples;
import oddsmith.reports.balance.ComparisonDocument;
import oddsmith.reports.model.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.chrome.ChromeDriver;

/** Opens reports in headless Chromium. It is skipped on a machine without that and its driver. */
class BrowserTest {
  /** The text of each chart on show that strays outside it, or is too small to read. */
  private static final String UNREADABLE =
      """
      return [...document.querySelectorAll('svg text')].filter(text => {
        const box = text.getBoundingClientRect(), svg = text.ownerSVGElement;
        const chart = svg.getBoundingClientRect();
        const size = text.getAttribute('font-size') * chart.width / svg.viewBox.baseVal.width;
        return chart.width > 0 && (box.left < chart.left - 2 || box.right > chart.right + 2 || size < 10);
      }).map(text => text.textContent)
      """;

  @TempDir static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() {
    browser = Chromium.start();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"siege", "awkward"})
  void thePageStandsAloneAndFitsAPhoneAndADesk(String pack) throws IOException {
    Document document = Samples.report(Samples.text(pack), Samples.EXACT);
    browser.get(
        Files.writeString(folder.resolve(pack + ".html"), Samples.html(document))
            .toUri()
            .toString());
    assertThat(browser.getTitle()).isEqualTo(document.title() + ": Balance report");
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
    for (long width : new long[] {375, 1280}) {
      Chromium.resize(browser, width, 800);
      assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
          .isLessThanOrEqualTo(width);
      assertThat(
              browser.executeScript(
                  "return [...document.querySelectorAll('svg')].filter(svg => svg.getBoundingClientRect().height > 0).length"))
          .isEqualTo(document.exhibits().size() + document.borrowedExhibit().stream().count());
      assertThat((List<?>) browser.executeScript(UNREADABLE)).isEmpty();
    }
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
  }

  @Test
  void noTableOfAComparisonIsCutOffOnAPhone() throws IOException {
    Setup base = Samples.game(Samples.text("siege")).setup("assault", Settings.NONE);
    List<Change> rain = List.of(Change.parse("weather=rain", base));
    ComparisonResult result =
        ComparisonResult.of(
            new Runner(), base, rain, RunOptions.trials(1000, 1), Margin.OF_VERDICTS);
    String page =
        Samples.html(ComparisonDocument.of(base, result, "")).replace("<details", "<details open");
    browser.get(Files.writeString(folder.resolve("comparison.html"), page).toUri().toString());
    Chromium.resize(browser, 360, 800);
    List<?> hidden =
        (List<?>)
            browser.executeScript(
                "return [...document.querySelectorAll('.scroll')].map(one => one.scrollWidth - one.clientWidth)");
    assertThat(hidden).isNotEmpty().allMatch(pixels -> pixels.equals(0L));
  }
}
