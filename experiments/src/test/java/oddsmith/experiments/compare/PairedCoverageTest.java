package oddsmith.experiments.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.compare.ComparisonResult.Variant;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.Margin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Paired intervals and verdicts against differences that are known exactly. */
class PairedCoverageTest {
  private static final Setup BASE =
      Games.setup(
          """
          enum Fate { safe, hurt, lost }
          param k = 0
          scenario s {
            let roll = d20
            report total = max(roll, 5 + 3 * k)
            report hit = roll > 10 - k
            report fate = match roll + 2 * k { ..3 -> lost; 4-9 -> hurt; else -> safe }
            if roll > 14 - 4 * k { report loot = roll + d6 }
            let luck = d(1000)
            report rare = luck <= 1 + k
            report jackpot = if luck <= 2 + 2 * k { 300 } else { roll }
          }
          """);

  @Test
  void pairedIntervalsCover() {
    cover(400);
  }

  @Test
  @Tag("slow")
  void pairedIntervalsCoverOverManySeeds() {
    cover(10_000);
  }

  @Test
  void seventeenFactionsRaiseNoFalseAlarm() {
    falseAlarms(400);
  }

  @Test
  @Tag("slow")
  void seventeenFactionsRaiseNoFalseAlarmOverManySeeds() {
    falseAlarms(10_000);
  }

  @Test
  void tradingASteadyWageForAFairJackpotRaisesNoFalseAlarm() {
    Setup wage =
        Games.setup(
            "param gamble = false\nscenario s { for seat in 1..10 { report pay[seat] = if not gamble { 1 } else if d100 == 1 { 100 } else { 0 } } }");
    assertFewAlarms(
        "skewed comparisons with a false alarm",
        underSeeds(1000, 2_000, wage, wage.with(Settings.parse("gamble=true"))));
  }

  private static void assertFewAlarms(String what, List<Variant> variants) {
    long alarms =
        variants.stream()
            .filter(one -> one.differences().stream().anyMatch(Difference::moves))
            .count();
    Rates.assertAtMost(what, alarms, variants.size(), ComparisonResult.FALSE_ALARMS);
  }

  private static List<Variant> underSeeds(int seeds, long trials, Setup base, Setup changed) {
    return Games.underSeeds(
        seeds,
        trials,
        List.of(base, changed),
        (runs, tallies) -> {
          FigureMatcher match =
              new FigureMatcher(runs.get(0), runs.get(1), false, tallies, 1).withEverything();
          return match.judge(
              "", Margin.OF_VERDICTS, ComparisonResult.FALSE_ALARMS / match.uncertainCount());
        });
  }

  private static void cover(int seeds) {
    Change change = Change.parse("k=1", BASE);
    List<Variant> sampled = underSeeds(seeds, 5_000, BASE, change.setup());
    Variant exact =
        ComparisonResult.of(
                Games.RUNNER, BASE, List.of(change), RunOptions.exact(), Margin.OF_VERDICTS)
            .variants()
            .get(0);
    assertThat(exact.differences()).hasSize(9);
    for (Difference truth : exact.differences()) {
      String name = truth.metric().name();
      long misses =
          sampled.stream()
              .filter(
                  one ->
                      !one.difference(name).orElseThrow().change().covers(truth.change().value()))
              .count();
      // Where a handful of trials differ, the interval errs on the safe side.
      double least =
          name.equals("rare") || name.equals("jackpot") || name.equals("fate=hurt") ? 0.001 : 0.035;
      Rates.assertBetween("paired misses of " + name, misses, seeds, least, 0.05);
    }
  }

  /** The change only throws other dice, so every true difference is zero. */
  private static void falseAlarms(int seeds) {
    Setup base =
        Games.setup(
            """
            param fresh = false
            rule other() = d4
            scenario s {
              let winner = if fresh { other() } else { d4 }
              let first = d(17)
              for seat in 1..4 { report won_as[(first + seat) mod 17] = seat == winner }
            }
            """);
    assertFewAlarms(
        "comparisons with a false alarm",
        underSeeds(seeds, 2_000, base, base.with(Settings.parse("fresh=true"))));
  }
}
