package oddsmith.engine.exact;

import static oddsmith.engine.exact.Odds.decimal;
import static oddsmith.engine.exact.Odds.fraction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pools too large to list, against closed forms. Small ones are left to the generated packs. */
class DiceTest {
  @ParameterizedTest
  @CsvSource({"100, 6", "3, 1000", "300, 2", "20, 100"})
  void aTotalHasTheMeanAndVarianceOfItsDice(int dice, int sides) {
    Odds odds = Odds.of(dice + "d" + sides);
    BigFraction mean = odds.mean("value");
    assertThat(odds.share("value")).isEqualTo(BigFraction.ONE);
    assertThat(mean).isEqualTo(fraction(dice * (sides + 1L), 2));
    assertThat(odds.mean("value", x -> x * x).subtract(mean.pow(2)))
        .isEqualTo(fraction(dice * ((long) sides * sides - 1), 12));
    assertThat(odds.chance("value", dice + 1))
        .isEqualTo(fraction(1, sides).pow(dice).multiply(dice));
  }

  @Test
  void aCountIsBinomial() {
    Odds odds = Odds.of("count(200d6 >= 5)");
    BigFraction expected = fraction(2, 3).pow(200);
    for (int hits = 0; hits <= 200; hits++) {
      assertThat(odds.chance("value", hits)).isEqualTo(expected);
      expected = expected.multiply(fraction(200 - hits, 2L * (hits + 1)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "30d10kh5, 30, 10, 1, 5",
    "30d10kl5, 30, 10, 26, 30",
    "20d20kh10, 20, 20, 1, 10",
    "50d6dl1, 50, 6, 1, 49",
    "25d8dh5dl8, 25, 8, 6, 17",
    "1000d6kh2, 1000, 6, 1, 2"
  })
  void keptDiceHaveTheMeanOfTheirRanks(String term, int dice, int sides, int first, int last) {
    // The die of rank r shows a face or better if at least r dice do.
    BigInteger sum = BigInteger.ZERO;
    for (int faces = 1; faces <= sides; faces++) {
      BigInteger ways = BigInteger.ONE;
      for (int showing = 0; showing <= dice; showing++) {
        int ranks = Math.max(0, Math.min(showing, last) - first + 1);
        BigInteger rolls =
            BigInteger.valueOf(faces)
                .pow(showing)
                .multiply(BigInteger.valueOf(sides - faces).pow(dice - showing));
        sum = sum.add(ways.multiply(rolls).multiply(BigInteger.valueOf(ranks)));
        ways =
            ways.multiply(BigInteger.valueOf(dice - showing))
                .divide(BigInteger.valueOf(showing + 1));
      }
    }
    Odds odds = Odds.of(term);
    assertThat(odds.share("value")).isEqualTo(BigFraction.ONE);
    assertThat(odds.mean("value"))
        .isEqualTo(new BigFraction(sum, BigInteger.valueOf(sides).pow(dice)));
  }

  @ParameterizedTest
  @CsvSource({
    "d6!, 4.2",
    "10d6!, 42",
    "50d10!, 305.55555555555556",
    "d2!, 3",
    "2d4kh1!, 4.5833333333333333"
  })
  void explodingDiceLeaveOutLittle(String term, double mean) {
    Odds odds = Odds.of(term);
    assertThat(odds.unresolved()).isPositive().isLessThan(1e-12);
    assertThat(odds.share("value").add(odds.solution().unresolved())).isEqualTo(BigFraction.ONE);
    assertThat(decimal(odds.mean("value"))).isCloseTo(mean, within(1e-10));
  }

  @Test
  void rerollingUntilIsExact() {
    Odds odds = Odds.of("40d6r<3");
    assertThat(odds.isExact()).isTrue();
    assertThat(odds.mean("value")).isEqualTo(fraction(180, 1));
  }

  @Test
  void farApartFacesNeedNoRoomForTheGaps() {
    assertThat(Odds.of("12d{0, 1, 1000000}").mean("value")).isEqualTo(fraction(4_000_004, 1));
  }

  @Test
  void aHugeDieThatIsOnlyComparedIsNotListed() {
    assertThat(Odds.of("chance(3, 2000000000)").mean("value"))
        .isEqualTo(fraction(3, 2_000_000_000));
    assertThat(Odds.ofScenario("let need = d6\nreport value = d(1000000000) <= need").mean("value"))
        .isEqualTo(fraction(7, 2_000_000_000));
  }

  @Test
  void aRollIsComparedWithWhatAVariableHoldsAtTheTime() {
    Odds odds =
        Odds.ofScenario(
            """
            var need = 1
            let rolled = d6
            var passes = 0
            while need < 9 {
              if rolled >= need { passes += 1 }
              need += 1
            }
            report passes
            """);
    assertThat(odds.mean("passes")).isEqualTo(fraction(7, 2));
  }
}
