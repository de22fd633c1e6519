package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Chi-square tests of the dice as compiled trials roll them. There are fewer than 100, each with a
 * false-alarm rate of one in a million, so together they have one below 1 in 10,000.
 */
class FairDiceTest {
  private static final double FALSE_ALARMS = 1e-6;
  private static final String RULES =
      """
      rule left() = d6
      rule right() = d6
      scenario s {
        report first = d6
        report same_word = d6
        report left = left()
        report left_again = left()
        report right = right()
        luck(1) { report in_luck = left() }
        luck(2) { report other_luck = left() }
        var last = 0
        repeat 9 { last = d6 }
        report end_of_word = last
        report next_word = d6
        report lot = best face in 1..6 by 0
      }
      """;

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6, 7, 20, 100, 1_000})
  void everyFaceIsAsLikelyAsTheOthers(int sides) {
    long[] counts = new long[sides];
    for (long face : Trials.byName("scenario s { report x = d" + sides + " }", 200_000).get("x")) {
      counts[(int) face - 1]++;
    }
    assertEven("d" + sides, counts);
  }

  @Test
  void diceAreIndependent() {
    assertIndependent(100_000);
  }

  @Test
  @Tag("slow")
  void diceAreIndependentOverMillionsOfTrials() {
    assertIndependent(5_000_000);
  }

  @Test
  void neighbouringSeedsAreIndependent() {
    Sampler sampler = Sampler.compile(Trials.program("scenario s { report x = d6 }"));
    long[] one = Trials.play(sampler, 1, 100_001).values().iterator().next();
    long[] two = Trials.play(sampler, 2, 100_001).values().iterator().next();

    assertEven("same trial", pairs(one, two, 0, 1));
    assertEven("next trial", pairs(one, two, 1, 1));
    assertEven("trial before", pairs(two, one, 1, 1));
  }

  private static void assertIndependent(int trials) {
    Map<String, long[]> dice = Trials.byName(RULES, trials);
    dice.forEach(
        (name, faces) -> {
          assertEven(name + " in neighbouring trials", pairs(faces, faces, 1, 2));
          dice.forEach(
              (other, otherFaces) -> {
                if (name.compareTo(other) < 0) {
                  assertEven(name + " with " + other, pairs(faces, otherFaces, 0, 1));
                }
              });
        });
  }

  private static long[] pairs(long[] first, long[] second, int lag, int stride) {
    long[] counts = new long[36];
    for (int i = 0; i + lag < first.length; i += stride) {
      counts[(int) ((first[i] - 1) * 6 + second[i + lag] - 1)]++;
    }
    return counts;
  }

  private static void assertEven(String what, long[] counts) {
    double[] even = new double[counts.length];
    Arrays.fill(even, 1);
    assertThat(new ChiSquareTest().chiSquareTest(even, counts))
        .as(what)
        .isGreaterThan(FALSE_ALARMS);
  }
}
