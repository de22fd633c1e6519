package oddsmith.experiments.fit;

import static oddsmith.experiments.fit.MadeUpGames.DUEL;
import static oddsmith.experiments.fit.MadeUpGames.HOARD;
import static oddsmith.experiments.fit.MadeUpGames.HOARD_HEADINGS;
import static oddsmith.experiments.fit.MadeUpGames.SHOT;
import static oddsmith.experiments.fit.MadeUpGames.fit;
import static oddsmith.experiments.fit.MadeUpGames.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fits sheets that plain Java has played under a known truth. Each bound on a count of misses or
 * alarms is passed by chance 1 time in 1,000, if their rate is the stated 5%.
 */
class FitCalibrationTest {
  /**
   * A kind of sheet, whose truth goes round the setting's range, ends included.
   *
   * @param trials for each case; 0 to solve
   */
  record Design(String name, Model model, int games, int trials, int sheets) {
    @Override
    public String toString() {
      return name;
    }
  }

  record Model(
      Setup setup,
      String headings,
      BiFunction<Random, Integer, String> row,
      int low,
      int high,
      List<String> over) {}

  private static final Model DUELS =
      new Model(DUEL, "edge,result", MadeUpGames::duel, 0, 15, List.of("slope"));
  private static final Model DUELS_AND_DRAWS =
      new Model(DUEL, "edge,result", MadeUpGames::duel, 0, 15, List.of("slope", "draws=6..14:2"));
  private static final Model SHOTS =
      new Model(SHOT, "hit,damage", MadeUpGames::shot, 1, 19, List.of("aim"));
  private static final Model HOARDS =
      new Model(HOARD, HOARD_HEADINGS, MadeUpGames::hoard, 0, 12, List.of("bonus"));

  static List<Design> designs() {
    return List.of(
        new Design("exact, 6 games", DUELS, 6, 0, 300),
        new Design("exact, 100 games", DUELS, 100, 0, 300),
        new Design("exact, two settings", DUELS_AND_DRAWS, 60, 0, 300),
        new Design("exact, a report that isn't always reached", SHOTS, 25, 0, 300),
        new Design("sampled, fewer trials than games", DUELS, 600, 100, 300),
        new Design("sampled, no game comes up twice", HOARDS, 20, 2000, 100));
  }

  @Test
  void aFewRangesHoldTheTruthAndFewAlarmsAreFalse() {
    holdToTheStatedRates(new Design("exact", DUELS, 60, 0, 4));
    holdToTheStatedRates(new Design("sampled", SHOTS, 60, 100, 4));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("designs")
  void rangesHoldTheTruthAndAlarmsAreAsRareAsStated(Design design) {
    holdToTheStatedRates(design);
  }

  static void holdToTheStatedRates(Design design) {
    int sheets = design.sheets;
    Model model = design.model;
    int misses = 0;
    int alarmsWhenFitted = 0;
    int alarms = 0;
    int allowed = 0;
    for (int number = 0; number < sheets; number++) {
      int truth = model.low + number % (model.high - model.low + 1);
      Random luck = new Random(SplitMix64.fold(design.games, number));
      String sheet =
          sheet(model.headings, design.games, luck, dice -> model.row.apply(dice, truth));
      RunOptions options =
          design.trials == 0
              ? RunOptions.exact().withSeed(number)
              : RunOptions.trials(design.trials, number);
      Fit fitted = fit(model.setup, sheet, options, model.over.toArray(String[]::new));
      misses += fitted.fitted().get(0).allowed().contains(Integer.toString(truth)) ? 0 : 1;
      allowed += fitted.fitted().get(0).allowed().size();
      alarmsWhenFitted += fitted.agrees() ? 0 : 1;
      Setup right = model.setup.with(Settings.parse(model.over.get(0) + "=" + truth));
      alarms += fit(right, sheet, options).agrees() ? 0 : 1;
    }
    System.out.printf(
        "%s: of %d sheets, %d ranges hold the truth, and keep %.1f values; %d false alarms, and %d when fitted%n",
        design, sheets, sheets - misses, (double) allowed / sheets, alarms, alarmsWhenFitted);
    int most = new BinomialDistribution(sheets, 0.05).inverseCumulativeProbability(0.999);
    assertThat(List.of(misses, alarms, alarmsWhenFitted)).allMatch(count -> count <= most);
    assertThat(allowed)
        .as("the ranges rule something out")
        .isLessThan(sheets * (model.high - model.low + 1));
  }

  /**
   * The median of 41 ratios has a standard error of about 0.04, so the bounds are four of those.
   */
  @Tag("slow")
  @Test
  void theGamesAskedForDoHalveTheRange() {
    Setup coin =
        MadeUpGames.setup("param p = 50 in 0..100\nscenario s { report won = chance(p, 100) }");
    double[] ratios = new double[41];
    for (int number = 0; number < ratios.length; number++) {
      Random luck = new Random(SplitMix64.fold(1, number));
      int truth = 5 + number;
      String first = sheet("won", 20, luck, dice -> "" + (dice.nextInt(100) < truth));
      FittedSetting before = fit(coin, first, RunOptions.exact(), "p").fitted().get(0);
      String all =
          sheet(
              first,
              Math.toIntExact(before.moreGames()),
              luck,
              dice -> "" + (dice.nextInt(100) < truth));
      FittedSetting after = fit(coin, all, RunOptions.exact(), "p").fitted().get(0);
      ratios[number] = (after.allowed().size() - 1.0) / (before.allowed().size() - 1);
    }
    Arrays.sort(ratios);
    System.out.printf("the range shrinks to %.2f of its width%n", ratios[ratios.length / 2]);
    assertThat(ratios[ratios.length / 2]).isBetween(0.34, 0.66);
  }
}
