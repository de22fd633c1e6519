package oddsmith.experiments.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import oddsmith.engine.program.Measure;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Over many seeds, intervals cover the true value as often as they say. */
class CoverageTest {
  private static final Setup SETUP =
      Games.setup(
          """
          scenario s {
            report sum = 2d6
            report even = d2 == 1
            report rare = chance(1, 1000)
            report exploding = d6!
            report jackpot = if chance(1, 1000) { 500 } else { d2 - 1 }
            if chance(1, 100) { report seldom = d4! }
          }
          """);

  /** Worked out by hand. */
  private static final Map<String, Double> TRUTH =
      new TreeMap<>(
          Map.of(
              "mean(sum)",
              7.0,
              "sd(sum)",
              Math.sqrt(35.0 / 6),
              "mean(even)",
              0.5,
              "mean(rare)",
              0.001,
              "mean(exploding)",
              4.2,
              "sd(exploding)",
              Math.sqrt(10.64),
              "mean(jackpot)",
              0.5 + 0.999 * 0.5,
              "mean(seldom)",
              10.0 / 3,
              "share(seldom)",
              0.01,
              "chance(sum >= 10)",
              1.0 / 6));

  @Test
  void intervalsCover95TimesIn100() {
    cover(500);
  }

  @Test
  @Tag("slow")
  void intervalsCover95TimesIn100OverManySeeds() {
    cover(10_000);
  }

  private static void cover(int seeds) {
    List<Run> runs =
        Games.underSeeds(seeds, 10_000, List.of(SETUP), (sides, tallies) -> sides.get(0));
    TRUTH.forEach(
        (text, truth) -> {
          Measure measure = SETUP.game().book().measure("s", text);
          long misses =
              runs.stream()
                  .filter(run -> !run.read(measure).get(0).estimate().covers(truth))
                  .count();
          // Stretching a mean's interval never shortens its other arm, so a jackpot's errs on the
          // safe side.
          double least = text.contains("jackpot") ? 0.01 : 0.025;
          Rates.assertBetween("95% misses of " + text, misses, seeds, least, 0.055);
          long boundMisses =
              runs.stream()
                  .filter(
                      run ->
                          !ConfidenceSequence.of(run.summaries(measure).get(0), measure, 0.05)
                              .orElseThrow()
                              .covers(truth))
                  .count();
          Rates.assertAtMost("5% bound's misses of " + text, boundMisses, seeds, 0.05);
        });
  }

  @Test
  void aMedianOnTheKnifeEdgeIsBracketed() {
    Setup die = Games.setup("scenario s { report x = d6 }");
    Measure median = die.game().book().measure("s", "median(x)");
    Summary summary = Games.RUNNER.run(die, RunOptions.trials(10_000, 1)).summaries().get(0);
    IntervalEstimate bounds = ConfidenceSequence.of(summary, median, 0.001).orElseThrow();
    assertThat(List.of(bounds.low(), bounds.high())).containsExactly(3.0, 4.0);
  }

  @Test
  void aFigureThatMerelyDidNotVaryKeepsItsInterval() {
    Setup quiet =
        Games.setup(
            "scenario s { let rare = d1000 + d1000 + d1000 == 3; report n = if rare { 6 } else { 5 }; report never = rare }");
    for (Summary summary : Games.RUNNER.run(quiet, RunOptions.trials(1000, 1)).summaries()) {
      assertThat(summary.mean().error()).isCloseTo(0.00384, within(0.00003));
    }
    assertThat(Games.RUNNER.run(quiet, RunOptions.trials(1, 1)).summaries().get(0).mean().error())
        .isInfinite();
  }

  @Test
  void aFigureThatCannotVaryHasNone() {
    Setup fixed = Games.setup("scenario s { report n = 5; report never = d6 > 6 }");
    for (Summary summary : Games.RUNNER.run(fixed, RunOptions.trials(10, 1)).summaries()) {
      assertThat(summary.mean().exact()).isTrue();
      assertThat(summary.mean().error()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"0.05, 1, 12.7062", "0.05, 10, 2.2281", "0.05, 200, 1.9719", "0.001, 1000, 3.3003"})
  void studentsQuantilesMatchTheTables(double alpha, long degrees, double quantile) {
    assertThat(Intervals.student(alpha, degrees)).isCloseTo(quantile, within(1e-4));
  }
}
