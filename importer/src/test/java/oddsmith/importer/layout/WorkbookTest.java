package oddsmith.importer.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import oddsmith.engine.Limits;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.importer.sheet.Cell;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
  private static byte[] workbook(Consumer<org.dhatim.fastexcel.Workbook> fill) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (var book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
      fill.accept(book);
    }
    return out.toByteArray();
  }

  /** It starts at C3, and its second range has become a date. */
  private static void mishaps(Worksheet sheet) {
    sheet.value(0, 0, "ErrorMessages at sea");
    sheet.value(2, 2, "Roll");
    sheet.value(2, 3, "Result");
    sheet.value(3, 2, 1.0);
    sheet.value(3, 3, "Lost at\nSea");
    sheet.value(4, 2, LocalDate.of(2024, 3, 2));
    sheet.style(4, 2).format("d-mmm").set();
    sheet.value(4, 3, "Café");
    sheet.value(6, 2, "4–6");
    sheet.value(6, 3, "Arrives");
  }

  private static ChartFile read(byte[] bytes) {
    return ChartFileTest.only(bytes, "charts.xlsx", null, null);
  }

  @Test
  void theOnlySheetWithAChartIsRead() throws IOException {
    ChartFile file =
        read(
            workbook(
                book -> {
                  book.newWorksheet("Notes").value(0, 0, "Read me first");
                  mishaps(book.newWorksheet("Sea"));
                }));
    assertThat(ChartFileTest.rows(file)).isEqualTo(ChartFileTest.ROWS);
    assertThat(file.notes())
        .containsExactly("read the date `2024-03-02` on line 5 as the range 2-3");
    assertThat(file.entries().get(2).span().line()).isEqualTo(7);
  }

  @Test
  void ofSeveralChartsOneMustBeNamed() throws IOException {
    byte[] bytes =
        workbook(book -> List.of("Sea", "Land").forEach(name -> mishaps(book.newWorksheet(name))));
    assertThatThrownBy(() -> read(bytes))
        .hasMessageContaining("charts on the sheets `Sea` and `Land`");
    assertThat(ChartFileTest.rows(ChartFileTest.only(bytes, "charts.xlsx", "land", null)))
        .isEqualTo(ChartFileTest.ROWS);
    assertThatThrownBy(() -> ChartFileTest.only(bytes, "charts.xlsx", "Lnad", null))
        .hasMessageContaining("did you mean 'Land'?");
  }

  @Test
  void aFormulaThatWasNeverWorkedOutIsNotTakenForABlank() throws IOException {
    byte[] bytes =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Sea");
              mishaps(sheet);
              sheet.formula(7, 2, "C4+6");
            });
    byte[] blank = edited(bytes, "</f>", "</f><v></v>");
    byte[] stale = edited(blank, "</workbook>", "<calcPr fullCalcOnLoad=\"1\"/></workbook>");

    byte[] staleZero = edited(stale, "<v></v>", "<v>0</v>");

    for (byte[] unsaved : List.of(bytes, stale, staleZero)) {
      assertThatThrownBy(() -> read(unsaved))
          .hasMessageContainingAll("no saved value", "charts.xlsx:8", "=C4+6");
    }
    assertThat(ChartFileTest.rows(read(blank))).isEqualTo(ChartFileTest.ROWS);
  }

  /** A chart whose second row has these numbers, both in one format. */
  private static byte[] formatted(String format, int roll, double value) throws IOException {
    return workbook(
        book -> {
          Worksheet sheet = book.newWorksheet("Pay");
          sheet.value(0, 0, "1-2");
          sheet.value(0, 1, "None");
          sheet.value(1, 0, roll);
          sheet.value(1, 1, value);
          sheet.style(1, roll > 3 ? 0 : 1).format(format).set();
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          0_y_d                | 3 | 12    | [3] 12
          *d0                  | 3 | 12    | [3] 12
          0 DKK                | 3 | 12    | [3] 12
          0" days"             | 3 | 12    | [3] 12
          [Red]#,##0.00;(0.00) | 3 | -12   | [3] -12
          0%                   | 3 | 0.35  | [3] 35%
          h:mm                 | 3 | 0.25  | [3] 6:00
          dd.mm.yyyy           | 3 | 45353 | [3] 2024-03-02
          0"+"                 | 5 | 12    | [5+] 12
          General" or more"    | 5 | 12    | [5+] 12
          [>=6]0"+";0          | 5 | 12    | [5] 12
          [>=6]0"+";0          | 6 | 12    | [6+] 12
          """)
  void aFormatCountsOnlyWhereItChangesTheMeaning(String format, int roll, double value, String row)
      throws IOException {
    assertThat(ChartFileTest.rows(read(formatted(format, roll, value))))
        .isEqualTo("[1-2] None; " + row);
  }

  @Test
  void aFormulaGivesItsSavedValueUnlessThatIsAnError() throws IOException {
    byte[] zero = edited(formatted("0", 3, 77), "<v>77.0</v>", "<f>1-1</f><v>0</v>");
    assertThat(ChartFileTest.rows(read(zero))).isEqualTo("[1-2] None; [3] 0");
    byte[] failed = edited(zero, "t=\"n\"><f>1-1</f><v>0", "t=\"e\"><f>1/0</f><v>#DIV/0!");
    assertThatThrownBy(() -> read(failed))
        .hasMessageContainingAll("`#DIV/0!` is a spreadsheet's error", "charts.xlsx:2");
  }

  @Test
  void escapedCharactersAreDecoded() throws IOException {
    byte[] bytes = workbook(book -> mishaps(book.newWorksheet("Sea")));
    assertThat(ChartFileTest.rows(read(edited(bytes, "Lost at", "L_x006F_st_x000D_at"))))
        .isEqualTo(ChartFileTest.ROWS);
  }

  @Test
  void strictWorkbooksAndIsoDatesRead() throws IOException {
    byte[] bytes = workbook(book -> mishaps(book.newWorksheet("Sea")));
    bytes = edited(bytes, "t=\"n\"><v>45353.0", "t=\"d\"><v>2024-03-02T00:00:00Z");
    for (String part : List.of("spreadsheetml", "officeDocument")) {
      bytes =
          edited(
              bytes, "schemas.openxmlformats.org/" + part + "/2006", "purl.oclc.org/ooxml/" + part);
    }
    assertThat(ChartFileTest.rows(read(bytes))).isEqualTo(ChartFileTest.ROWS);
  }

  @Test
  void aMergedCellStandsInEachRowThatItCovers() throws IOException {
    byte[] bytes =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Camp");
              String[] rows = {"Camp|", "Roll|Foe", "1|Orc", "2|", "3-6|Elf", "|Lord"};
              for (int cell = 0; cell < 12; cell++) {
                sheet.value(cell / 2, cell % 2, rows[cell / 2].split("[|]", -1)[cell % 2]);
              }
              sheet.range(0, 0, 0, 1).merge();
              sheet.range(2, 1, 3, 2).merge();
              sheet.range(4, 0, 5, 0).merge();
            });
    assertThat(ChartFileTest.rows(read(bytes))).isEqualTo("[1] Orc; [2] Orc; [3-6] Elf Lord");
  }

  @Test
  void aFormulaThatIsNotNeededDoesNotMatter() throws IOException {
    byte[] bytes =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Sea");
              mishaps(sheet);
              sheet.formula(3, 5, "C4/6");
              sheet.value(4, 5, "#REF!");
            });
    assertThat(ChartFileTest.rows(read(bytes))).isEqualTo(ChartFileTest.ROWS);
  }

  /** What is shown was compared with LibreOffice 7.4. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          00                    | 7      | 07          | 07
          00                    | 0      | 00          | 00
          00-00                 | 105    | 01-05       | 01-05
          0%                    | 0.333  | 33%         | 33%
          0.0%                  | 0.125  | 12.5%       | 12.5%
          +0;-0;0               | 2      | +2          | +2
          +0;-0;0               | -2     | -2          | -2
          "D"0                  | 6      | D6          | D6
          0" gp"                | 4.5    | 5 gp        | 5
          ~#,##0.00 [$€-407]~   | 1200.5 | 1,200.50 €  | 1200.5
          0;(0);"-"             | -3     | (3)         | -3
          0;(0);"-"             | 0      | -           | 0
          ~# ?/?~               | 1.5    | 1 1/2       | 1 1/2
          [=1]"Yes";"No"        | 1      | Yes         | Yes
          """)
  void aCellHasWhatItShowsSaysAndHolds(String format, double value, String shown, String text)
      throws IOException {
    Cell cell = read(formatted(format, 3, value)).entries().get(1).value();
    assertThat(List.of(cell.shown(), cell.text())).containsExactly(shown, text);
    assertThat(cell.number()).isEqualByComparingTo(String.valueOf(value));
  }

  @Test
  void formulasOnAnotherSheetMatterOnlyIfThereIsNoChart() throws IOException {
    Consumer<org.dhatim.fastexcel.Workbook> sums =
        book -> book.newWorksheet("Sums").formula(0, 0, "1+1");
    byte[] both = workbook(sums.andThen(book -> mishaps(book.newWorksheet("Sea"))));

    assertThat(ChartFileTest.rows(read(both))).isEqualTo(ChartFileTest.ROWS);
    assertThatThrownBy(() -> read(workbook(sums)))
        .hasMessageContainingAll("no saved value", "=1+1");
  }

  @Test
  void aWorkbookThatUnpacksToTooMuchIsRefused() throws IOException {
    byte[] bytes = zip("xl/worksheets/sheet1.xml", Limits.UNPACKED_BYTES + 1);
    assertThat(bytes.length).isLessThan(100_000);
    assertThatThrownBy(() -> read(bytes)).hasMessageContaining("unpacks to more than the limit");
  }

  @Test
  void otherKindsOfFileAreNamed() throws IOException {
    byte[] whole = workbook(book -> mishaps(book.newWorksheet("Sea")));
    assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length / 2)))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining("is damaged");
    assertThatThrownBy(() -> read(zip("letter.txt", 10)))
        .hasMessageContaining("is not an xlsx workbook");
    assertThatThrownBy(() -> read(zip("mimetype", 10))).hasMessageContaining("OpenDocument");
    assertThatThrownBy(() -> read(HexFormat.of().parseHex("d0cf11e0a1b11ae1")))
        .hasMessageContaining("old xls");
  }

  private static byte[] edited(byte[] workbook, String text, String with) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    boolean found = false;
    try (ZipFile in =
            ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(workbook))
                .get();
        ZipOutputStream zip = new ZipOutputStream(out)) {
      for (ZipArchiveEntry entry : Collections.list(in.getEntries())) {
        String xml = new String(in.getInputStream(entry).readAllBytes(), UTF_8);
        zip.putNextEntry(new ZipEntry(entry.getName()));
        zip.write(xml.replace(text, with).getBytes(UTF_8));
        found |= xml.contains(text);
      }
    }
    assertThat(found).as(text).isTrue();
    return out.toByteArray();
  }

  private static byte[] zip(String entry, int size) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write(new byte[size]);
    }
    return out.toByteArray();
  }
}
