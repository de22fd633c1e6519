package oddsmith.engine.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oddsmith.engine.program.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that is fitted to a number known before the trial gives what the general code does. */
class FixedArgumentsTest {
  private static final int TRIALS = 1_000;

  @ParameterizedTest
  @ValueSource(
      ints = {
        3,
        5,
        6,
        7,
        10,
        100,
        641,
        1_000,
        65_535,
        65_537,
        1_000_000_007,
        (1 << 30) - 1,
        (1 << 30) + 1,
        Integer.MAX_VALUE - 1,
        Integer.MAX_VALUE,
        1,
        8,
        -7
      })
  void dividingByAFixedNumberRoundsDown(int divisor) {
    // A reciprocal errs most next to the largest multiples, at either end.
    long top = Integer.MAX_VALUE / divisor * divisor;
    String dividends =
        Arrays.stream(new long[] {0, divisor, top, Integer.MAX_VALUE, 1L << 31})
            .flatMap(near -> Arrays.stream(new long[] {near - 1, near, near + 1}))
            .flatMap(value -> Arrays.stream(new long[] {value, -value}))
            .filter(value -> value == (int) value)
            .mapToObj(value -> value == Integer.MIN_VALUE ? "-2147483647 - 1" : "" + value)
            .collect(Collectors.joining(", "));
    Map<String, long[]> results =
        Trials.byName(
            """
            const dividends = [%s]
            param divisor = %d
            scenario s {
              let dividend = pick each in dividends
              report dividend
              report quotient = dividend / divisor
              report rest = dividend mod divisor
            }
            """
                .formatted(dividends, divisor),
            TRIALS);
    long[] rolled = results.get("dividend");

    assertThat(rolled).contains(Integer.MIN_VALUE, -top, top, Integer.MAX_VALUE);
    assertThat(results.get("quotient"))
        .isEqualTo(Arrays.stream(rolled).map(each -> Math.floorDiv(each, divisor)).toArray());
    assertThat(results.get("rest"))
        .isEqualTo(Arrays.stream(rolled).map(each -> Math.floorMod(each, divisor)).toArray());
  }

  @Test
  void aLongRuleServesEachOfItsCallersArguments() {
    String volleys =
        IntStream.rangeClosed(1, 40)
            .mapToObj(
                i ->
                    "if range < " + i + " { hits += count((bow.shots)d6 >= bow.need) * " + i + " }")
            .collect(Collectors.joining("\n"));
    Program program =
        Trials.program(
            """
            record Bow { shots: int, need: int }
            const short_bow = Bow(2, 5)
            const longbow = Bow(3, 3)
            const armoury = [Bow(1, 2), Bow(12, 6)]
            rule shoot(bow: Bow, range: int) -> int {
              var hits = 0
              %s
              return hits
            }
            scenario s {
              report a = shoot(short_bow, 10)
              report b = shoot(longbow, 10)
              report c = shoot(longbow, 30)
              report d = shoot(armoury[2], d40)
              report e = shoot(armoury[d2], 10)
              report f = shoot(Bow(d4, d6), d40)
              report g = shoot(short_bow, 10)
            }
            """
                .formatted(volleys));

    assertThat(Trials.play(Sampler.compile(program), 1, TRIALS))
        .containsExactlyEntriesOf(Trials.play(Sampler.compileUnoptimised(program), 1, TRIALS));
  }
}
