package oddsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.pack.PackFiles;
import oddsmith.engine.pack.PackLoader;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Packs that read their units from a sheet, and the commands that write for one. */
class SpreadsheetTest {
  private static final String UNITS =
      """
      Name,Points,Move (in),Save,Fear,Damage
      Levy,4.5,4",-,no,1
      Orc Boyz,7,5",5+,,2
      1st Giant,90,6",4+,yes,D3+1
      """;
  private static final String RULES =
      """
      enum Unit from "units.csv" column "name"
      record Stats { move: int, save: int = 7, fear: bool }
      table stats(unit: Unit) -> Stats from "units.csv"
      table damage(unit: Unit) -> int from "units.csv"
      param cost: int[Unit] from "units.csv" column "points" times 2 in 1..200
      scenario all {
        for unit in Unit {
          let own = stats(unit)
          report line[unit] = 1000 * cost[unit] + 100 * own.move + 10 * own.save + number(own.fear)
        }
      }
      scenario one {
        input unit: Unit
        report price = cost[unit]
        report differ = damage(unit) != damage(unit)
      }
      """;
  private static final List<Integer> LINES = List.of(9470, 14550, 180641);

  @TempDir Path folder;
  private Path pack;

  @BeforeEach
  void writePack() throws IOException {
    pack = write("army/army.rules", RULES).getParent();
    write("army/units.csv", UNITS);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private CommandResult run(Object... more) {
    List<Object> args = new ArrayList<>(List.of(pack));
    args.addAll(List.of(more));
    return CommandResult.of("run --format=json", args.toArray());
  }

  private List<Integer> lines(Object... more) {
    List<Object> args = new ArrayList<>(List.of("all"));
    args.addAll(List.of(more));
    CommandResult result = run(args.toArray());
    result.text();
    return result.json().get("reports").findValues("mean").stream().map(JsonNode::asInt).toList();
  }

  private String hash() {
    return new PackLoader().load(pack.toString()).hash();
  }

  @Test
  void readsCellsAsWargamersWriteThemAndShowsTheLabels() {
    assertThat(lines()).isEqualTo(LINES);
    assertThat(CommandResult.of("run", pack, "all").text()).contains("Orc Boyz", "1st Giant");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "My army,,\n\nNAME,points,Move (in),Save,Fear,Damage\nLevy,4.5,4\",,no,1\n,,,,,\nCore\n"
            + "Orc Boyz,7,5\",5+,,2\n1st Giant,90,6\",4+,yes,D3+1\nTotal,101.5\n",
        "Name;Points;Move (in);Save;Fear;Damage\r\nLevy;4,5;\"4\"\"\";–;no;1\r\n"
            + "Orc Boyz;7;5\";5+;;2\r\n1st Giant;90;6\";4+;yes;D3+1\r\n;101,5;;;;\r\n",
        "Points\tName\tMove (in)\tSave\tFear\tDamage\n4.5\tLevy\t4\"\t-\tno\t1\n"
            + "7\tOrc Boyz\t5\"\t5+\t\t2\n90\t1st Giant\t6\"\t4+\tyes\tD3+1\n101.5\tArmy total\n"
      })
  void anUntidySheetReadsAndHashesLikeTheCleanOne(String sheet) throws IOException {
    String clean = hash();
    write("army/units.csv", sheet);
    assertThat(lines()).isEqualTo(LINES);
    assertThat(hash()).isEqualTo(clean);
  }

  @Test
  void aChangedCellChangesTheHashAndANewRowJoinsTheResults() throws IOException {
    String before = hash();
    write("army/units.csv", UNITS.replace("5+", "6+"));
    assertThat(hash()).isNotEqualTo(before);
    write("army/units.csv", UNITS + "Cost,1,2,3,y,1\nOr,2½,2,3,n,1\nDuke's Élite+,3,2,3,n,1\n");
    assertThat(run("all").json().get("reports").fieldNames())
        .toIterable()
        .endsWith("line[cost]", "line[unit_or]", "line[dukes_élite_plus]");
    assertThat(lines()).endsWith(2231, 5230, 6230);
  }

  @Test
  void aSectionsTitleIsLeftOutWithAWarning() throws IOException {
    write("army/units.csv", UNITS + "Rare units\n");
    CommandResult lint = CommandResult.of("lint", pack);
    assertThat(lint.out() + lint.err()).contains("row 5, `Rare units`, is left out");
  }

  /** Two d3 differ 2 times in 3. The margin is six standard errors: a false alarm in 10^8 seeds. */
  @Test
  void diceAreRolledAtEachCallByBothEvaluators() {
    String differ = "/reports/differ/mean";
    assertThat(run("one", "--set=unit=1st Giant", "--exact").json().at(differ).asDouble())
        .isCloseTo(2 / 3.0, within(1e-9));
    assertThat(run("one", "--set=unit=1st Giant", "--trials=20000").json().at(differ).asDouble())
        .isCloseTo(2 / 3.0, within(0.02));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5+       | five     | `five`, in row 3 under `Save`, isn't a whole number
          4.5      | 4.25     | `4.25`, in row 2 under `Points`, isn't a whole number, even times 2
          4.5      | -        | `-`, in row 2 under `Points`, gives no number
          4.5      | 4,5      | row 2 has more cells than there are headings
          90       | 101      | `101`, in row 4 under `Points`, counts as 202, which is outside
          5"       | 12cm     | `12cm`, in row 3 under `Move (in)`, isn't in the same unit as `4"`
          5"       | 2D6      | `2D6`, in row 3 under `Move (in)`, is dice
          5"       | ?        | `?`, in row 3 under `Move (in)`, is still to be filled in
          D3+1     | D3+      | `D3+`, in row 4 under `Damage`, can't be rolled
          yes      | maybe    | `maybe`, in row 4 under `Fear`, is neither yes nor no
          Orc Boyz | LEVY     | `LEVY`, in row 3 under `Name`, repeats row 2
          Orc Boyz | Levy!    | `Levy!`, in row 3 under `Name`, gives the name `levy`, as `Levy` does
          Orc Boyz | ''       | a blank, in row 3 under `Name`, leaves the row with no name
          Save     | Sv       | has no column `save` among its headings, in row 1
          Points   | Cost     | has no column `points` among its headings, in row 1
          Fear     | save     | row 1 has two headings that could be `save`
          """)
  void aFaultNamesItsFileRowAndHeading(String cell, String wrong, String message)
      throws IOException {
    write("army/units.csv", UNITS.replace(cell, wrong));
    CommandResult.of("run", pack, "all").assertRefused(message, "units.csv:");
  }

  @Test
  void aHalfIsNeverRounded() throws IOException {
    write("army/army.rules", RULES.replace(" times 2", ""));
    CommandResult.of("run", pack, "all").assertRefused("`4.5`", "column \"Points\" times 2");
  }

  @Test
  void readsOnlyInsideThePackAndEachFileOnce() throws IOException {
    List<String> read = new ArrayList<>();
    PackFiles counting =
        (file, shown) -> {
          read.add(file.getFileName().toString());
          return PackFiles.AS_SAVED.read(file, shown);
        };
    new PackLoader(List.of(), counting).load(pack.toString());
    assertThat(read).containsExactly("army.rules", "units.csv");
    write("units.csv", UNITS);
    write("army/army.rules", RULES.replace("units.csv", "../units.csv"));
    CommandResult.of("run", pack, "all").assertRefused("leads outside the pack's folder");
  }

  @Test
  void settingsAndOverlaysChangeWhatTheSheetGives() throws IOException {
    assertThat(lines("--set=cost[Orc Boyz]=3,cost[levy]=2")).startsWith(2470, 3550);
    write("army/variants/new.csv", "name,move,save,fear\nWolves,9,6,no\n");
    write("army/variants/prices.csv", "Unit,cost\nOrc Boyz,5\nLevy,1\n");
    write(
        "army/variants/wolves.rules",
        """
        extend enum Unit from "new.csv"
        extend record Stats { mounted: bool }
        extend table stats from "new.csv"
        extend table damage { wolves -> 1 }
        change param cost: int[Unit] from "prices.csv" else 8
        """);
    assertThat(lines("--with=wolves")).containsExactly(1470, 5550, 8641, 8960);
  }

  @Test
  void aDeckHasSoManyOfEachCard() throws IOException {
    write(
        "army/cards.csv",
        "Card,Suit,Qty,Traits\nAce,♠,x3,\"Wild, High\"\nTwo,♥,1,\nSix,♠,4,high\n");
    write(
        "army/army.rules",
        """
        enum Card from "cards.csv"
        enum Suit from "cards.csv" distinct
        enum Trait { wild, high }
        table traits(card: Card) -> Trait[up to 2] from "cards.csv"
        state deck of Card from "cards.csv"
        state suits: Suit[up to 9] from "cards.csv" column "qty"
        scenario all {
          report size = deck.size
          report spades = count(suit in suits where suit == black_spade_suit)
          report high_cards = count(card in deck where high in traits(card))
          report aces = 8 * number(deck.draw() == ace)
        }
        """);
    assertThat(lines()).containsExactly(8, 7, 7, 3);
  }

  /** Its prices are shown without their halves. */
  private void writeWorkbook(String sheetClause) throws IOException {
    write("army/army.rules", RULES.replace("\"units.csv\"", "\"units.xlsx\"" + sheetClause));
    try (OutputStream out = Files.newOutputStream(pack.resolve("units.xlsx"));
        Workbook book = new Workbook(out, "Test", "1.0")) {
      for (String name : List.of("Old", "New")) {
        Worksheet sheet = book.newWorksheet(name);
        List<String> rows = UNITS.replace("90", name.equals("Old") ? "80" : "90").lines().toList();
        for (int row = 0; row < rows.size(); row++) {
          String[] cells = rows.get(row).split(",", -1);
          for (int column = 0; column < cells.length; column++) {
            sheet.value(row + 1, column + 1, cells[column]);
          }
          if (row > 0) {
            sheet.value(row + 1, 2, Double.valueOf(cells[1]));
            sheet.style(row + 1, 2).format("0").set();
          }
        }
      }
    }
  }

  @Test
  void aWorkbookWithTwoListsNeedsItsSheetNamed() throws IOException {
    writeWorkbook("");
    CommandResult.of("run", pack, "all").assertRefused("`Old` and `New`", "`sheet \"NAME\"`");
    writeWorkbook(" sheet \"new\"");
    assertThat(lines()).isEqualTo(LINES);
  }

  private CommandResult tuneOrcsTo(int price, Path copy) {
    return CommandResult.of(
        "tune",
        pack,
        "one",
        "--set=unit=orc_boyz",
        "--over=cost[orc_boyz]=12..16",
        "--target=mean(price)=" + price,
        "--save=" + copy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252"})
  void tuneChangesOneCellOfACopy(String encoding) throws IOException {
    Charset charset = Charset.forName(encoding);
    String sheet =
        "Armée\r\n\r\nNote;Name;Points;Move;Save;Fear;Damage\r\n;Levy;4,5;4;-;no;1\r\n"
            + "\"a; \"\"7\"\"\nb\";Orc Boyz;7 pts;5;5+;;2\r\n";
    Files.writeString(pack.resolve("units.csv"), sheet, charset);
    Path copy = folder.resolve("copy.csv");
    tuneOrcsTo(13, copy).text();
    assertThat(copy).hasBinaryContent(sheet.replace("7 pts", "6,5 pts").getBytes(charset));
    tuneOrcsTo(13, pack.resolve("units.csv")).assertRefused("never replaces a sheet");
    assertThat(pack.resolve("units.csv")).hasBinaryContent(sheet.getBytes(charset));
  }

  @Test
  void tuneCopiesAWorkbook() throws IOException {
    writeWorkbook(" sheet \"New\"");
    tuneOrcsTo(15, folder.resolve("copy.csv")).assertRefused("the same kind of file");
    tuneOrcsTo(15, folder.resolve("copy.xlsx")).text();
    Files.write(pack.resolve("units.xlsx"), Files.readAllBytes(folder.resolve("copy.xlsx")));
    assertThat(lines()).containsExactly(9470, 15550, 180641);
  }

  @Test
  void importWritesDeclarationsThatReadTheSheet() throws IOException {
    Path rules = pack.resolve("army.rules");
    Files.delete(rules);
    CommandResult.of("import --data", pack.resolve("units.csv"), "--out", rules).text();
    assertThat(Files.readString(rules, UTF_8)).contains("table damage(unit: Unit) -> int");
    write("army/all.rules", RULES.substring(RULES.indexOf("scenario")).replace("cost", "points"));
    assertThat(lines()).isEqualTo(LINES);
  }

  @Test
  void importCopesWithAwkwardHeadingsAndSaysWhatItLeavesOut() throws IOException {
    Path sheet =
        write(
            "weapons.tsv",
            "Armoury\n#\tWeapon\tKind\tRange\tD\tIn\n1\tBow\tShot\t24\"\t1\tx\n"
                + "2\tMaul\tBlow\tMelee\tD6+2\t\n3\tCount\tBlow\t1\"\t2\tx\n");
    CommandResult result = CommandResult.of("import --data", sheet);
    assertThat(result.text()).contains("enum Weapon from", "column \"Kind\" distinct", "-> bool");
    assertThat(result.err())
        .contains("`Range` is left out", "`Melee` in row 4")
        .doesNotContain("Count");
  }

  @Test
  void theCookbooksArmyMeetsItsExpectations() {
    assertThat(CommandResult.of("check", CommandResult.ROOT.resolve("examples/army")).text())
        .contains("2 passed");
  }
}
