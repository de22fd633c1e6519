package oddsmith.experiments.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mean's interval allows for a prize that the rules can pay, whether or not it has come up. */
class JackpotTest {
  /** The prize adds 4 to the mean whatever its odds, so the truth is always 7.5. */
  private static Setup jackpot(int odds) {
    return Games.setup(
        """
        param prize = %d
        scenario s { report gold = d6 + (if chance(1, %d) { prize } else { 0 }) }
        expect "modest" s: mean(gold) between 3 and 4
        """
            .formatted(4 * odds, odds));
  }

  @ParameterizedTest
  @ValueSource(ints = {1_000, 4_000, 100_000, 10_000_000})
  void intervalsCover(int odds) {
    cover(odds, 200, 10_000);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {1_000, 3_000, 10_000, 30_000, 100_000, 1_000_000, 10_000_000})
  void intervalsCoverOverManySeeds(int odds) {
    cover(odds, 2_000, 10_000);
    cover(odds, 2_000, 100_000);
  }

  private static void cover(int odds, int seeds, long trials) {
    Setup setup = jackpot(odds);
    Measure mean = setup.game().book().measure("s", "mean(gold)");
    double sd = Math.sqrt(35.0 / 12 + 16.0 * (odds - 1));
    List<Summary> all =
        Games.underSeeds(
            seeds, trials, List.of(setup), (runs, t) -> runs.get(0).summaries().get(0));
    String what = "1 in " + odds + ", " + trials + " trials: misses of ";
    Rates.assertAtMost(
        what + "the mean",
        all.stream().filter(one -> !one.mean().covers(7.5)).count(),
        seeds,
        0.05);
    Rates.assertAtMost(
        what + "the deviation",
        all.stream().filter(one -> !one.sd().covers(sd)).count(),
        seeds,
        0.05);
    Rates.assertAtMost(
        what + "a 1% confidence sequence",
        all.stream()
            .filter(one -> !ConfidenceSequence.of(one, mean, 0.01).orElseThrow().covers(7.5))
            .count(),
        seeds,
        0.01);
  }

  @ParameterizedTest
  @ValueSource(ints = {1_000, 25_000, 10_000_000})
  void aFalseExpectDoesNotPass(int odds) {
    falsePasses(odds, 5, 100_000);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {1_000, 10_000, 100_000, 1_000_000, 10_000_000})
  void aFalseExpectDoesNotPassOverManySeeds(int odds) {
    falsePasses(odds, 200, Check.DEFAULT_BUDGET);
  }

  private static void falsePasses(int odds, int seeds, long budget) {
    int passes = 0;
    for (int seed = 1; seed <= seeds; seed++) {
      passes += check(odds, budget, seed) == Verdict.PASS ? 1 : 0;
    }
    Rates.assertAtMost("1 in " + odds + ": false passes", passes, seeds, Check.DEFAULT_ERROR_RATE);
  }

  private static Verdict check(int odds, long budget, long seed) {
    Check.Options options =
        new Check.Options(RunOptions.trials(budget, seed), true, Check.DEFAULT_ERROR_RATE);
    return Check.of(Games.RUNNER, jackpot(odds).game(), Settings.NONE, options).verdict();
  }

  @Test
  void enoughTrialsShowThatItFails() {
    assertThat(check(25_000, Check.DEFAULT_BUDGET, 1)).isEqualTo(Verdict.FAIL);
  }

  @Test
  void aPrecisionIsNotClaimedBeforeThePrizeHasComeUp() {
    Run run = Games.RUNNER.run(jackpot(10_000_000), RunOptions.precision(0.1, 200_000, 1));
    assertThat(run.trials()).isEqualTo(200_000);
    assertThat(run.unsettled()).containsExactly("gold");
  }

  @Test
  void aPrizeTenTimesAsLargeIsNotTheSame() {
    Setup base = jackpot(10_000_000);
    Change larger = Change.parse("prize=400000000", base);
    Difference difference =
        ComparisonResult.of(
                Games.RUNNER,
                base,
                List.of(larger),
                RunOptions.trials(100_000, 1),
                Margin.OF_VERDICTS)
            .variants()
            .get(0)
            .differences()
            .get(0);
    assertThat(difference.verdict()).isEqualTo(Difference.Call.NO_TRIAL_DIFFERED);
    assertThat(difference.change().covers(36)).isTrue();
  }

  /** The textbook interval is 1.96 standard errors each way. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2d6",
        "d6!",
        "1000d6",
        "d20 * d20",
        "count(i in 1..200 where d100 == 1)",
        "sum(i in 1..d6: if d6 >= 5 { 100 } else { 25 })"
      })
  void ordinaryIntervalsAreWithinATenthOfTheTextbooks(String value) {
    Setup setup = Games.setup("scenario s { report x = " + value + " }");
    Summary summary = Games.RUNNER.run(setup, RunOptions.trials(10_000, 1)).summaries().get(0);
    assertThat(summary.mean().error()).isLessThan(1.1 * 1.96 * summary.sd().value() / 100);
  }
}
