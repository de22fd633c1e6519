package oddsmith.workbench;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import oddsmith.reports.Chromium;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.bidi.module.Script;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/**
 * Headless Firefox, cut off from the network. Selenium is given both programs, so it fetches none.
 */
final class Firefox {
  /** Firefox tells its driver nothing of what a page's policy blocks. */
  private static final String LOG_WHAT_IS_BLOCKED =
      """
      () => addEventListener('securitypolicyviolation',
        event => console.error(`${event.violatedDirective} blocked ${event.blockedURI}`))""";

  private Firefox() {}

  /**
   * Starts it, or without it and its driver skips the test. Debian has no package of the driver.
   */
  static FirefoxDriver start(Path downloads, Consumer<String> log) {
    Optional<File> firefox = Chromium.onPath("firefox-esr").or(() -> Chromium.onPath("firefox"));
    Optional<File> driver = Chromium.onPath("geckodriver");
    Assumptions.assumeTrue(
        firefox.isPresent() && driver.isPresent(),
        "install Firefox and geckodriver to check the page in Firefox");
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(firefox.get().toPath())
            .addArguments("-headless")
            .addPreference("network.dns.disabled", true)
            .addPreference("network.proxy.type", 0)
            .addPreference("network.trr.mode", 5)
            .addPreference("network.captive-portal-service.enabled", false)
            .addPreference("network.connectivity-service.enabled", false)
            .addPreference("dom.ipc.processPrelaunch.enabled", false)
            .addPreference("fission.autostart", false)
            .addPreference("browser.download.folderList", 2)
            .addPreference("browser.download.dir", downloads.toString())
            .addPreference("browser.download.alwaysOpenPanel", false)
            .addPreference("browser.download.viewableInternally.enabledTypes", "")
            .addPreference("pdfjs.disabled", true)
            .enableBiDi();
    FirefoxDriver browser =
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(driver.get()).build(), options);
    LogInspector inspector = new LogInspector(browser);
    inspector.onConsoleEntry(entry -> log.accept(entry.getText()));
    inspector.onJavaScriptException(entry -> log.accept(entry.getText()));
    new Script(browser).addPreloadScript(LOG_WHAT_IS_BLOCKED);
    return browser;
  }

  /** Sizes the page, since the window can't be as narrow as a phone. */
  static void resize(FirefoxDriver browser, int width, int height) {
    new BrowsingContext(browser, browser.getWindowHandle()).setViewport(width, height);
  }
}
