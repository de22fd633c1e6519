package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice in every format, on a page, and in the handout. */
class AdviseTest {
  @TempDir Path folder;
  private Path rules;

  @BeforeEach
  void writeRules() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("die.rules"),
            """
            scenario roll {
              var face = d6
              if choose "<b>Reroll?" by face < 2 { face = d6 }
              report score = face
              goal highest score
            }
            """);
  }

  /** Keeping a 2 or a 3 loses 1.5 or 0.5. */
  @Test
  void eachFormatHasTheHabitsMistakeAndTheCard() {
    for (String format : List.of("text", "markdown")) {
      assertThat(CommandResult.of("advise --exact --format " + format, rules).text())
          .contains("When face is 3 or less, choose Yes, not No", "as good as best play");
    }
    assertThat(CommandResult.of("advise --exact --format csv", rules).text())
        .contains("mistake gain,1,<b>Reroll?,face is 3 or less,Yes,,,1.0,1.0,1.0,exact");
    JsonNode json = CommandResult.of("advise --exact --format json", rules).json();
    assertThat(json.at("/skill/pairings/2/mean/fraction").asText()).isEqualTo("17/4");
    assertThat(json.at("/choices/0/mistakes/0/bounds/0/at_most").asInt()).isEqualTo(3);
    assertThat(json.at("/cards/0/kept").asDouble()).isOne();
  }

  @Test
  void threadsChangeNothing() {
    assertThat(CommandResult.of("advise --trials 300 --threads 1", rules).text())
        .contains("think")
        .isEqualTo(CommandResult.of("advise --trials 300 --threads 3", rules).text());
  }

  @Test
  void thePageChartsBestPlay() throws IOException {
    CommandResult.of("advise --exact", rules, "--out", folder.resolve("out")).text();
    assertThat(Files.readString(folder.resolve("out/index.html")))
        .contains("How often best play chooses", "&lt;b&gt;Reroll?")
        .doesNotContain("<b>Reroll?");
    assertThat(folder.resolve("out").toFile().list()).anyMatch(name -> name.matches("policy.*png"));
  }

  @Test
  void theHandoutHasTheCard() throws IOException {
    Path pdf = folder.resolve("odds.pdf");
    CommandResult.of("handout", rules, "--out", pdf).text();
    try (PDDocument document = Loader.loadPDF(pdf.toFile())) {
      assertThat(new PDFTextStripper().getText(document))
          .contains("How to play well", "Otherwise", "as good as best play");
    }
  }
}
