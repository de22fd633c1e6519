package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import oddsmith.reports.Chromium;
import org.assertj.core.api.SoftAssertionsProvider.ThrowingRunnable;
import org.assertj.core.util.Files;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page in a laptop's browser, as a designer sees and handles it. */
final class TestBrowser implements AutoCloseable {
  /** Only a failing test waits this long. */
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("oddsmith.patience", 90));

  private static final int MOST_TAB_STOPS = 40;
  private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

  enum Kind {
    CHROMIUM,
    FIREFOX
  }

  final RemoteWebDriver browser;

  /** Where downloads go. It is emptied whenever a page is opened. */
  final Path downloads = Files.newTemporaryFolder().toPath();

  private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

  /** Chromium, unless {@code -Doddsmith.browser=firefox} says otherwise. */
  TestBrowser() {
    this(Kind.valueOf(System.getProperty("oddsmith.browser", "chromium").toUpperCase(Locale.ROOT)));
  }

  TestBrowser(Kind kind) {
    browser = kind == Kind.FIREFOX ? Firefox.start(downloads, log::add) : Chromium.start();
    if (browser instanceof ChromeDriver chromium) {
      chromium.executeCdpCommand(
          "Browser.setDownloadBehavior",
          Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    }
    browser.manage().timeouts().scriptTimeout(PATIENCE);
  }

  void open(String address) {
    browser.get("about:blank");
    resize(1366, 768);
    takeLog();
    emptyDownloads();
    browser.get(address);
  }

  private void emptyDownloads() {
    Stream.of(downloads.toFile().listFiles()).forEach(File::delete);
  }

  void resize(int width, int height) {
    if (browser instanceof FirefoxDriver firefox) {
      Firefox.resize(firefox, width, height);
    } else {
      Chromium.resize((ChromeDriver) browser, width, height);
    }
  }

  /** The scripts' errors since the last call, and anything that the page's policy has blocked. */
  List<String> takeLog() {
    List<String> lines = new ArrayList<>();
    log.drainTo(lines);
    if (browser instanceof ChromeDriver) {
      browser.manage().logs().get("browser").forEach(entry -> lines.add(entry.getMessage()));
    }
    return lines;
  }

  /** The text of whatever matches and is on show, with its spacing made plain. */
  String text(String selector) {
    return (String)
        browser.executeScript(
            """
            return [...document.querySelectorAll(arguments[0])].filter(one => one.checkVisibility())
              .map(one => one.innerText).join(' ').replace(/\\s+/g, ' ').trim()""",
            selector);
  }

  void await(String selector, String... texts) {
    await(() -> assertThat(text(selector)).contains(texts));
  }

  static void await(ThrowingRunnable check) {
    Instant end = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError | Exception notYet) {
        if (Instant.now().isAfter(end)) {
          throw new AssertionError("it never came about", notYet);
        }
        LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
      }
    }
  }

  void click(String selector) {
    browser.findElement(By.cssSelector(selector)).click();
  }

  void type(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  /** Types over whatever is in a box. */
  void retype(String selector, CharSequence... keys) {
    click(selector);
    control("a");
    type(keys);
  }

  void select(String selector, String value) {
    click(selector + " option[value='" + value + "']");
  }

  /** Reloads once the address holds this. */
  void reloadAt(String choice) {
    await(() -> assertThat(browser.getCurrentUrl()).contains(choice));
    browser.navigate().refresh();
  }

  /** Puts the editor's cursor just after some text, once it is there. */
  void cursorAfter(String text) {
    await(() -> assertThat(editorText()).contains(text));
    browser.executeScript(
        "const editor = "
            + EDITOR
            + """
            ; editor.focus();
            editor.setCursor(editor.posFromIndex(editor.getValue().indexOf(arguments[0]) + arguments[0].length))""",
        text);
  }

  /** The editor's line at the cursor, with what is selected in square brackets. */
  String cursorLine() {
    return (String)
        browser.executeScript(
            "const editor = "
                + EDITOR
                + """
                , from = editor.getCursor('from'), line = editor.getLine(from.line);
                return `${line.slice(0, from.ch)}[${editor.getSelection()}]${line.slice(editor.getCursor('to').ch)}`""");
  }

  String value(String selector) {
    return browser.findElement(By.cssSelector(selector)).getDomProperty("value");
  }

  String editorText() {
    return (String) browser.executeScript("return " + EDITOR + ".getValue()");
  }

  /** Pastes over some text in the editor, once it is there. */
  void edit(String old, String replacement) {
    await(() -> assertThat(editorText()).contains(old));
    browser.executeScript(
        "const editor = "
            + EDITOR
            + """
            , at = editor.getValue().indexOf(arguments[0]);
            editor.replaceRange(
              arguments[1], editor.posFromIndex(at), editor.posFromIndex(at + arguments[0].length))""",
        old,
        replacement);
  }

  void control(CharSequence key) {
    holding(Keys.CONTROL, key);
  }

  void holding(Keys held, CharSequence key) {
    new Actions(browser).keyDown(held).sendKeys(key).keyUp(held).perform();
  }

  /** Presses Tab or Shift+Tab until the focus is there, which fails if they can't reach it. */
  void tabTo(String selector) {
    for (int stops = 0; !hasFocus(selector); stops++) {
      assertThat(stops).as("presses of Tab on the way to " + selector).isLessThan(MOST_TAB_STOPS);
      // Firefox doesn't go round from the page's end to its start.
      Object passed =
          browser.executeScript(
              """
              const place = document.activeElement.compareDocumentPosition(document.querySelector(arguments[0]));
              return place === Node.DOCUMENT_POSITION_PRECEDING""",
              selector);
      if (passed.equals(true)) {
        holding(Keys.SHIFT, Keys.TAB);
      } else {
        type(Keys.TAB);
      }
    }
  }

  boolean hasFocus(String selector) {
    return (Boolean)
        browser.executeScript("return document.activeElement.matches(arguments[0])", selector);
  }

  @Override
  public void close() {
    browser.quit();
    emptyDownloads();
    downloads.toFile().delete();
  }
}
