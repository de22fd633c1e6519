package oddsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results open with their answer. The expected figures are worked by hand from the dice. */
class AnswerTest {
  /** Four even seats, whose factions are dealt. `favour` helps one faction, and `wind` nobody. */
  private static final String LEAGUE =
      """
      title "League"
      about "A league with `odd` rules."
      enum Faction { elves, dwarfs, orcs, men }
      param favour = false
      param wind = 0 in 0..3
      param reroll = false
      param prize: int[2] = [1, 2]
      assume param luck_worth = 3
      rule other() = d4
      scenario season "A season" {
        input extra = 4 in 4..5
        goal highest won
        let first = d4
        var winner = if reroll { other() } else { d4 }
        if favour and d2 == 1 { winner = first }
        for seat in 1..4 {
          report won[seat] "Wins" = seat == winner
        }
        var seat = first
        for faction in Faction {
          report won_as[faction] "Wins" = seat == winner
          seat = seat mod 4 + 1
        }
        for place in 1..extra { report relics[place] = d6 + prize[1] }
        report voyages = d6 + wind
        report tiles = 8
        report rare = if d1000 == 1 and d1000 == 1 { 9 } else { 8 }
        report a = d6 + luck_worth
        report b = d6
        report c = d6
        report unwatched = d6
      }
      expect "No faction runs away" season: mean(won_as[*]) <= 40%
      view "Voyages" season: mean(voyages)
      view "The gap" season: mean(relics[1]) - mean(relics[2])
      """;

  @TempDir Path folder;
  private String pack = "";

  @BeforeEach
  void savePack() throws IOException {
    pack = saved("league", LEAGUE);
  }

  private String saved(String name, String rules) throws IOException {
    return Files.writeString(folder.resolve(name + ".rules"), rules).toString();
  }

  /** The sentences under the title, on one line. */
  private static String answer(String printed) {
    return printed.split("─\n|\n\n", 3)[1].replace('\n', ' ');
  }

  private String league(String command, String flags) {
    List<String> words = new ArrayList<>(List.of(command, pack));
    words.addAll(List.of(flags.split(" ")));
    return CommandResult.of(words).text();
  }

  /** The elves win 1/2 + 1/8 of the time with the favour, and each other faction 1/8. */
  @Test
  void aComparisonSaysWhoWinsMoreAndWhichChecksChange() {
    assertThat(answer(league("compare", "--try favour=true --exact --report won,won_as")))
        .startsWith(
            "With favour on, the chance of “Wins” rises for Elves (+37.5 pts), and falls for Dwarfs (-12.5 pts),")
        .endsWith("“No faction runs away” no longer holds.");
  }

  @Test
  void aChangeThatMovesNoWinsSaysSoAndNamesWhatItMoves() {
    String printed = league("compare", "--try wind=2 --trials 2000");
    assertThat(answer(printed))
        .contains(
            "wind set to 2 instead of 0",
            "no trial differed in the chance of “Wins” for any seat or faction",
            "is ruled out")
        .contains("But the average of “Voyages” rises", "(+2 (all 2,000 times))");
    assertThat(printed)
        .contains("Biggest movers", "Add --all")
        .doesNotContain("unwatched", "too close to call");
    assertThat(league("compare", "--try wind=2 --trials 200 --all"))
        .contains("unwatched", "no trial differed")
        .doesNotContain("too close to call", "Add --all");
  }

  /**
   * Other dice pick the winner, so every figure is noise. A comparison's answer is wrong at most
   * once in 100, so three of 20 is a false alarm about once in 1,000. The largest of its eight
   * changes passes its own 95% interval about one time in three.
   */
  @Test
  void theLargestOfManyChancesIsNoFinding() {
    List<String> answers =
        IntStream.rangeClosed(1, 20)
            .mapToObj(
                seed -> answer(league("compare", "--try reroll=true --trials 1000 --seed " + seed)))
            .toList();
    assertThat(answers)
        .filteredOn(one -> !one.contains("can't tell whether") || one.contains("But"))
        .hasSizeLessThan(3);
  }

  @Test
  void aRunShowsWhatThePackCaresAboutAndCountsTheRest() {
    String printed = league("run", "--trials 2000 --set wind=1");
    assertThat(answer(printed))
        .startsWith("The chance of “Wins” shows no sure gap by seat")
        .endsWith("The one balance check passes.");
    assertThat(printed)
        .contains("won_as[*]", "voyages", "Settings: wind=1\n", "1 is the modeller's guess")
        .contains("Folded or left out: 18 of 19 figures and 2 unchanged settings.")
        .doesNotContain("unwatched", "luck_worth", "extra=4");
    assertThat(league("run", "--trials 200 --all"))
        .contains("unwatched", "luck_worth=3", "extra=4");
    assertThat(league("run", "--trials 200 --report unwatched"))
        .contains("The average of “Unwatched”", "Percentiles");
    assertThat(league("run", "--trials 200 --format csv")).contains("unwatched");
  }

  @Test
  void aPackThatWantsNothingGetsALineForEachReport() throws IOException {
    String plain = saved("plain", LEAGUE.replaceAll("(?m)^ *(goal|expect|view) .*", ""));
    assertThat(CommandResult.of("run --trials 200", plain).text())
        .contains("unwatched", "relics[*]");
  }

  @Test
  void aConstantHasNoIntervalAndWhatMerelyDidNotVarySaysSo() {
    assertThat(league("run", "--trials 3000 --report tiles,rare"))
        .contains("Always 8", "8 (all 3,000 times)")
        .doesNotContain("8 ±");
    assertThat(
            league(
                "run",
                "--trials 3000 --measure mean(tiles)*2 --measure mean(rare)*2 --measure chance(a+b>99)"))
        .containsPattern("mean\\(tiles\\)\\*2 +16\n")
        .contains("16 (all 3,000 times)")
        .containsPattern("chance\\(a\\+b>99\\) +0[.0]*% \\(0");
  }

  @Test
  void aComparisonsRowsEndWithEachSidesInterval() {
    List<String> rows =
        league("compare", "--try wind=2 --trials 500 --report voyages --format csv")
            .lines()
            .toList();
    assertThat(rows.get(0)).endsWith("method,trials,before_low,before_high,after_low,after_high");
    double[] ends =
        Stream.of(rows.get(1).split(",", -1)).skip(12).mapToDouble(Double::parseDouble).toArray();
    // A d6 has a deviation of 1.71, so 500 trials give about 0.15 each way.
    assertThat(ends[1] - ends[0]).isBetween(0.27, 0.33);
    assertThat(ends[2] - ends[0]).isCloseTo(2, within(1e-9));
  }

  @Test
  void mergedShardsGiveTheSameAnswer() throws IOException {
    pack =
        saved(
            "tested",
            LEAGUE + "expect \"Long trips are rare\" season: chance(voyages >= 6) <= 25%\n");
    for (String command : List.of("run --trials 400", "sweep --over wind=0,3 --trials 400")) {
      for (int shard = 1; shard <= 2; shard++) {
        CommandResult.of(
                command,
                pack,
                "--shard",
                shard + "/2",
                "--shard-out",
                folder.resolve(shard + ".json"))
            .text();
      }
      assertThat(
              CommandResult.of("merge", folder.resolve("1.json"), folder.resolve("2.json")).text())
          .isEqualTo(CommandResult.of(command, pack).text())
          .contains("Long trips are rare");
    }
  }

  @Test
  void aChanceThatClimbsRoundByRoundIsAFinding() throws IOException {
    String rules =
        saved(
            "snowball",
            """
        scenario war { for round in 1..3 { report ahead[round] "The leader wins" = d6 <= round + 2 } }
        view "Snowball" war: mean(ahead[*])
        expect "Nothing is sure" war: mean(ahead[*]) <= 100%
        """);
    assertThat(
            CommandResult.of("report", rules, "--out", folder.resolve("war"))
                .text()
                .replace('\n', ' '))
        .contains("“The leader wins” climbs from 50% for Round 1 to 83.3% for Round 3", "█");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compare --try extra=5 prize[1]=3 --report relics --where relics[1]>2 --measure mean(relics[1])-mean(relics[2])",
        "run --report relics --measure mean(relics[2])"
      })
  void aPageOpensWithAChartAndHoldsNoCode(String command) throws IOException {
    assertReadable(command + " --trials 300", pack);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "report LEAGUE",
        "sweep LEAGUE --over prize[1]=1,2 --set prize[2]=5",
        "run LEAGUE --by won[1]",
        "report yarlreck",
        "report territories",
        "report special-maps",
        "report terrain",
        "report skaven-castles",
        "run yarlreck campaign",
        "compare yarlreck campaign --try players=5 player_skill[1]=100",
        "rulings territories campaign",
        "why yarlreck voyage --measure mean(arrives)",
        "tune yarlreck voyage --over sailing_target --target mean(arrives)=60%"
      })
  void soDoesEveryKindOfPage(String command) throws IOException {
    assertReadable(command.replace("LEAGUE", pack) + " --trials 300");
  }

  private void assertReadable(String command, String... more) throws IOException {
    Path out = folder.resolve("out");
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.addAll(1, List.of(more));
    words.addAll(List.of("--out", out.toString()));
    CommandResult.of(words).text();
    String page = Files.readString(out.resolve("index.html"));
    assertThat(page)
        .containsPattern(
            "(?s)<h2>Findings</h2>\\s*(<p>[^<]*</p>\\s*)+<(figure|div class=\"picture\")");
    List<String> texts = new ArrayList<>(List.of(page));
    try (Stream<Path> files = Files.list(out)) {
      for (Path chart : files.filter(file -> file.toString().endsWith(".svg")).toList()) {
        texts.add(Files.readString(chart));
      }
    }
    // The command that makes the page again is there to be typed.
    Pattern code = Pattern.compile(".{0,40}(`|\\w\\[[\\w*]+]).{0,20}");
    assertThat(
            texts.stream()
                .map(text -> text.replaceAll("(?s)<(pre|style)>.*?</\\1>|<[^>]*>", "\n"))
                .flatMap(text -> code.matcher(text).results())
                .map(MatchResult::group)
                .distinct())
        .isEmpty();
  }
}
