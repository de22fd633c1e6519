package oddsmith.experiments.why;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.stats.Margin;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every setting here wastes dice, which deals the game other luck and changes nothing else. */
class NullGameTest {
  private static final String RULES =
      """
      param waste: int[%d] in 0..1
      assume param hunch = 1 in 0..3
      ruling order "?" { first "1" second "2" }
      rule play() -> int {
        for i in 1..waste.size { repeat waste[i] * i { let wasted = d1000 } }
        repeat hunch + (if order == second { 50 } else { 0 }) { let wasted = d1000 }
        return d1000
      }
      rule aside() = d6
      scenario s {
        let roll = play()
        report won[1] = roll <= 500%s
        report won[2] = not (roll <= 500%2$s)
        report prize = if roll mod 50 == 0 { 200 } else { roll mod 3 }
        for k in 1..10 { report noise[k] = aside() }
        for k in 1..5 { if aside() == 6 { report rare[k] = aside() == 6 } }
      }
      """;

  private static boolean claimsAnything(Explanation why) {
    return Stream.concat(why.levers().rules().stream(), why.guesses().shown().stream())
            .anyMatch(probe -> probe.moves() || !probe.change().covers(0))
        || why.guesses().standings().stream().anyMatch(one -> one.side() != Yardstick.Side.UNSURE)
        || why.associations().found().stream()
            .anyMatch(one -> one.metric().name().matches(".*(noise|rare).*"));
  }

  private static Explanation explain(Setup setup, String measure, long seed) {
    return Explanation.of(
        Games.RUNNER, setup, measure, RunOptions.trials(2_000, seed), Margin.OF_VERDICTS);
  }

  @Test
  void findsNothingThoughEveryNudgeChangesTheLuck() {
    Explanation why = explain(Games.setup(RULES.formatted(20, "")), "mean(won[1])", 1);
    assertThat(why.levers().rules())
        .hasSize(23)
        .allMatch(one -> one.difference().differing() > 800);
    assertThat(claimsAnything(why)).isFalse();
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"mean(won[1])", "mean(prize)", "mean(prize) / mean(won[1])"})
  void claimsAnythingInOneRunOfAHundredAtMost(String measure) {
    Setup setup = Games.setup(RULES.formatted(20, ""));
    int wrong = 0;
    for (int seed = 1; seed <= 400; seed++) {
      wrong += claimsAnything(explain(setup, measure, seed)) ? 1 : 0;
    }
    Rates.assertAtMost("false findings for " + measure, wrong, 400, Explanation.ERROR_RATE);
  }

  /** A race of 43 nudges for 4 places, in which the seventh wastes dice and adds 6 points too. */
  private static Levers race(Setup game, long seed, double alpha) {
    Measure measure = game.measure("mean(won[1])");
    Setup setup = game.asking(List.of(measure));
    Program program = setup.program();
    RunOptions options = RunOptions.trials(13_500, seed);
    Prober prober =
        new Prober(
            Games.RUNNER.executor(),
            Arm.compile(setup, program),
            Games.RUNNER.run(setup, options),
            measure,
            options,
            Margin.OF_VERDICTS);
    return Levers.of(prober, new TrialBudget(13_500, 4, 200), program.settings(), alpha);
  }

  private static Setup withOneLever() {
    return Games.setup(RULES.formatted(40, " + 60 * waste[7]"));
  }

  @Test
  void aRaceDropsTheHopelessAndKeepsTheOneLever() {
    Levers levers = race(withOneLever(), 1, 0.01);
    assertThat(levers.sure()).extracting(one -> one.turn().written()).containsExactly("waste[7]=1");
    List<Long> trials = levers.rules().stream().map(one -> one.run().trials()).toList();
    assertThat(trials).hasSize(43).filteredOn(count -> count == 13_500).hasSize(4);
    assertThat(trials.stream().mapToLong(Long::longValue).sum()).isLessThan(43 * 13_500 / 4);
  }

  /** The rate is a loose one, so that 300 races can tell whether it is kept. */
  @Tag("slow")
  @Test
  void aRacesBoundsHoldTogetherAndItsWinnerIsNotFlattered() {
    Setup setup = withOneLever();
    int missed = 0;
    int found = 0;
    double sum = 0;
    for (int seed = 1; seed <= 300; seed++) {
      Levers levers = race(setup, seed, 0.1);
      boolean miss = false;
      for (Probe probe : levers.rules()) {
        boolean real = probe.turn().written().equals("waste[7]=1");
        miss |= !probe.change().covers(real ? 0.06 : 0);
        if (real && probe.run().trials() == 13_500) {
          found++;
          sum += probe.change().value();
        }
      }
      missed += miss ? 1 : 0;
    }
    Rates.assertAtMost("races with any bound that misses", missed, 300, 0.1);
    Rates.assertAtMost("races that drop the lever", 300 - found, 300, 0.1);
    // One difference has a deviation of 0.0061, so this is four of their mean's.
    assertThat(sum / found).isBetween(0.0585, 0.0615);
  }
}
