package oddsmith.experiments.fit;

import static oddsmith.experiments.fit.MadeUpGames.DUEL;
import static oddsmith.experiments.fit.MadeUpGames.HOARD;
import static oddsmith.experiments.fit.MadeUpGames.HOARD_HEADINGS;
import static oddsmith.experiments.fit.MadeUpGames.SHOT;
import static oddsmith.experiments.fit.MadeUpGames.die;
import static oddsmith.experiments.fit.MadeUpGames.fit;
import static oddsmith.experiments.fit.MadeUpGames.setup;
import static oddsmith.experiments.fit.MadeUpGames.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.fit.Fit.JudgedGame;
import oddsmith.experiments.fit.Fit.Standing;
import oddsmith.experiments.fit.FittedSetting.Evidence;
import oddsmith.experiments.fit.Misfit.Kind;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Chances are worked by hand. Each planted fault is over six standard errors large. */
class FitTest {
  private static final RunOptions AUTOMATIC = RunOptions.automatic(1);
  private static final Setup DICE =
      setup(
          """
          param bonus = 0 in 0..6
          scenario s {
            input edge = 0 in -2..2
            let first = d6
            report first
            report total = first + d6 + bonus + edge
            report other = d6
            for seat in 1..2 { report won[seat] = (first > 4) == (seat == 1) }
          }
          """);

  private static void assertChances(Fit fit, double tolerance, double... expected) {
    assertThat(fit.games().stream().mapToDouble(game -> Math.exp(game.logChance())).toArray())
        .containsExactly(expected, within(tolerance));
  }

  /** 0.007 is four standard errors of a third, from 75,000 trials. */
  @Test
  void aGamesChanceIsOfAllThatItRecordedTogether() {
    String sheet =
        "edge,first,total,won[1],won[2]\n,6,12,,\n,,7,,\n1,,13,yes,no\n,,,yes,no\n,,7,no,";
    double[] expected = {1 / 36.0, 1 / 6.0, 1 / 36.0, 1 / 3.0, 4 / 36.0};
    assertChances(fit(DICE, sheet, AUTOMATIC), 1e-12, expected);
    assertChances(fit(DICE, sheet, RunOptions.trials(150_000, 1)), 0.007, expected);
  }

  @Test
  void aReportThatIsNotAlwaysReachedCountsGivenThatItWas() {
    assertChances(
        fit(SHOT, "hit,damage\nyes,3\nno,\n,8\nno,4", AUTOMATIC), 1e-12, 0.4 / 6, 0.6, 1 / 6.0, 0);
  }

  @Test
  void endlessTailsAndBestPlayAreSolvedJointly() {
    Setup tail =
        setup(
            "scenario s {\n var n = 1\n while d2 == 1 { n += 1 }\n report n\n report odd = n mod 2 == 1 }");
    assertChances(fit(tail, "n,odd\n3,yes\n,yes\n2,yes", AUTOMATIC), 1e-9, 1 / 8.0, 2 / 3.0, 0);
    Setup best =
        setup(
                """
                enum Way { stay, go }
                scenario s {
                  let face = d6
                  report face
                  let way = choose "Roll again?" each_way in Way
                  report gain = if way == go { d6 } else { face }
                  goal highest gain
                }
                """)
            .with(Settings.parse("plays=best"));
    assertChances(fit(best, "face,gain\n4,4\n3,3\n5,1", AUTOMATIC), 1e-12, 1 / 6.0, 1 / 36.0, 0);
  }

  /** For 30 wins in 100, chi-squared keeps 22% to 39%; Clopper and Pearson, 21.2% to 40.0%. */
  @Test
  void theRangeOfAChanceIsTheTextbooks() {
    Setup coin = setup("param p = 50 in 0..100\nscenario s { report won = chance(p, 100) }");
    FittedSetting p =
        fit(coin, "won" + "\nyes".repeat(30) + "\nno".repeat(70), AUTOMATIC, "p").fitted().get(0);
    assertThat(p.best()).isEqualTo("30");
    assertThat(p.low()).isIn("21", "22");
    assertThat(p.high()).isIn("39", "40");
    assertThat(p.moreGames()).as("four times the games halve a range").isBetween(220L, 380L);
  }

  /** The sides win 53.48% and 36.52%, which whole percentages miss in opposite directions. */
  @Test
  void theRoundingOfFittedItemsIsNoMisfit() {
    Setup sides =
        setup(
            """
            param c: int[2] = [10, 10] in 0..30
            scenario s { input side = 1; report won = d100 <= 30 + c[side] }
            """);
    String sheet =
        "side,won"
            + "\n1,yes".repeat(123)
            + "\n1,no".repeat(107)
            + "\n2,yes".repeat(84)
            + "\n2,no".repeat(146);
    Fit fit = fit(sides, sheet, AUTOMATIC, "c[*]");
    assertThat(fit.fitted()).extracting(FittedSetting::best).containsExactly("23", "7");
    assertThat(fit.agrees()).isTrue();
  }

  @Tag("slow")
  @Test
  void aWideRangeIsSearchedInStepsAndThenClosely() {
    Setup far = setup("param base = 1 in 1..9999\nscenario s { report sum = base + d6 + d6 }");
    String sheet =
        sheet("sum", 200, new Random(1), dice -> "" + (4321 + die(dice, 6) + die(dice, 6)));
    Fit fit = fit(far, sheet, RunOptions.trials(2000, 1), "base");
    assertThat(fit.fitted().get(0).allowed()).containsExactly("4321");
  }

  @Test
  void settingsThatTheGamesCannotTellAreSaidToBe() {
    FittedSetting idle =
        fit(DUEL, "edge,result\n1,win\n2,loss", AUTOMATIC, "banners").fitted().get(0);
    assertThat(idle.evidence()).isEqualTo(Evidence.NO_EFFECT);
    assertThat(idle.best()).as("the pack's own value").isEqualTo("1");
    assertThat(idle.moreGames()).isNull();
    Setup gap =
        setup(
            "param a = 1 in 1..3\nparam b = 1 in 1..3\nscenario s { report won = chance(5 + a - b, 10) }");
    assertThat(fit(gap, "won" + "\nyes\nno".repeat(50), AUTOMATIC, "a", "b").fitted())
        .allMatch(one -> one.evidence() == Evidence.CONFOUNDED && one.allowed().size() == 3);
  }

  @Test
  void boolsRulingsAndItemsOfTablesAreFitted() {
    Setup mixed =
        setup(
            """
            param heavy = false
            param extra: int[2] = [0, 0] in 0..3
            ruling die "Which die?" { small "d4" large "d8" }
            scenario s {
              report a = d6 + extra[2]
              report b = (if die == small { d4 } else { d8 }) + 10 * number(heavy)
            }
            """);
    assertThat(fit(mixed, "a,b\n3,18\n8,11", AUTOMATIC, "heavy", "die", "extra[2]=0..3").fitted())
        .extracting(FittedSetting::allowed)
        .containsExactly(List.of("true"), List.of("large"), List.of("2"));
  }

  @Test
  void anImpossibleGameIsNamedAndTheRestAreStillFitted() {
    String sheet = sheet("first,total", 60, new Random(1), dice -> sum(dice, 3)) + "\n2,40";
    for (RunOptions options : List.of(AUTOMATIC, RunOptions.trials(2000, 1))) {
      Fit fit = fit(DICE, sheet, options, "bonus");
      assertThat(fit.agrees()).isFalse();
      assertThat(fit.with(Standing.IMPOSSIBLE))
          .extracting(one -> one.game().row())
          .containsExactly(62);
      assertThat(fit.with(Standing.IMPOSSIBLE).get(0).culprit().name()).isEqualTo("total");
      assertThat(fit.fitted().get(0).allowed()).containsExactly("3");
    }
    assertThat(fit(DICE, "first\n7", AUTOMATIC, "bonus").gamesUsed()).isZero();
  }

  @Test
  void samplingCallsACombinationUnseenAndNeverImpossible() {
    Fit fit = fit(DICE, "won[1],won[2]\nyes,no\nno,yes\nyes,yes", RunOptions.trials(4000, 1));
    assertThat(fit.games())
        .extracting(JudgedGame::standing)
        .containsExactly(Standing.ORDINARY, Standing.ORDINARY, Standing.UNSEEN);
    assertThat(fit.agrees()).isFalse();
    Fit mostly =
        fit(DICE, "won[1],won[2]\nyes,no" + "\nyes,yes".repeat(20), RunOptions.trials(4000, 1));
    assertThat(mostly.gamesUsed()).as("so many are no slips").isEqualTo(21);
    assertThat(mostly.misfits()).isNotEmpty();
  }

  @Test
  void aReportThatNoTrialReachesIsNotPassedOver() {
    Setup rare =
        setup("scenario s {\n report roll = d6\n if d1000 + d1000 == 2 { report prize = 1 } }");
    Fit fit = fit(rare, "roll,prize\n1,\n2,\n3,1", RunOptions.trials(2000, 1));
    assertThat(fit.games().get(2).standing()).isEqualTo(Standing.UNSEEN);
  }

  @Test
  void aRareGameSurprisesAmongFewButNotAmongMany() {
    Setup rare = setup("scenario s { report sunk = chance(1, 1000) }");
    JudgedGame amongFew = fit(rare, "sunk\nyes" + "\nno".repeat(9), AUTOMATIC).games().get(0);
    assertThat(amongFew.standing()).isEqualTo(Standing.SURPRISING);
    assertThat(amongFew.inAnySheet()).isCloseTo(1 - Math.pow(0.999, 10), within(1e-12));
    Fit many = fit(rare, "sunk\nyes" + "\nno".repeat(499), AUTOMATIC);
    assertThat(many.games().get(0).standing()).isEqualTo(Standing.ORDINARY);
    assertThat(many.agrees()).isTrue();
  }

  private static String sum(Random dice, int bonus) {
    int first = die(dice, 6);
    return first + "," + (first + die(dice, 6) + bonus);
  }

  private static Misfit clearest(
      Setup setup, String headings, Function<Random, String> row, String... over) {
    Fit fit = fit(setup, sheet(headings, 300, new Random(1), row), AUTOMATIC, over);
    assertThat(fit.agrees()).isFalse();
    return fit.misfits().get(0);
  }

  @Test
  void theTestFindsEachKindOfFault() {
    Misfit bias =
        clearest(
            DICE, "first,other", dice -> die(dice, 6) + "," + Math.max(die(dice, 6), die(dice, 6)));
    assertThat(List.of(bias.kind(), bias.figure().name(), bias.higher()))
        .containsExactly(Kind.BIAS, "other", true);
    Misfit spread = clearest(DICE, "total", dice -> "" + (1 + die(dice, 11)), "bonus");
    assertThat(List.of(spread.kind(), spread.higher())).containsExactly(Kind.SPREAD, true);
    assertThat(clearest(DICE, "other", dice -> "" + "1133344466".charAt(dice.nextInt(10))).kind())
        .isEqualTo(Kind.SHAPE);
    assertThat(clearest(DICE, "first,other", dice -> (die(dice, 6) + ",").repeat(2)).kind())
        .isEqualTo(Kind.LINK);
    Setup tilt =
        setup(
            "scenario s {\n input edge = 0 in -1..1\n report won = chance(50 + 30 * edge, 100) }");
    Misfit slope =
        clearest(tilt, "edge,won", dice -> (dice.nextInt(3) - 1) + "," + dice.nextBoolean());
    assertThat(List.of(slope.kind(), slope.other(), slope.higher()))
        .containsExactly(Kind.SLOPE, "edge", false);
  }

  /**
   * The four golds share their luck, so the bonus shows in their differences: by least squares, its
   * standard error over 200 games is about 0.9. The bounds are four of those.
   */
  @Tag("slow")
  @Test
  void gamesThatNeverComeUpTwiceAreStillFittedJointly() {
    String sheet = sheet(HOARD_HEADINGS, 200, new Random(1), dice -> MadeUpGames.hoard(dice, 6));
    Fit fit = fit(HOARD, sheet, AUTOMATIC, "bonus");
    assertThat(fit.workings().sampledCases()).isPositive();
    assertThat(Integer.parseInt(fit.fitted().get(0).best())).isBetween(3, 9);
    assertThat(fit.fitted().get(0).allowed()).hasSizeLessThan(7);
  }

  @Test
  void threadsChangeNothing() {
    String sheet = sheet(HOARD_HEADINGS, 8, new Random(1), dice -> MadeUpGames.hoard(dice, 6));
    Fit one = fit(1, HOARD, sheet, RunOptions.trials(600, 7), "bonus=0..12:4");
    Fit three = fit(3, HOARD, sheet, RunOptions.trials(600, 7), "bonus=0..12:4");
    assertThat(List.of(three.fitted(), three.chance(), three.averages()))
        .isEqualTo(List.of(one.fitted(), one.chance(), one.averages()));
  }

  @Test
  void tooManySettingsAreRefusedBeforeAnyIsPlayed() {
    Setup many =
        setup("param c: int[5] = [1, 1, 1, 1, 1] in 1..9\nscenario s { report x = d6 + c[1] }");
    assertThatThrownBy(
            () ->
                fit(
                    many,
                    "x\n3",
                    AUTOMATIC,
                    "c[1]=1..9",
                    "c[2]=1..9",
                    "c[3]=1..9",
                    "c[4]=1..9",
                    "c[5]=1..9"))
        .hasMessageContaining("too many settings to fit at once");
  }

  @Test
  void aSettingIsNotBothGivenAndFitted() {
    assertThatThrownBy(() -> fit(DUEL, "edge,result\n1,win", AUTOMATIC, "edge"))
        .hasMessageContaining("`edge` can't be fitted, since `games.csv` gives it");
    assertThatThrownBy(() -> fit(DUEL, "result\nwin", AUTOMATIC, "slope", "slope=1..2"))
        .hasMessageContaining("`slope` is fitted twice");
  }
}
