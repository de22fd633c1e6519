package oddsmith.engine.exact;

import static oddsmith.engine.exact.Odds.fraction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What fits in the budgets, and what happens to what doesn't. Nothing here is timed. */
class ScaleTest {
  @Test
  void twoHundredSwimmersOverSeventyTwoInchesStayExact() {
    Path water =
        Path.of(
            System.getProperty("oddsmith.root"),
            "engine/src/test/resources/oddsmith/engine/exact/reference/water.rules");
    Rulebook book = Rulebook.of(new PackLoader().load(water.toString()));
    Program program = book.program("to_shore", Settings.parse("swimmers=200,inches=72,heavy=true"));
    Odds odds = new Odds(ExactSolver.solve(program, Effort.QUICK));
    assertThat(odds.isExact()).isTrue();
    assertThat(odds.share("survivors")).isEqualTo(BigFraction.ONE);
    // Twelve turns of 6 inches, in none of which 200 models can all drown.
    assertThat(odds.chance("turns", 12)).isEqualTo(fraction(1, 9).pow(12));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"repeat 40", "for month in 1..40", "var month = 0; while next(month) <= 40"})
  void independentPartsAddTheirCosts(String loop) {
    Odds odds =
        Odds.ofPack(
            """
            record Player { gold: int, turns: int }
            state players: Player[8]
            rule next(ref month: int) -> int { month += 1; return month }
            rule earn(ref player: Player) {
              if player.gold mod 2 == 0 or d2 == 1 { player.turns += 1 }
              player.gold += d6
            }
            scenario test {
              %s { for seat in 1..8 { earn(players[seat]) } }
              for seat in 1..8 { report gold[seat] = players[seat].gold }
              report all_poor = max(player in players: player.gold) == 40
            }
            """
                .formatted(loop));
    assertThat(odds.mean("gold[8]")).isEqualTo(fraction(140, 1));
    assertThat(odds.mean("all_poor")).isEqualTo(fraction(1, 6).pow(320));
  }

  private static final String ABILITIES =
      """
      var scores: int[6]
      for i in 1..6 { scores[i] = 4d6kh3 }
      report highest = max(score in scores: score)
      report total = sum(score in scores: score)
      report perfect = count(score in scores where score == 18)
      report first = scores[1]
      """;

  @Test
  void reportsThatWouldEntangleTheirVariablesAreSolvedApart() {
    Odds odds = Odds.ofScenario(ABILITIES);
    assertThat(odds.mean("total")).isEqualTo(fraction(15869, 216));
    assertThat(odds.mean("perfect")).isEqualTo(fraction(21, 216));
    assertThat(odds.chance("highest", 3)).isEqualTo(fraction(1, 1296).pow(6));
  }

  @Test
  void aFaultThatNoReportNeedsIsStillFoundThen() {
    assertThatThrownBy(() -> Odds.ofScenario(ABILITIES + "let unused = 1 / (scores[6] - 3)"))
        .hasMessageContaining("division by zero");
  }

  @Test
  void aLongSumMergesAsItGoes() {
    Odds odds =
        Odds.ofScenario(
            "let a = d100; let b = d100; let c = d100; let e = d100\nreport sum = a + b + c + e");
    assertThat(odds.mean("sum")).isEqualTo(fraction(202, 1));
  }

  @Test
  void reportsAreNotKeptInTheState() {
    Odds odds = Odds.ofScenario("for day in 1..500 { if d6 == 6 { report rain[day] = d20 } }");
    assertThat(odds.share("rain[500]")).isEqualTo(fraction(1, 6));
  }

  @Test
  void aRefusalNamesTheLoopAndItsVariables() {
    assertThatThrownBy(
            () ->
                Odds.ofScenario(
                    """
                    var gold = 0
                    var grain = 0
                    var iron = 0
                    while gold + grain + iron < 5000 { gold += d20; grain += d20; iron += d20 }
                    report rich = gold > grain
                    """))
        .isInstanceOf(Unsolvable.class)
        .hasMessageContainingAll(
            "too many states to solve this loop", "test.rules:5", "`gold`", "`grain`", "`iron`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rolls | let rolls = pool(60d100); report value = sum(die in rolls: die * die * die)",
        "x     | var x = 0; while true { x = (x * 31 + 10d10) mod 10000019 }; report x",
        "x     | var x = 0; repeat 100000000 { x = (x + d20) mod 50 }; report x"
      })
  void aRefusalSaysWhichVariableToShrink(String name, String statements) {
    assertThatThrownBy(() -> Odds.ofScenario(statements))
        .isInstanceOf(Unsolvable.class)
        .hasMessageContaining("give `" + name + "` fewer possible values");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"x += 20d20", "x = (x * 31 + 10d10) mod 10000019 + 1"})
  void anEndlessAverageSaysWhichVariableToShrink(String turn) {
    String rules =
        "rule f() -> int { var x = 3; while x > 0 { %s }; return x }\nconst c = average(f(), 1)\nscenario test { report c }";
    assertThatThrownBy(() -> Odds.ofPack(rules.formatted(turn)))
        .hasMessageContaining("give `x` fewer possible values");
  }

  /** The gambler's ruin: at 2 to 1 on each step, a fortune of 3 is lost with a chance of 1/8. */
  @ParameterizedTest
  @CsvSource({"d6, 100%", "if d6 >= 3 { 1 } else { -1 }, 87.5%"})
  void aLoopThatDriftsAwayIsRefusedWithTheChanceOfIt(String change, String chance) {
    String rules = "var gold = 3; while gold > 0 { gold += " + change + " }; report gold";
    assertThatThrownBy(() -> Odds.ofScenario(rules))
        .isInstanceOf(Unsolvable.class)
        .hasMessageContainingAll("may never end", "goes on for ever is about " + chance);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "report value = 100000d6",
        "report value = d(2000000000)",
        "report value = 100000d100kh50000",
        "let rolls = pool(60d100); report value = sum(die in rolls: die * die * die)",
        "var cells: int[100000]; repeat 300 { cells[d(100000)] += 1 }; report value = sum(cell in cells: cell * cell)",
        "var deck: int[up to 52] = all(card in 1..52 where true); deck.shuffle(); report value = deck[d(52)]"
      })
  void whatIsFarTooLargeIsRefused(String statements) {
    assertThatThrownBy(() -> Odds.ofScenario(statements))
        .isInstanceOf(Unsolvable.class)
        .hasMessageContaining("too many states");
  }

  /** The tests have a heap of 1 GB. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "report value = 20000d6",
        "report value = d(15000000)",
        "report value = d(1200000)ro1!",
        "report value = 3d(400000)kh2",
        "let a = d(3000); let b = d(3000); report value = d(a + b)",
        "let rolls = pool(60d100); report value = sum(die in rolls: die * die * die)",
        "var cells: int[2000]; repeat 300 { cells[d(2000)] += 1 }; report value = sum(cell in cells: cell * cell)",
        "var x = 0; while d1000 > 1 { x = (x * 31 + d20) mod 10000019 }; report x",
        "var x = 0; var y = 0; while x * x + y * y < 40000 { x += d3 - 2; y += d3 - 2 }; report x",
        "var x = 0; repeat 100000000 { x = (x + d(1000003)) mod 2 }; report x"
      })
  void theFullEffortStaysWithinTheHeap(String statements) {
    Program program = Odds.program("scenario test { " + statements + " }");
    assertThatThrownBy(() -> ExactSolver.solve(program, Effort.FULL))
        .isInstanceOf(Unsolvable.class);
  }

  @Test
  void forcedRollsAreRefusedBeforeAnyWork() {
    assertThatThrownBy(() -> Odds.ofScenario("report big = 100000d6\nforce 6\nreport rolled = d6"))
        .isInstanceOf(Unsolvable.class)
        .hasMessageContaining("force rolls");
  }

  @Test
  void anInterruptStopsTheWork() {
    Program program =
        Odds.program(
            "scenario test { var x = 0; while d1000 > 1 { x = (x * 31 + d20) mod 10000019 }; report x }");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> ExactSolver.solve(program, Effort.FULL))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }
}
