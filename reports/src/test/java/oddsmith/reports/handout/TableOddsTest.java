package oddsmith.reports.handout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableOddsTest {
  private static String exactly(Unit unit, int over, int under) {
    return TableOdds.of(IntervalEstimate.exactly(unit, new BigFraction(over, under)));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1, never",
    "1, 1, always",
    "6, 36, 1 in 6",
    "5, 36, 5 in 36",
    "1, 216, 1 in 216",
    "125, 216, about 3 in 5",
    "99934, 100000, almost always",
    "7, 1000000, almost never",
    "3, 97, about 1 in 30"
  })
  void exactChances(int over, int under, String words) {
    assertThat(exactly(Unit.CHANCE, over, under)).isEqualTo(words);
  }

  @Test
  void neitherTrialsNorACutTailProveNeverOrAlways() {
    assertThat(TableOdds.of(IntervalEstimate.sampled(Unit.CHANCE, 0, 0, 0.0001)))
        .isEqualTo("almost never");
    assertThat(TableOdds.of(IntervalEstimate.solved(Unit.CHANCE, 1))).isEqualTo("almost always");
    assertThat(TableOdds.of(IntervalEstimate.sampled(Unit.CHANCE, 0, 0, 0.33)))
        .isEqualTo("almost never to 1 in 3");
    assertThat(TableOdds.of(IntervalEstimate.sampled(Unit.CHANCE, 0.35, 0.2, 0.5)))
        .isEqualTo("1 in 5 to 1 in 2");
  }

  @Test
  void roundingStaysWithinTwoAndAHalfPointsAndKeepsTheOrder() {
    double last = 0;
    for (int thousandths = 11; thousandths < 990; thousandths++) {
      double chance = thousandths / 1000.0;
      Matcher odds =
          Pattern.compile("about (\\d+) in (\\d+)")
              .matcher(TableOdds.of(IntervalEstimate.solved(Unit.CHANCE, chance)));
      assertThat(odds.matches()).isTrue();
      double said = Double.parseDouble(odds.group(1)) / Double.parseDouble(odds.group(2));
      assertThat(said).isBetween(Math.max(last, chance - 0.0251), chance + 0.0251);
      last = said;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "7, 2, 3.5",
    "-7, 3, −2.3",
    "1, 6, 0.17",
    "0, 1, 0",
    "1, 900, almost 0",
    "1001, 250, 4.0"
  })
  void averages(int over, int under, String words) {
    assertThat(exactly(Unit.AMOUNT, over, under)).isEqualTo(words);
  }
}
