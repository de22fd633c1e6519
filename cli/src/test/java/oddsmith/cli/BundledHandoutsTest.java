package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The handouts of the bundled packs, read back from their PDFs. The odds are counted by hand. */
class BundledHandoutsTest {
  /** Marks of code, and a percentage with decimals. */
  private static final String CODE = "[{}\\[\\]_`=*]|->|\\w\\.\\.\\w|\\d\\.\\d+%";

  @TempDir Path folder;

  private String text(String arguments, boolean whole) throws IOException {
    Path pdf = folder.resolve("odds.pdf");
    CommandResult result = CommandResult.of("handout " + arguments + " --out", pdf);
    result.text();
    if (whole) {
      assertThat(result.err()).doesNotContain("warning");
    }
    try (PDDocument document = Loader.loadPDF(pdf.toFile())) {
      String text = new PDFTextStripper().getText(document).replaceAll("\\s+", " ");
      assertThat(text).doesNotContainPattern(CODE);
      return text;
    }
  }

  @Test
  void territoriesFollowsItsSettings() throws IOException {
    assertThat(text("territories --set realm_cap=9 --set spy_two_fours=both_on_four", true))
        .contains("You may hold 9 territories", "The supplies are poisoned too")
        .contains("35–43 Trade Route One magic item of up to 50 points. 5 in 36");
  }

  @Test
  @Tag("slow")
  void noGridOfYarlrecksMisleads() throws IOException {
    assertThat(text("yarlreck", true))
        .contains("Winter 1 in 9 5 in 36 Won't sail")
        .contains("Dark Elves, High Elves 5 in 6 always 5 in 6 2 in 3")
        .contains("After a draw: roll D6 + 1.", "Fence on 1–4; Ghost fence on 5; Wall on 6")
        .doesNotContain("Works", "Pirates at bay");
  }

  @Test
  @Tag("slow")
  void onlyMagicHarmsABanshee() throws IOException {
    assertThat(text("special-maps", true))
        .containsSubsequence("Destroying a banshee", "Magical hits", "2 1 in 4 4 in 9 25 in 36")
        .contains("Floundering Lose D3 models", "Ward save: none");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(
      strings = {
        "terrain",
        "skaven-castles",
        "yarlreck --with balanced --with calm-seas --with eighteenth-faction --with underdogs",
        "yarlreck --with winner-takes-the-relic --with poorer-mines --set with_sailing=false"
      })
  void everythingHasWords(String arguments) throws IOException {
    assertThat(text(arguments, true)).doesNotContain("See the rules", "More charts", "More odds");
  }

  static Stream<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(CommandResult.ROOT.resolve("examples"))) {
      return files.filter(file -> file.toString().endsWith(".rules")).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @MethodSource("examples")
  void noCodeLeaksFromAPackWithNoWords(Path example) throws IOException {
    Path copy = Files.copy(example, folder.resolve("game.rules"));
    assertThat(text(copy + " --trials 200", false)).contains("Page 1 of");
  }
}
