package oddsmith.experiments.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.engine.program.QueryText;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.compare.Difference;
import oddsmith.experiments.compare.MeasureDifference;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The intervals of measures over several reports, against their exact values. */
class ArithmeticCoverageTest {
  private static final Setup GAME =
      Games.setup(
          """
          param k = 0
          scenario s {
            let roll = d20
            let luck = min(d(1000), 12)
            report a = roll + k * number(roll > 15)
            report b = roll + d4
            report c = 21 - roll
            report twin = if luck <= 1 + k { 0 } else { roll }
            report jackpot = if luck in 9..10 + k { 500 } else { 1 }
            report rare = luck <= 5 + 3 * k
            if roll > 16 - k { report loot = roll * roll }
          }
          """);

  /** Those whose intervals should be no wider than they need be. */
  private static final List<String> ORDINARY =
      List.of(
          "mean(a) - mean(b)",
          "mean(a) / mean(b)",
          "mean(a) / mean(c)",
          "mean(a) * mean(b)",
          "mean(loot) / mean(a)",
          "share(loot) / mean(a)",
          "mean(b - a given a > 10)",
          "mean(a) / mean(b) - mean(c) / mean(b)");

  private static final List<String> AWKWARD =
      List.of(
          "mean(a) - mean(twin)",
          "mean(a - twin)",
          "mean(jackpot) / mean(a)",
          "mean(a) / mean(jackpot)",
          "mean(a * jackpot)",
          "mean(a) / mean(rare)",
          "mean(rare) / chance(a > 19)",
          "mean(rare) * mean(jackpot)",
          "mean(a given rare) - mean(a given not rare)",
          "sd(a) / mean(a)",
          "median(b) - mean(a)");

  private static final List<String> ALL =
      Stream.concat(ORDINARY.stream(), AWKWARD.stream()).toList();
  private static final Setup BASE = GAME.asking(QueryText.NONE.measuring(ALL));
  private static final Setup CHANGED = BASE.with(Settings.parse("k=1"));

  @Test
  void intervalsCover() {
    cover(20, 1_000);
  }

  @Test
  @Tag("slow")
  void intervalsCoverOverManySeeds() {
    cover(1_000, 1_000);
    cover(1_000, 10_000);
  }

  @Test
  @Tag("slow")
  void boundsHoldAtEveryLook() {
    int seeds = 300;
    List<Double> truths = truths(BASE);
    boolean[][] missed = new boolean[ALL.size()][seeds];
    for (long trials = 100; trials < 20_000; trials = trials * 3 / 2) {
      List<List<Reading>> runs =
          Games.underSeeds(
              seeds, trials, List.of(BASE), (run, tallies) -> run.get(0).answers().listed());
      for (int seed = 0; seed < seeds; seed++) {
        for (int m = 0; m < ALL.size(); m++) {
          Reading reading = runs.get(seed).get(m);
          missed[m][seed] |= reading.hasValue() && !reading.bounds(0.05).covers(truths.get(m));
        }
      }
    }
    for (int m = 0; m < ALL.size(); m++) {
      boolean[] own = missed[m];
      Rates.assertAtMost(
          "ever missed " + ALL.get(m),
          IntStream.range(0, seeds).filter(seed -> own[seed]).count(),
          seeds,
          0.05);
    }
  }

  @Test
  void correlatedTermsGetTheNarrowIntervalOfTheirDifference() {
    Setup asked = GAME.asking(QueryText.NONE.measuring(List.of("mean(b) - mean(a)")));
    Reading reading =
        Games.RUNNER.run(asked, RunOptions.trials(100_000, 1)).answers().listed().get(0);
    // The difference is a d4, whose variance is 5/4. Each term's is over 33.
    double least = Intervals.Z * Math.sqrt(1.25 / 100_000);
    assertThat(reading.estimate().error()).isBetween(0.98 * least, 1.1 * least);
    assertThat(reading.bounds(0.05).error()).isBetween(1.5 * least, 3 * least);
  }

  private static List<Double> truths(Setup setup) {
    return Games.RUNNER.run(setup, RunOptions.exact()).answers().listed().stream()
        .map(one -> one.estimate().value())
        .toList();
  }

  private record Misses(boolean estimate, boolean difference, boolean verdict) {}

  private static void cover(int seeds, long trials) {
    List<Double> before = truths(BASE);
    List<Double> after = truths(CHANGED);
    List<List<Misses>> found =
        Games.underSeeds(
            seeds,
            trials,
            List.of(BASE, CHANGED),
            (runs, tallies) -> {
              List<Misses> misses = new ArrayList<>();
              for (Reading reading : runs.get(0).answers().listed()) {
                double truth = before.get(misses.size());
                double change = after.get(misses.size()) - truth;
                List<Difference> paired =
                    MeasureDifference.of(
                        reading.measure(),
                        runs.get(0),
                        runs.get(1),
                        tallies,
                        1,
                        Margin.OF_VERDICTS,
                        0.01);
                misses.add(
                    new Misses(
                        reading.hasValue() && !reading.estimate().covers(truth),
                        paired.stream().anyMatch(one -> !one.change().covers(change)),
                        paired.stream().anyMatch(one -> !one.bounds().covers(change))));
              }
              return misses;
            });
    for (String measure : ALL) {
      List<Misses> own = found.stream().map(seed -> seed.get(ALL.indexOf(measure))).toList();
      String what = measure + " at " + trials;
      double least = ORDINARY.contains(measure) && trials >= 10_000 ? 0.02 : 0;
      Rates.assertBetween(
          "missed " + what, own.stream().filter(Misses::estimate).count(), seeds, least, 0.05);
      Rates.assertAtMost(
          "difference missed " + what,
          own.stream().filter(Misses::difference).count(),
          seeds,
          0.05);
      Rates.assertAtMost(
          "verdict missed " + what, own.stream().filter(Misses::verdict).count(), seeds, 0.01);
    }
  }
}
