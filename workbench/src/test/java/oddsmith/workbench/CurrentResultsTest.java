package oddsmith.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What is copied, and what a box shows, belongs to the latest change. */
class CurrentResultsTest extends PageFixture {
  /** Types a value and presses a button before any answer can have come. */
  private static String copiedJustAfter(String box, String value, String button) {
    return (String)
        page.browser.executeAsyncScript(
            """
            const [selector, value, button, done] = arguments;
            navigator.clipboard.writeText = async text => done(text);
            const box = document.querySelector(selector);
            box.value = value;
            box.dispatchEvent(new Event('input'));
            document.querySelector(button).click();""",
            box,
            value,
            button);
  }

  @Test
  void aCommandCopiedJustAfterAChangeHasTheChange() {
    open("");
    assertThat(copiedJustAfter("#set-raiders", "7", "#copy-command")).endsWith("raiders=7");

    page.click("#tab-trial");
    page.await("#trial .command code", "--trial 1");
    assertThat(copiedJustAfter("#trial-number", "5", "#trial .command button"))
        .endsWith("--trial 5");

    page.click("#tab-dice");
    page.await("#dice .command code", "3d6");
    assertThat(copiedJustAfter("#expression", "2d8", "#dice .command button")).endsWith("2d8");
  }

  @Test
  void aCommandCopiedDuringARunIsForAllItsTrials() {
    open("scenario=storm&trials=100000000");
    assertThat(copiedJustAfter("#set-need", "5", "#copy-command"))
        .endsWith("need=5 --trials 100000000 --seed 1");
  }

  @Test
  @Tag("slow")
  void aFocusedBoxFollowsItsValue() throws IOException {
    Path file = open("");
    page.click("#set-raiders");
    Files.writeString(file, TestServer.RULES.replace("raiders = 3", "raiders = 8"));
    page.await(HITS, "4 exact");
    assertThat(page.value("#set-raiders")).isEqualTo("8");

    // A new range makes the control afresh.
    Files.writeString(file, TestServer.RULES.replace("3 in 1..10", "12 in 10..20"));
    page.await(HITS, "6 exact");
    assertThat(page.value("#set-raiders")).isEqualTo("12");

    // Half a number is left alone when an answer arrives.
    page.control("a");
    page.type("1");
    page.await(STATUS, "Stale");
    Files.writeString(file, Files.readString(file).replace("in 10..20", "in 1..20"));
    page.await(HITS, "0.5 (1/2)");
    assertThat(page.value("#set-raiders")).isEqualTo("1");
  }

  @Test
  void figuresAreNeverCurrentForAnotherValueThanTheBoxHolds() {
    open("");
    page.retype("#set-raiders", "2");
    page.await(HITS, "1 exact");
    page.type("5");
    page.await("#results .problems", "raiders", "25");
    assertThat(page.text(STATUS)).startsWith("Stale");

    page.type(Keys.BACK_SPACE, Keys.BACK_SPACE);
    page.await("#results .problems", "raiders needs a value");
    page.type("4");
    page.await(HITS, "2 exact");
    assertThat(page.text(STATUS)).startsWith("Exact");
  }

  @Test
  @Tag("slow")
  void theSameGoesForEveryOtherBox() {
    open("scenario=storm&trials=100");
    page.click("#sampling summary");
    page.retype("#trials", "200");
    page.await(STATUS, "from 200 trials");
    page.retype("#seed", Keys.BACK_SPACE);
    page.await("#results .problems", "seed needs a number");
    page.type("2");

    page.click("#tab-trial");
    page.await("#trial .command code", "--seed 2 --trial 1");
    page.retype("#trial-number", "0");
    page.await("#trial .status", "Stale");

    page.click("#tab-dice");
    page.await("#dice .status", "Exact");
    page.retype("#expression", Keys.BACK_SPACE);
    page.await("#dice .status", "Stale");
  }
}
