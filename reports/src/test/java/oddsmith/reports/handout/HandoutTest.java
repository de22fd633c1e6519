package oddsmith.reports.handout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.Version;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.cases.CaseRunner;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.run.Runner;
import oddsmith.reports.Samples;
import oddsmith.reports.drawing.Drawing;
import oddsmith.reports.drawing.Mark;
import oddsmith.reports.drawing.Pdf;
import oddsmith.reports.render.pdf.Paper;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads the numbers back out of a handout. The expected values are counted by hand. */
class HandoutTest {
  private static Handout handout(String rules, Paper paper) {
    Handout handout =
        Handout.of(
            Samples.game(rules), Settings.NONE, new CaseRunner(new Runner(), Samples.EXACT), paper);
    handout.pages().forEach(page -> Samples.assertFits(page, "a page"));
    return handout;
  }

  private static String text(Handout handout) throws IOException {
    try (PDDocument pdf = Loader.loadPDF(handout.pdf())) {
      return new PDFTextStripper().getText(pdf).replaceAll("\\s+", " ");
    }
  }

  private static List<String> lettering(Drawing page) {
    return Samples.texts(page).stream().map(Mark.Text::text).toList();
  }

  @Test
  void chartsAndGridsHoldTheirOdds() throws IOException {
    assertThat(text(handout(Samples.text("siege"), Paper.A4)))
        .contains("2–6 On their feet 5 in 12", "7–10 Winded 1 in 2", "11–12 Neck broken 1 in 12")
        .contains("1–2 Runs 1 in 3 1 in 6", "3+ Holds 2 in 3 5 in 6")
        .contains("Wooden fence 2 in 3 1 in 2", "Keep 1 in 3 1 in 6")
        .contains("May a ladder be used twice? No: it breaks")
        .doesNotContain("The whole haul");
  }

  @Test
  void chartsFollowTheirModifiersAndTheSettings() throws IOException {
    String rules =
        """
        param need = 4
        state fatigue = 0
        chart hit(bonus: int) on d6 + bonus { need+ "Hit" -> 1; else "Miss" -> 0 }
        chart tire on d6 + fatigue { ..3 "Fresh" -> 0; 4+ "Tired" -> 1 }
        """;
    Handout handout =
        Handout.of(
            Samples.game(rules),
            Settings.parse("need=5"),
            new CaseRunner(new Runner(), Samples.EXACT),
            Paper.A4);
    assertThat(text(handout))
        .contains(
            "5+ Hit 1 never 1 in 6 1 in 3 1 in 2 2 in 3",
            "3 or less Fresh 0 4+ Tired 1",
            "can't be given in advance");
  }

  @Test
  void itSaysWhatProducedIt() throws IOException {
    Game game =
        Samples.game(
            """
            title "Duel"
            param need = 4
            scenario attack {
              input bonus = 0 in 0..1
              report hit = d6 + bonus >= need
            }
            view "To hit" attack: mean(hit) by bonus as lookup
            """);
    Handout handout =
        Handout.of(
            game, Settings.parse("need=5"), new CaseRunner(new Runner(), Samples.EXACT), Paper.A4);
    String hash = game.hash().substring(0, 8);
    assertThat(text(handout))
        .containsSubsequence(
            "Changed for this game",
            "Need: 5",
            "To hit",
            "Oddsmith " + Version.NUMBER + " · rules " + hash + " · Duel");
  }

  @Test
  void aChartThatIsOnlyReadIsPrintedToo() throws IOException {
    String rules =
        "chart omen on d4 { 1 \"Ill\" -> 0; 2-4 \"Fair\" -> 1 }\nscenario s { report x = omen.at(2) }";
    assertThat(text(handout(rules, Paper.A4))).contains("1 Ill 0 1 in 4", "2–4 Fair 1 3 in 4");
  }

  @Test
  void withNoViewMarkedEveryExactOneIsPrinted() throws IOException {
    assertThat(text(handout(Samples.text("siege").replace(" as lookup", ""), Paper.A4)))
        .contains("The whole haul", "Climbing by wall and weather");
  }

  @ParameterizedTest
  @CsvSource({"A4, 595, 842", "LETTER, 612, 792"})
  void pagesHaveEmbeddedFontsAndNoImages(Paper paper, int width, int height) throws IOException {
    byte[] bytes = handout(Samples.text("siege"), paper).pdf();
    try (PDDocument pdf = Loader.loadPDF(bytes)) {
      PDPage page = pdf.getPage(0);
      assertThat(
              List.of(
                  Math.round(page.getMediaBox().getWidth()),
                  Math.round(page.getMediaBox().getHeight())))
          .containsExactly(width, height);
      assertThat(page.getResources().getXObjectNames()).isEmpty();
      assertThat(page.getResources().getFontNames()).hasSize(2);
      for (COSName font : page.getResources().getFontNames()) {
        assertThat(page.getResources().getFont(font).isEmbedded()).isTrue();
      }
    }
    assertThat(handout(Samples.text("siege"), paper).pdf()).isEqualTo(bytes);
  }

  @Test
  void awkwardLabelsStayText() throws IOException {
    Handout handout = handout(Samples.text("awkward"), Paper.LETTER);
    assertThat(text(handout))
        .contains(
            "<script>alert(1)</script> & co",
            "2 =1+1 1 in 8",
            "3 Éowyn & Þór 1 in 8",
            "5 \uFFFD \uFFFD 1 in 8");
    assertThat(Pdf.lacking(handout.pages())).containsExactly("龍", "🐉");
  }

  @Test
  void aTableIsPartedOnlyIfNoPageCouldHoldIt() {
    String rules =
        IntStream.of(30, 31, 32, 150, 33)
            .mapToObj(HandoutTest::chartOf)
            .collect(Collectors.joining());
    List<List<String>> pages =
        handout(rules, Paper.LETTER).pages().stream().map(HandoutTest::lettering).toList();
    for (int size = 30; size <= 33; size++) {
      List<String> whole =
          List.of("Table " + size, "Row 1 of " + size, "Row " + size + " of " + size);
      assertThat(pages).anyMatch(page -> page.containsAll(whole));
    }
    assertThat(pages)
        .filteredOn(page -> page.stream().anyMatch(text -> text.endsWith(" of 150")))
        .hasSizeGreaterThan(1)
        .allMatch(page -> page.contains("Table 150"));
    assertThat(pages.stream().flatMap(List::stream).filter(text -> text.endsWith(" of 150")))
        .hasSize(150);
  }

  private static String chartOf(int size) {
    return IntStream.rangeClosed(1, size)
        .mapToObj(row -> row + " \"Row " + row + " of " + size + "\" -> 0\n")
        .collect(
            Collectors.joining(
                "", "chart c" + size + " \"Table " + size + "\" on d" + size + " {\n", "}\n"));
  }
}
