package oddsmith.experiments.robustness;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.Games;
import oddsmith.experiments.Rates;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.robustness.Resilience.Extent;
import oddsmith.experiments.run.RunOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A game whose chance is known in every mix: 50%, 3 points either way for one guess, and 2 more
 * where two others are both at their top, which no sum of single effects can fit. Each mix has so
 * few trials that its noise is as large as that. The bounds lie a hair to the wrong side.
 */
class RobustnessCalibrationTest {
  private static final Setup GAME =
      Games.setup(
          """
          assume param guess: int[8] = [8 of 0] in -1..1
          scenario s {
            report won = chance(500 + 30 * guess[1] + 20 * number(guess[2] + guess[3] == 2), 1000)
          }
          expect "Broken in one mix in 27" s: mean(won) <= 54.9%
          expect "Broken in a third" s: mean(won) >= 47.1%
          expect "Only just true" s: mean(won) between 46.9% and 55.1%
          """);

  @Test
  void verdictsSeldomErr() {
    check(6, 40);
  }

  @Test
  @Tag("slow")
  void verdictsSeldomErrAtLength() {
    check(200, Robustness.USUAL_MIXES);
  }

  private static void check(int seeds, int mixes) {
    List<Robustness> answers =
        IntStream.rangeClosed(1, seeds)
            .mapToObj(
                seed -> Robustness.of(Games.RUNNER, GAME, RunOptions.trials(1000, seed), mixes))
            .toList();
    Rates.assertAtMost(
        "wrong verdicts",
        answers.stream().filter(RobustnessCalibrationTest::errs).count(),
        seeds,
        Robustness.ERROR_RATE);
    Rates.assertAtMost(
        "idle guesses named",
        answers.stream().filter(RobustnessCalibrationTest::blamesAnIdleGuess).count(),
        seeds,
        Robustness.ERROR_RATE);
    long found = answers.stream().filter(one -> !drivers(one).contains("guess[1]")).count();
    Rates.assertAtMost("the real guess missed", found, seeds, 0.01);
  }

  private static boolean errs(Robustness answer) {
    boolean drewTheWorst =
        answer.mixes().stream()
            .anyMatch(mix -> mix.stream().limit(3).allMatch(turn -> turn.value().scalar() == 1));
    List<Extent> verdicts = answer.checks().stream().map(Resilience::extent).toList();
    return (drewTheWorst && verdicts.get(0) == Extent.THROUGHOUT)
        || verdicts.get(1) == Extent.THROUGHOUT
        || List.of(Extent.DEPENDS, Extent.BROKEN).contains(verdicts.get(2))
        || verdicts.contains(Extent.NOWHERE);
  }

  private static boolean blamesAnIdleGuess(Robustness answer) {
    return !List.of("guess[1]", "guess[2]", "guess[3]").containsAll(drivers(answer));
  }

  private static List<String> drivers(Robustness answer) {
    return answer.checks().get(0).swings().get(0).drivers().stream()
        .map(one -> one.turn().dial().name())
        .toList();
  }
}
