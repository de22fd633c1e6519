package oddsmith.experiments.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Baseline;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** By default, nothing that moves by more than a tenth of its size counts as unmoved. */
class MarginTest {
  private static final Game GAME =
      Games.game(
          """
          param wage = 10
          param risk = 10
          param curse = 0
          scenario s {
            report pay = wage * d2 + (if chance(1, 1000) { 35000 } else { 0 })
            report dies = d10000 <= risk
            report lives = d10000 > risk
            if d10000 <= curse { report cursed = true }
          }
          """);

  private static Baseline baseline(Game game, RunOptions runOptions, Margin tolerance) {
    return Baseline.record(Games.RUNNER, game, Settings.NONE, options(runOptions), tolerance, null);
  }

  private static Check.Options options(RunOptions runOptions) {
    return new Check.Options(runOptions, true, Check.DEFAULT_ERROR_RATE);
  }

  private static Check check(Game game, Baseline baseline, String change, RunOptions runOptions) {
    return Check.of(Games.RUNNER, game, Settings.parse(change), baseline, options(runOptions));
  }

  private static List<String> failed(Check check) {
    return check.results().stream()
        .filter(result -> result.verdict() != Verdict.PASS)
        .map(result -> result.label().replace("baseline: s ", ""))
        .toList();
  }

  /** The pay is 50, so it may drift by 5; a risk of 10 in 10,000 may drift by 1. */
  @ParameterizedTest
  @CsvSource({
    "wage=13, ''",
    "wage=14, pay",
    "risk=11, ''",
    "risk=12, dies lives",
    "curse=1, share(cursed)"
  })
  void anExactBaselineAllowsATenth(String change, String failures) {
    Baseline baseline = baseline(GAME, RunOptions.exact(), Margin.OF_DRIFT);
    assertThat(String.join(" ", failed(check(GAME, baseline, change, RunOptions.exact()))))
        .isEqualTo(failures);
  }

  @Test
  void whatWasImpossibleFailsASampledCheckOnlyIfItHappens() {
    Baseline baseline = baseline(GAME, RunOptions.exact(), Margin.OF_DRIFT);
    RunOptions sampled = RunOptions.trials(100_000, 1);
    assertThat(failed(check(GAME, baseline, "curse=0", sampled))).doesNotContain("share(cursed)");
    assertThat(check(GAME, baseline, "curse=5", sampled).verdict()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void aToleranceThatWasGivenStandsForChances() {
    Baseline baseline = baseline(GAME, RunOptions.exact(), Margin.OF_DRIFT.given(0.02));
    assertThat(failed(check(GAME, baseline, "risk=200,wage=14", RunOptions.exact())))
        .containsExactly("pay");
  }

  @Test
  void aSampledBaselineAllowsWhatItsTrialsSupport() {
    RunOptions runOptions = RunOptions.trials(1_000_000, 1);
    Baseline baseline = baseline(GAME, runOptions, Margin.OF_DRIFT);
    assertThat(baseline.scenarios().get("s").figures().get("dies").tolerance()).isLessThan(0.001);
    assertThat(failed(check(GAME, baseline, "risk=10", runOptions))).isEmpty();
    assertThat(failed(check(GAME, baseline, "risk=30", runOptions)))
        .containsExactly("dies", "lives");
  }

  @Test
  void aRareFigureIsGuardedOrNamed() {
    Game game =
        Games.game(
            """
            param p = 1
            scenario s {
              if d100 <= 2 { report crit = p * d6 }
              if d10000 == 1 { report fluke = p * d6 }
            }
            """);
    RunOptions runOptions = RunOptions.trials(200_000, 1);
    Check check = check(game, baseline(game, runOptions, Margin.OF_DRIFT), "p=10", runOptions);
    assertThat(failed(check)).containsExactly("crit");
    assertThat(check.unguarded()).containsExactly("s fluke");
  }

  @Test
  void aRareChanceThatDoublesIsNotTheSame() {
    Setup base = GAME.setup("s", Settings.NONE);
    Difference dies =
        ComparisonResult.of(
                Games.RUNNER,
                base,
                List.of(Change.parse("risk=20", base)),
                RunOptions.trials(10_000, 1),
                Margin.OF_VERDICTS)
            .variants()
            .get(0)
            .difference("dies")
            .orElseThrow();
    assertThat(dies.verdict()).isNotEqualTo(Difference.Call.SAME);
    assertThat(dies.margin()).isLessThan(0.003);
  }

  @ParameterizedTest
  @CsvSource({"mean(pay)=52, PASS", "mean(pay)=60, FAIL", "mean(dies)=0.5%, FAIL"})
  void aTargetIsReachedWithinATenth(String target, Verdict outcome) {
    Setup setup = GAME.setup("s", Settings.NONE);
    TuningProblem problem =
        TuningProblem.parse(setup, List.of("wage=1..10"), List.of(target), Margin.OF_VERDICTS);
    assertThat(
            Tuning.of(problem, RunOptions.exact(), 0, new Runner(2, Progress.SILENT))
                .winner()
                .verdict())
        .isEqualTo(outcome);
  }
}
