package oddsmith.importer.playtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Playtests;
import oddsmith.engine.program.Playtests.IgnoredColumn;
import oddsmith.engine.source.DiagnosticException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaytestReaderTest {
  private static final Rulebook RAID =
      Rulebook.of(
          ParsedPack.ofText(
              "rules",
              """
                  enum Result { loss "Driven off", draw, win }
                  enum Side { dark_elves, dwarfs }
                  param cost: int[Side] = [3, 4] in 1..9
                  scenario raid {
                    input army_edge = 0 in -2000..2000
                    report result "How it ends" = if d2 == 1 { win } else { loss }
                    for seat in 1..2 { report won[seat] = d2 == 1 }
                    for side in Side {
                      report loot[side] = cost[side] * d6 + army_edge
                      for month in 1..2 { report ships[side][month] = d6 }
                    }
                  }
                  """));

  private static Playtests read(String text) {
    return PlaytestReader.read(
        settings -> RAID.program("raid", settings), text.getBytes(UTF_8), "games.csv", null);
  }

  private static List<String> games(String text) {
    return read(text).games().stream()
        .map(
            game ->
                game.settings()
                    + game.recorded().entrySet().stream()
                        .map(
                            one ->
                                " "
                                    + one.getKey().name()
                                    + "="
                                    + one.getKey().outcome(one.getValue()))
                        .collect(Collectors.joining()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "army_edge,result,won[1]\n-50,loss,false\n,win,\n1000,,true",
        "Club night, March\n\nArmy Edge;RESULT;Won 1\n\n−50,0;Driven off;No\n-;W;?\n1.000,0;;Y\n",
        "Date\tarmy-edge\tHow it ends\twon (seat 1)\tNotes\n1/2\t-50\tL\t0\ta, b\n2/2\t\tWin\tn/a\n3/2\t1,000\t\t1",
        "| army edge | result | won_1 |\n|---|---|---|\n| -50 | loss | no |\n| | win | |\n| +1000 | | yes |",
        ",army_edge,result,won[1]\n,-50,loss,no\n,,win\n,army_edge,result,won[1]\n,\"1,000\",,yes\nTotal,950,,1"
      })
  void aSheetAsPeopleKeepItReadsLikeACleanOne(String text) {
    assertThat(games(text))
        .containsExactly(
            "{army_edge=-50} result=loss won[1]=false",
            "{} result=win",
            "{army_edge=1000} won[1]=true");
  }

  @Test
  void keysAndItemsOfTablesGoByNameOrLabel() {
    assertThat(
            games("Cost (Dwarfs),Loot: Dark Elves,ships[dwarfs][2],Ships dark elves 1\n5,12,3,4"))
        .containsExactly(
            "{cost[dwarfs]=5} loot[dark_elves]=12 ships[dwarfs][2]=3 ships[dark_elves][1]=4");
  }

  @Test
  void otherColumnsAreListedAndSlipsGetASuggestion() {
    assertThat(
            read("players,result,army egde,won,wonn[2],result (final)\nAnn,win,1,1,1,1").ignored())
        .containsExactly(
            new IgnoredColumn("players", null),
            new IgnoredColumn("army egde", "army_edge"),
            new IgnoredColumn("won", "won[1]"),
            new IgnoredColumn("wonn[2]", "won[2]"),
            new IgnoredColumn("result (final)", "result"));
  }

  @Test
  void whatIsPassedOverIsSaid() {
    assertThat(read("army_edge,result,won[1]\n1,win,yes\n2,,\n3,loss,\nAverage,,").notes())
        .containsExactly(
            "Passed over as totals: row 5.",
            "Passed over, with no report filled in: row 3.",
            "`won[1]` is yes wherever it is filled in. An empty cell means not recorded, so write no"
                + " where that is meant.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Result//win/wni                | `wni`, in row 4 under `Result`, is none of its values | games.csv:4
          won[1]/maybe                   | in row 2 under `won[1]`, is neither yes nor no | games.csv:2
          loot[dwarfs]/4.5               | isn't a whole number | games.csv:2
          loot[dwarfs]/4+                | isn't a whole number | games.csv:2
          loot[dwarfs]/1.000             | may have thousands or decimals | digits alone
          loot[dwarfs]/99999999999       | too large a number | games.csv:2
          loot[dwarfs]/#REF!             | a spreadsheet's error | games.csv:2
          army_edge,result/5000,win      | `5000`, in row 2 under `army_edge`, can't be set | 2000
          army_edge,result/Ann,win       | isn't a whole number | give it another heading
          result,RESULT/win,win          | two columns hold `result` | games.csv:1
          notes,result/close, fun,win    | row 2 has more cells than there are headings | quotes
          result,notes/win,"a/loss,b     | a quote opens a cell | games.csv:2
          a,result,b/1,win,"x/2,loss,y"  | a quote opens a cell | games.csv:2
          date,reslt/1,win               | no heading in `games.csv` names a report | did you mean `result`?
          result                         | has no game | give each game a row
          //                             | `games.csv` is empty | empty
          """)
  void badInputNamesThePlaceAndTheCause(String lines, String cause, String detail) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(DiagnosticException.class)
        .hasMessageContaining(cause)
        .hasMessageContaining(detail);
  }
}
