package oddsmith.engine.exact;

import static oddsmith.engine.exact.Odds.decimal;
import static oddsmith.engine.exact.Odds.fraction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.pack.PackLoader;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import oddsmith.engine.sampler.Tracer;
import oddsmith.engine.source.DiagnosticException;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The examples' own {@code expect}s hold more published figures. */
class BestPlayTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("oddsmith.root"), "examples");

  private static Program program(String rules) {
    Rulebook book = Rulebook.of(ParsedPack.ofText("test.rules", rules));
    return book.program(book.scenario(null).name(), Settings.parse("plays=best"));
  }

  private static Odds ofPack(String rules) {
    return new Odds(ExactSolver.solve(program(rules), Effort.QUICK));
  }

  private static Odds of(String statements) {
    return ofPack("scenario test {\n" + statements + "\n}");
  }

  private static Program pig(String scenario, String settings) {
    return Rulebook.of(new PackLoader().load(EXAMPLES.resolve("pig.rules").toString()))
        .program(scenario, Settings.parse(settings));
  }

  private static double firstWins(String settings) {
    return decimal(new Odds(ExactSolver.solve(pig("race", settings), Effort.QUICK)).mean("won[1]"));
  }

  private static void assertRefused(String statements, String... words) {
    assertThatThrownBy(() -> of(statements))
        .isExactlyInstanceOf(DiagnosticException.class)
        .satisfies(
            e ->
                assertThat(((DiagnosticException) e).diagnostics().get(0).render())
                    .contains(words));
  }

  /** Neller and Presser, "Optimal Play of the Dice Game Pig", 2004. */
  @Tag("slow")
  @Test
  void pigToAHundred() {
    assertThat(firstWins("plays=best")).isCloseTo(0.53059, within(5e-6));
    assertThat(firstWins("plays[1]=best")).isCloseTo(0.58737, within(5e-6));
  }

  @Test
  void aLargerGameIsMarkedAsRounded() {
    Solution solution = ExactSolver.solve(pig("race", "plays=best,target=40"), Effort.QUICK);
    assertThat(solution.rounded()).isTrue();
    assertThat(new Odds(solution).isExact()).isFalse();
    assertThat(decimal(new Odds(solution).mean("won[1]")))
        .isCloseTo(pigByIteration(40), within(1e-11));
  }

  /** Plain value iteration over my score, yours and my haul. */
  private static double pigByIteration(int target) {
    double[][][] wins = new double[target][target][target];
    for (int sweep = 0; sweep < 200; sweep++) {
      for (int mine = target - 1; mine >= 0; mine--) {
        for (int yours = target - 1; yours >= 0; yours--) {
          for (int haul = target - mine - 1; haul >= 0; haul--) {
            double roll = 1 - wins[yours][mine][0];
            for (int face = 2; face <= 6; face++) {
              roll += mine + haul + face >= target ? 1 : wins[mine][yours][haul + face];
            }
            double hold = haul == 0 ? 0 : 1 - wins[yours][mine + haul][0];
            wins[mine][yours][haul] = Math.max(roll / 6, hold);
          }
        }
      }
    }
    return wins[0][0][0];
  }

  @Test
  void aTurnWithNoLimitIsCutOffWhereNoPlayCanReach() {
    Odds odds =
        of(
            """
            var haul = 0
            while choose "Roll?" {
              let face = d6
              if face == 1 { haul = 0; break }
              haul += face
            }
            report haul
            goal highest haul
            """);
    // Stopping at 20 and at 21 tie.
    assertThat(odds.mean("haul")).isEqualTo(fraction(492303203, 60466176));
  }

  @Test
  void aCountOfTurnsIsNoPartOfTheState() {
    Odds odds =
        of(
            """
            var turns = 0
            var done = false
            while not done {
              turns += 1
              done = if choose "The small die?" { d4 == 1 } else { d6 == 1 }
            }
            report turns
            report slow = turns > 2
            goal lowest turns
            """);
    assertThat(decimal(odds.mean("turns"))).isCloseTo(4, within(1e-9));
    assertThat(decimal(odds.mean("slow"))).isCloseTo(9 / 16.0, within(1e-9));
  }

  @Test
  void aDifferenceTooSmallForDecimalsIsNoTie() {
    Odds odds =
        of(
            """
            let bold = choose "Bold?" by false
            let fluke = chance(1, 1000000000) and chance(1, 1000000000)
            report won = d2 == 1 or (bold and fluke)
            report bold
            goal highest won
            """);
    assertThat(odds.mean("bold")).isEqualTo(BigFraction.ONE);
  }

  @Test
  void aTieThatDecimalsWouldMissGoesToTheHabit() {
    for (boolean habit : List.of(false, true)) {
      Odds odds =
          of(
              """
              let split = choose "Split?" by %s
              report won = if split { d10 == 1 or d9 <= 2 } else { d10 <= 3 }
              report split
              goal highest won
              """
                  .formatted(habit));
      assertThat(odds.mean("split")).isEqualTo(fraction(habit ? 1 : 0, 1));
    }
  }

  @Test
  void aTieNeverStallsPlay() {
    Program program =
        program(
            """
            scenario test {
              while choose "Wait?" by true { }
              report won = d6 == 6
              goal highest won
            }
            """);
    assertThat(new Odds(ExactSolver.solve(program, Effort.QUICK)).mean("won"))
        .isEqualTo(fraction(1, 6));
    assertThat(Tracer.trace(program, 1, 1, List.of()).failure()).isNull();
  }

  private static String passOrShoot(int hitsInSix) {
    return """
        var seat = 1
        while choose "Pass?" for seat { seat = 3 - seat }
        let hit = d6 <= %d
        for each in 1..2 { report won[each] = hit == (each == seat) }
        goal highest won
        """
        .formatted(hitsInSix);
  }

  @Test
  void sidesThatMayPassAreSolvedUnlessBothWouldRather() {
    assertThat(of(passOrShoot(4)).mean("won[1]")).isEqualTo(fraction(2, 3));
    assertThat(of(passOrShoot(3)).mean("won[1]")).isEqualTo(fraction(1, 2));
    assertRefused(passOrShoot(2), "no single best play", "wait for the other", "plays=think");
  }

  @Test
  void aLoopForThreeRivalsIsRefused() {
    assertRefused(
        """
        var seat = 1
        while (if choose "The small die?" for seat { d4 } else { d6 }) != 1 { seat = seat mod 3 + 1 }
        for each in 1..3 { report won[each] = each == seat }
        goal highest won
        """,
        "no single best play",
        "plays=think");
  }

  @Test
  void rivalsWhoEachLoopAloneAreSolved() {
    Odds odds =
        of(
            """
            for seat in 1..3 {
              var cost = 0
              while (if choose "The small die?" for seat { d4 } else { d6 }) != 1 { cost += 1 }
              report paid[seat] = cost
            }
            goal lowest paid
            """);
    assertThat(decimal(odds.mean("paid[3]"))).isCloseTo(3, within(1e-9));
  }

  @Test
  void gamesWithNoAnswerSayWhy() {
    assertRefused(
        "var gold = 0\nwhile choose \"More?\" { gold += 1 }\nreport gold\ngoal highest gold",
        "for ever");
    assertRefused(
        "if choose \"In?\" { while d6 < 7 { } }\nreport won = true\ngoal highest won", "never end");
    assertRefused(
        "if choose \"In?\" { report won = d2 == 1 }\ngoal highest won", "without reporting `won`");
    assertRefused(
        "let n = choose x in 0..2\nreport share = 6 / n\ngoal lowest share",
        "division by zero",
        "every option");
  }

  @Tag("slow")
  @Test
  void aGameThatIsTooLargeIsRefused() {
    assertRefused(
        """
        var piles: int[6]
        repeat 60 { piles[choose pile in 1..6] += d6 }
        report least = min(pile in piles: pile)
        goal highest least
        """,
        "too many states",
        "`piles`",
        "plays=think");
  }

  @Test
  void aRuleThatChoosesMayCallItself() {
    Program program =
        program(
            """
            rule die(left: int) -> int {
              let face = d6
              return if left > 0 and choose "Again?" { die(left - 1) } else { face }
            }
            scenario test {
              report face = die(d2 + 1)
              goal highest face
            }
            """);
    // With two rerolls it is 14/3, and with three 89/18.
    assertThat(new Odds(ExactSolver.solve(program, Effort.QUICK)).mean("face"))
        .isEqualTo(fraction(173, 36));
    for (int trial = 1; trial <= 3; trial++) {
      assertThat(Tracer.trace(program, 1, trial, List.of()).failure()).isNull();
    }
    assertThatThrownBy(
            () ->
                ofPack(
                    """
                    rule die() -> int = if choose "Again?" { die() } else { d6 }
                    scenario test { report face = die(); goal highest face }
                    """))
        .hasMessageContaining("calls itself");
  }

  /**
   * A ring of 300 squares has a loop with many ways back, and one of them is very slow to leave.
   */
  @Tag("slow")
  @Test
  void largeAndSlowLoopsAreAccurate() {
    for (int odds : List.of(10, 1_000_000)) {
      Odds found =
          of(
              """
              var square = 0
              while not chance(1, %d) {
                square = (square + (if choose "On?" { d6 } else { -d6 })) mod 300
              }
              report odd = square mod 2 == 1
              goal highest odd
              """
                  .formatted(odds));
      // Every move is as likely to end on an odd square as on an even one.
      assertThat(decimal(found.mean("odd"))).isCloseTo((1 - 1.0 / odds) / 2, within(1e-10));
    }
  }

  @Test
  void statesAreGivenInThePacksWords() {
    Program program =
        program(
            """
            enum Coin { heads, tails }
            record Purse { coin: Coin, gold: int }
            scenario test {
              let purse = Purse(coin: d{heads, tails}, gold: d3)
              let keep = choose "Keep?" by purse.coin == heads
              report gold = if keep { purse.gold } else { d3 }
              goal highest gold
            }
            """);
    List<DecisionState> states = BestPlay.of(program).states().toList();
    assertThat(states).hasSize(6);
    DecisionState poor =
        states.stream()
            .filter(each -> each.variables().toString().equals("{purse.coin=heads, purse.gold=1}"))
            .findFirst()
            .orElseThrow();
    assertThat(poor.reached()).isCloseTo(1 / 6.0, within(1e-15));
    assertThat(poor.options())
        .extracting(each -> List.of(each.value().label(), each.worth(), each.loss(), each.habit()))
        .containsExactly(List.of("No", 2.0, 0.0, 0.0), List.of("Yes", 1.0, 1.0, 1.0));
  }

  /** A card that called both loops "round" would have players act in the wrong one. */
  @Test
  void eachLoopHasAWordOfItsOwn() {
    String rules =
        """
        rule day() -> int {
          var gold = 0
          repeat 3 { if choose "Dig?" { gold += d2 } }
          return gold
        }
        scenario test {
          var total = 0
          LOOP { total += day() }
          report rich = total >= 4
          goal highest rich
        }
        """;
    for (String loop : List.of("repeat 2", "for round in 1..2")) {
      assertThat(
              BestPlay.of(program(rules.replace("LOOP", loop)))
                  .states()
                  .map(each -> each.variables().get("round") + "." + each.variables().get("turn"))
                  .distinct())
          .containsExactlyInAnyOrder("1.1", "1.2", "1.3", "2.1", "2.2", "2.3");
    }
  }

  @Test
  void theHabitsLossesAddUpToAllThatItLoses() {
    double lost =
        BestPlay.of(pig("solitaire", "plays=best,target=30,hold_at=8"))
            .states()
            .mapToDouble(
                state ->
                    state.reachedByHabit()
                        * state.options().stream().mapToDouble(o -> o.habit() * o.loss()).sum())
            .sum();
    assertThat(lost).isCloseTo(turns("habit") - turns("best"), within(1e-9)).isGreaterThan(0.5);
  }

  private static double turns(String plays) {
    Program program = pig("solitaire", "target=30,hold_at=8,plays=" + plays);
    return decimal(new Odds(ExactSolver.solve(program, Effort.FULL)).mean("turns"));
  }
}
