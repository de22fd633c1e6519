package oddsmith.importer.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text files as people really save them give the same chart. */
class ChartFileTest {
  private static final String CLEAN = "Roll,Result\n1,Lost at Sea\n2-3,Café\n4-6,Arrives\n";
  static final String ROWS = "[1] Lost at Sea; [2-3] Café; [4-6] Arrives";

  static String rows(ChartFile file) {
    return file.entries().stream()
        .map(entry -> entry.ranges() + " " + entry.value().text())
        .collect(Collectors.joining("; "));
  }

  static ChartFile only(
      byte[] bytes, String name, @Nullable String sheet, @Nullable String column) {
    List<ChartFile> charts =
        ChartFinder.read(bytes, new ImportRequest(name, sheet, column, null, null, false));
    assertThat(charts).hasSize(1);
    return charts.get(0);
  }

  private static ChartFile read(String name, String text) {
    return only(text.getBytes(StandardCharsets.UTF_8), name, null, null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "Roll;Result\r\n1;Lost at Sea\r\n2-3;Café\r\n4-6;Arrives",
        "sep=;\nRoll;Result\n1,0;Lost at Sea\n2-3;Café\n4-6;Arrives",
        "1\tLost at Sea\r2–3\tCafé\r4 — 6\tArrives\r",
        "ErrorMessages,,\nVersion,2,\n,,\nD6,Result,\n1,Lost at Sea,\n,,\n2-3,Café,\n\n4-6,Arrives,\nTotal,3,",
        "Gold,Result,Roll\n10,Lost at Sea,1\n20,Café,2-3\n30,Arrives,4-6",
        "The army is never seen again,1,Lost at Sea\n\"It stops, for coffee\",2-3,Café\nIt lands where it meant to,4-6,Arrives",
        "No,Name,Range\n1,Lost at Sea,1\n2,Café,2-3\n3,Arrives,4-6",
        "To,From,Result\n1,1,Lost at Sea\n3,2,Café\n6,4,Arrives",
        "D6,Result,D6,Result\n1,Lost at Sea,2-3,Café\n,,4-6,Arrives",
        "1,Lost at Sea,4-6,Arrives\n2-3,Café,,",
        "#,Name,,#,Name\n1,Lost at Sea,,4-6,Arrives\n2-3,Café,,,",
        "From,To,Result,From,To,Result\n1,1,Lost at Sea,4,6,Arrives\n2,3,Café,,,",
        "d6 Port d6 Port\n1 Lost at Sea 4-6 Arrives\n2-3 Café",
        "1 Lost\nat Sea\n2-3 Café\n4-6 Arrives",
        "1 Lost at\nSea\n2-3 Café\n4-6 Arrives",
        "Roll,Result\n1,Lost\n,at Sea\n2-3,Café\n4-6,Arrives",
        "| 1 | Lost<br>at Sea |\n| 2-3 | Café |\n| 4-6 | Arrives |",
        "1,1,Lost at Sea\n2,3,Café\n4,6,Arrives",
        "Roll,Result,,Roll,Result\n1,Lost at Sea,,4-6,Arrives\n2-3,Café,,,",
        "Roll,Result\n1,\"Lost at\nSea\"\nRoll,Result\nGood news,\n'2-3, Café \n=\"4-6\",Arrives",
        "Roll,Result\n1.0,Lost\u00a0at Sea\n2 to 3,Cafe\u0301\n4..6,Arrives",
        "Roll,Result\n1,Lost at Sea\n2-Mar,Café\n6-Apr,Arrives",
        "Wurf;Ergebnis\n1;Lost at Sea\n02. Mär;Café\n04.06.2024;Arrives",
        "Roll,Result\n1,Lost at Sea\n2/3/2024 0:00,Café\n45447,Arrives",
        "## ErrorMessages\n\n| D6 | Result |\n|:--:|---|\n| **1** | Lost at Sea |\n| 2-3 | Café |\n| 4-6 | Arrives |",
        "Roll | Result\n--- | ---\n1 | Lost at Sea\n2-3 | Café\n4-6 | Arrives",
        "2d6 gold is paid.\n1- Lost at Sea\n\nThe army is gone, for good.\n2-3: Café\n4-6-    Arrives",
        "* [b]1.[/b] Lost at Sea\n- 2–3–Café\n4 - 6\nArrives\nAnd that is all."
      })
  void everyLayoutGivesTheSameRows(String text) {
    assertThat(rows(read("chart.csv", text))).isEqualTo(ROWS);
    assertThat(rows(read("chart.txt", text))).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
  void everyEncodingGivesTheSameRows(String charset, boolean marked) {
    byte[] bytes =
        ((marked ? "\uFEFF" : "") + CLEAN.replace('-', '–')).getBytes(Charset.forName(charset));
    ChartFile file = only(bytes, "chart.csv", null, null);
    assertThat(rows(file)).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          01-95,A/96-00,B                       | [1-95] A; [96-100] B
          1-99,A/00,B                           | [1-99] A; [100] B
          1-99,A/0,B                            | [1-99] A; [100] B
          1-9,A/0,B                             | [1-9] A; [10] B
          0,A/1-9,B                             | [0] A; [1-9] B
          2 or less,A/3,B/>3,C                  | [..2] A; [3] B; [4+] C
          -2 to -1,A/0+,B                       | [-2..-1] A; [0+] B
          1, 3 or 5: A/2,4,6 B                  | [1, 3, 5] A; [2, 4, 6] B
          1 May move/2 March on/6 - 2 relics    | [1] May move; [2] March on; [6] 2 relics
          1 -1 to hit/2 - 2d6 rats/3 +1 Attack  | [1] -1 to hit; [2] 2d6 rats; [3] +1 Attack
          1-Ice/2-3 yaks/3-Mud                  | [1] Ice; [2] 3 yaks; [3] Mud
          1-Ice/2-3 Yaks/4-Mud/5-6 Elk          | [1] Ice; [2-3] Yaks; [4] Mud; [5-6] Elk
          1-Ice/2-1 yak/3-2d6 elk/4-6-10 owls   | [1] Ice; [2] 1 yak; [3] 2d6 elk; [4-6] 10 owls
          1 Gain 3 gold/2 Gain 4 gold           | [1] Gain 3 gold; [2] Gain 4 gold
          d6 A d6 A d6 A/1 B 3 D 5 F/2 C 4 E 6 G | [1] B; [2] C; [3] D; [4] E; [5] F; [6] G
          1,Elk,2,Owl/3,Yak,4,Eel               | [1] Elk; [3] Yak; [2] Owl; [4] Eel
          Roll,Name,Cost,Notes/1,Axe,3,Old/2,Bow,4,New | [1] Axe; [2] Bow
          Name,Roll,Weight/Axe,2,1/Bow,1,2      | [2] Axe; [1] Bow
          1-2,2d6/3,5/4-6,7                     | [1-2] 2d6; [3] 5; [4-6] 7
          1 1-2/2 3-4/3 5-6                     | [1] 1-2; [2] 3-4; [3] 5-6
          1,10/2,20                             | [1] 10; [2] 20
          Dice,d2/Roll,Name/1,Elk/2,Yak         | [1] Elk; [2] Yak
          1,NA/2,null/3,*/4,#1/5,007/6,1E3      | [1] NA; [2] null; [3] *; [4] #1; [5] 007; [6] 1E3
          1,Move 4" on/2,"Say ""halt"", twice"  | [1] Move 4" on; [2] Say "halt", twice
          Nov-13,A/12-Nov,B/Jan-00,C            | [11-13] A; [11-12] B; [1-100] C
          2024-02-01,A/2024-04-03,B             | [1-2] A; [3-4] B
          1-10,A/2013-11-01,B                   | [1-10] A; [11-13] B
          """)
  void rollsAndLabelsAreReadAsMeant(String lines, String expected) {
    assertThat(rows(read("chart.txt", lines.replace('/', '\n')))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          1,A/2-x,B/3,C               | `2-x` is not a roll                  | 2:1
          1,A/2,B/3x,C                | `3x` is not a roll                   | 3:1
          1,A/3-2,B                   | runs backwards                       | 2:1
          1,A/2,/3,C                  | this row has no label                | 2:1
          1,A/2,"B/3,C                | isn't closed                         | 2:1
          1,A/2,"B/3,C"               | isn't closed                         | 2:1
          51-100,A/2024-02-01,B       | into a date, and it may have been 1-2 or 2-24 | 2:1
          1,A/Otherwise,B             | `Otherwise` is not a roll            | 2:1
          1,A,4,D/2,B,5,E/3,C,6,      | this row has no label                | 3:5
          1,A/+2,B                    | `+2` is not a roll                   | 2:1
          1,A/2,B/#REF!,C             | `#REF!` is a spreadsheet's error     | 3:1
          1,A/2,#WERT!                | `#WERT!` is a spreadsheet's error    | 2:3
          1 - Ice/2 - 8 yaks          | `yaks` on 2 - 8, or `8 yaks` on 2    | 2:1
          1 Elk 3 Owl/2 Yak 4 Eel     | `3 Owl` may be a row of its own      | 1:1
          No,Card,Weight/1,Ace,7/2,Two,4 | `--weights Weight` for weights, or `--dice d2` | 1:1
          Card,Rarity/Ace,1/Two,2     | `Rarity` may be weights              | 1:1
          Ace,2/Two,1                 | `B` may be weights                   | 1:1
          d2,tin,lead/1,d4,/2,,d8     | no result in the column `tin`        | 3:1
          {"range": [/1,/1/]}         | is JSON                              | chart.csv
          Roll,Result                 | holds no chart                       | chart.csv
          """)
  void aFaultIsNamedWithItsPlace(String lines, String cause, String place) {
    assertThatThrownBy(() -> read("chart.csv", lines.replace('/', '\n')))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContainingAll(cause, place);
  }

  @Test
  void whatWasWorkedOutIsNoted() {
    assertThat(read("chart.csv", "Gold,Roll,Name\n5,1,Hut\n9,2-Mar,Inn\nThe end").notes())
        .containsExactly(
            "took the rolls from column B, and the labels from column C; left out `Gold`",
            "read the date `2-Mar` on line 3 as the range 2-3",
            "left out line 4, which has no roll");
  }

  @Test
  void aColumnIsNamedByHeadingOrLetter() {
    byte[] bytes = "Roll,Name,Gold\n1,Hut,5\n2,Inn,9".getBytes(StandardCharsets.UTF_8);
    assertThat(rows(only(bytes, "c.csv", null, "gold"))).isEqualTo("[1] 5; [2] 9");
    assertThat(rows(only(bytes, "c.csv", null, "C"))).isEqualTo("[1] 5; [2] 9");
    assertThatThrownBy(() -> only(bytes, "c.csv", null, "Glod"))
        .hasMessageContaining("did you mean 'Gold'?");
  }

  @Test
  void oneOfSeveralColumnsOfRollsIsNamed() {
    byte[] bytes = "Beast,Moor,Fen\nElk,1,-\nYak,2-6,1-5\nEel,–,6".getBytes(StandardCharsets.UTF_8);
    assertThat(rows(only(bytes, "c.csv", null, "Moor"))).isEqualTo("[1] Elk; [2-6] Yak");
    assertThat(rows(only(bytes, "c.csv", null, "Fen"))).isEqualTo("[1-5] Yak; [6] Eel");
  }

  @Test
  void tooManyRowsAreRefused() {
    assertThatThrownBy(() -> read("chart.csv", "1,A\n".repeat(10_001)))
        .hasMessageContaining("more rows than the limit of 10,000");
  }
}
