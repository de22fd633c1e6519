package oddsmith.experiments.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.compare.Change;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.regression.Check;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.tuning.Tuning;
import oddsmith.experiments.tuning.TuningProblem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Chances too small for a double to tell from nothing, or that lie in a tail that was cut off. */
class TailsTest {
  /** A streak of at least k sixes has a chance of 6^-k. */
  private static final String STREAK =
      """
      param far = 20 in 20..22
      scenario s {
        var sixes = 0
        while d6 == 6 { sixes += 1 }
        report sixes
        report epic = sixes >= far
        report prize = number(sixes >= 30)
        report swing = d6! - d6!
        report never = number(sixes >= 900)
        if sixes >= far { report legend = true }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chance(sixes >= 20) == 0 | FAIL",
        "chance(sixes >= 20) >= 0.00000000000000027 | PASS",
        "chance(sixes >= 20) >= 0.00000000000000028 | FAIL",
        "chance(sixes < 60) == 100% | FAIL",
        "mean(epic) <= 0 | FAIL",
        "mean(prize) == 0 | FAIL",
        "mean(legend) >= 50% | PASS",
        "share(legend) == 0 | FAIL",
        "chance(sixes >= 900) == 0 | UNDECIDED",
        "chance(sixes == 1000000) == 0 | UNDECIDED",
        "mean(never) == 0 | UNDECIDED",
        "chance(sixes >= 900) <= 0.0001% | PASS",
        "chance(sixes < 0) == 0 | PASS",
        "mean(sixes) == 1/5 | PASS",
        "chance(sixes >= 2) == 1/36 | PASS",
        "mean(swing) == 0 | PASS"
      })
  void anExpectGetsTheTrueVerdictOrNone(String test, Verdict verdict) {
    Check check =
        Check.of(
            Games.RUNNER,
            Games.game(STREAK + "expect \"it\" s: " + test),
            Settings.NONE,
            Check.Options.upTo(1, 1));
    assertThat(check.results().get(0).trials()).isZero();
    assertThat(check.verdict()).isEqualTo(verdict);
  }

  @Test
  void aRunShowsWhatLiesInTheTail() {
    Run run = Games.RUNNER.run(Games.setup(STREAK), RunOptions.exact());
    assertThat(run.summary("epic").orElseThrow().mean().value())
        .isCloseTo(Math.pow(6, -20), withinPercentage(1e-6));
  }

  @Test
  void aComparisonSeesATinyChanceMove() {
    Setup base = Games.setup(STREAK);
    ComparisonResult.Variant variant =
        ComparisonResult.of(
                Games.RUNNER,
                base,
                List.of(Change.parse("far=21", base)),
                RunOptions.exact(),
                Margin.OF_VERDICTS)
            .variants()
            .get(0);
    assertThat(variant.difference("epic").orElseThrow().verdict()).isEqualTo(Difference.Call.LOWER);
    assertThat(variant.difference("sixes").orElseThrow().verdict()).isEqualTo(Difference.Call.SAME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "report x = 30d6 > 180 - n | mean(x)=100% | 3 2 1",
        "report x = 30d6 <= 176 + n | mean(x)=100% | 3 2 1",
        "report x = 30d6 <= 176 + n | mean(x)=0 | 1 2 3",
        "var x = n; while d6 == 6 { x += 1 }; report x | chance(x >= 40)=50% | 3 2 1"
      })
  void tuningRanksChancesThatRoundAlike(String statements, String target, String ranking) {
    Setup setup = Games.setup("param n = 1 in 1..3\nscenario s { " + statements + " }");
    Tuning tuning =
        Tuning.of(
            TuningProblem.parse(setup, List.of("n"), List.of(target), Margin.OF_VERDICTS),
            RunOptions.exact(),
            0,
            new Runner(2, Progress.SILENT));
    assertThat(tuning.ranked().points().stream().map(point -> point.values().get(0)))
        .containsExactly(ranking.split(" "));
  }
}
