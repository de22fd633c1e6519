package oddsmith.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pack that reads a chart's rows in place. */
class ChartsInFilesTest {
  private static final String EVENTS =
      "Roll,Event,Gold,Lucky\n1,WIZARD’S TOWER,0,no\n2-Mar,Orcs and goblins,D3 + bonus,Yes\n4-6,quiet_day,-1,TRUE\n";
  private static final String BY_LABEL = "-> Event on d6 from \"events.csv\"";

  @TempDir Path outer;
  private Path folder;

  @BeforeEach
  void layOut() throws IOException {
    folder = Files.createDirectory(outer.resolve("game"));
    Files.writeString(folder.resolve("events.csv"), EVENTS);
  }

  private ParsedPack pack(String chart, Path... allowed) throws IOException {
    Files.writeString(
        folder.resolve("game.rules"),
        """
        enum Event { quiet_day, tower "Wizard's Tower", raid "Orcs & Goblins" }
        param bonus = 10
        chart events %s
        scenario month { report result = events() }
        """
            .replace("%s", chart));
    return new PackLoader(List.of(allowed)).load(folder.toString());
  }

  private static String odds(ParsedPack pack) {
    Program program = Rulebook.of(pack).program("month", Settings.NONE);
    return ExactSolver.solve(program, Effort.QUICK).chances().values().toString().replace(" ", "");
  }

  @Test
  void labelsMatchAnEnumsMembers() throws IOException {
    ParsedPack pack = pack(BY_LABEL);
    assertThat(odds(pack)).isEqualTo("[{0=1/2,1=1/6,2=1/3}]");
    assertThat(Rulebook.of(pack).outline().charts().get(0).rows())
        .extracting(row -> row.head())
        .containsExactly("1", "2-3", "4-6");
  }

  @Test
  void aColumnGivesValues() throws IOException {
    assertThat(odds(pack("on d6 from \"events.csv\" column \"Gold\"")))
        .isEqualTo("[{-1=1/2,0=1/6,11=1/9,12=1/9,13=1/9}]");
    assertThat(odds(pack("-> bool on d6 from \"events.csv\" column \"Lucky\"")))
        .isEqualTo("[{0=1/6,1=5/6}]");
  }

  private ParsedPack paying(String cell) throws IOException {
    Files.writeString(folder.resolve("pay.csv"), "Roll;Name;Pay\n1-6;Purse;" + cell);
    return pack("on d6 from \"pay.csv\" column \"Pay\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5-8",
        "5‐8",
        "5‑8",
        "5‒8",
        "5–8",
        "5—8",
        "5―8",
        "5−8",
        "5－8",
        "5\u00AD8",
        "5 – 8",
        "5--8",
        "-5–8",
        "−8 – −5",
        "+5–+8",
        "(5–8)",
        "5–8 + bonus",
        "5-8 * 10",
        "d6 + 5–8",
        "2d6–3d6",
        "-1/2",
        "2024–03–02"
      })
  void aRangeIsNeverTakenForASubtraction(String cell) {
    assertThatThrownBy(() -> odds(paying(cell)))
        .hasMessageContainingAll("is a range, fraction or date", "pay.csv:2:11");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(5)", "35%", "1.5", "1,000", "1 000", "5..8", "5 to 8", "5+", "6:00"})
  void whatIsNoWholeNumberIsRefused(String cell) {
    assertThatThrownBy(() -> odds(paying(cell))).hasMessageContaining("pay.csv:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          –5             | [{-5=1}]
          −5             | [{-5=1}]
          d2–1           | [{0=1/2,1=1/2}]
          10 – d2        | [{8=1/2,9=1/2}]
          10-1d2         | [{8=1/2,9=1/2}]
          d2*10-5        | [{5=1/2,15=1/2}]
          bonus\u00A0– 1 | [{9=1}]
          """)
  void aDashElsewhereIsAMinus(String cell, String odds) throws IOException {
    assertThat(odds(paying(cell))).isEqualTo(odds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on d6 from "c.txt" sheet "night"   | Day/1-3 Raid/4-6 Tower//Night/1 Raid/2-6 Tower | [{1=5/6,2=1/6}]
          on d6 from "c.txt" column "Fen"    | Foe,Moor,Fen/Raid,1-6,1-2/Tower,-,3-6          | [{1=2/3,2=1/3}]
          on d66 from "c.txt"                | d6,1-2,3-6/1-3,Raid,Tower/4-6,Tower,Tower      | [{1=5/6,2=1/6}]
          on 2d6 from "c.txt"                | 6- Raid/7+ Tower                               | [{1=7/12,2=5/12}]
          on d4 from "c.txt"                 | 1 Raid/2 Tower/  1-2 Elk/  3 Yak/3-4 Raid      | [{1=1/4,2=3/4}]
          on d4 from "c.txt"                 | <tr><td>1<td>Raid<tr><td>2-4<td>Tower          | [{1=3/4,2=1/4}]
          """)
  void otherLayoutsAreReadInPlace(String chart, String lines, String odds) throws IOException {
    Files.writeString(folder.resolve("c.txt"), lines.replace('/', '\n'));
    assertThat(odds(pack("-> Event " + chart))).isEqualTo(odds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Name,WS,Save/Raid,3,4+/Tower,3,5+/Elk,4,4+ | has no roll column
          Name,Points/Raid,6/Tower,24                | has no roll column
          Name,Chance/Raid,60%/Tower,30%             | has no roll column
          Name,Notes/Raid,Bad/Tower,Good             | has no roll column
          - Raid/- Tower                             | has no roll column
          d6,Day,Night/1-3,Raid,Tower/4-6,Tower,Raid | as in `column "Day"`
          Day/1-3 Raid/4-6 Tower//Night/1 Raid/2-6 Tower | as in `sheet "Day"`
          """)
  void aFileWithNoOneChartSaysWhy(String lines, String cause) throws IOException {
    Files.writeString(folder.resolve("events.csv"), lines.replace('/', '\n'));
    assertThatThrownBy(() -> pack(BY_LABEL)).hasMessageContainingAll("events.csv", cause);
  }

  @Test
  void anOverlayCanChangeAChartToAFile() throws IOException {
    Path variants = Files.createDirectory(folder.resolve("variants"));
    Files.writeString(variants.resolve("calm.txt"), "1-5 Quiet day\n6 Tower");
    Files.writeString(
        variants.resolve("calm.rules"), "change chart events -> Event on d6 from \"calm.txt\"");
    assertThat(odds(new PackLoader().overlay(pack(BY_LABEL), "calm"))).isEqualTo("[{0=5/6,1=1/6}]");
  }

  @Test
  void theRowsCountInTheHashButNotHowTheyAreSaved() throws IOException {
    String hash = pack(BY_LABEL).hash();
    Files.writeString(
        folder.resolve("events.csv"),
        EVENTS.replace(',', ';').replace("\n", "\r\n"),
        StandardCharsets.UTF_16);
    assertThat(pack(BY_LABEL).hash()).isEqualTo(hash);
    Files.writeString(
        folder.resolve("events.csv"), EVENTS.replace("2-Mar", "2").replace("4-6", "3-6"));
    assertThat(pack(BY_LABEL).hash()).isNotEqualTo(hash);
  }

  @Test
  void aFileOutsideThePackNeedsLeave() throws IOException {
    Path outside = Files.writeString(outer.resolve("shared.csv"), EVENTS);
    Files.createSymbolicLink(folder.resolve("link.csv"), outside);
    for (String name : List.of("../shared.csv", "link.csv", outside.toString())) {
      String chart = BY_LABEL.replace("events.csv", name);
      assertThatThrownBy(() -> pack(chart))
          .hasMessageContainingAll("leads outside the pack's folder", "game.rules:3");
      assertThat(odds(pack(chart, outer))).isEqualTo("[{0=1/2,1=1/6,2=1/3}]");
    }
    assertThatThrownBy(() -> ParsedPack.ofText("text.rules", "chart events " + BY_LABEL))
        .hasMessageContaining("can't read a chart");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -> Event on d6 from "event.csv"   | 1-6,Tower             | did you mean 'events.csv'? | game.rules:3
          on d6 from "events.csv"           | 1-6,Tower             | must say what it gives     | game.rules:3
          -> Event on d6 from "events.csv"  | 1-5,Tower             | has no row for 6           | game.rules:3
          -> Event on d6 from "events.csv"  | 1-4,Tower/4-6,Raid    | two rows for 4             | events.csv:2:1
          -> Event on d6 from "events.csv"  | 1-3,Raid/4-6,Quiet dy | did you mean 'Quiet day'?  | events.csv:2:5
          -> int on d6 from "events.csv"    | 1-3,1/4-6,bonsu       | did you mean 'bonus'?      | events.csv:2:5
          on d6 from "events.csv" column "B" | Roll,Gold/1-3,1/4-6,1-2 | is a range, fraction or date | events.csv:3:5
          """)
  void anErrorNamesItsFileAndRow(String chart, String lines, String cause, String place)
      throws IOException {
    Files.writeString(folder.resolve("events.csv"), lines.replace('/', '\n'));
    assertThatThrownBy(() -> Rulebook.of(pack(chart)))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContainingAll(cause, place);
  }
}
