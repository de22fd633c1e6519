package oddsmith.engine.exact;

import static oddsmith.engine.exact.Odds.decimal;
import static oddsmith.engine.exact.Odds.fraction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pools that are far too large to list, which the automatic choice must solve as written. */
class PoolsTest {
  /** The means were worked out apart from the engine, with a recurrence written for each. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "14.174228 | var s: int[up to 6]; repeat 6 { s.add(4d6kh3) }; s.sort(); report x = s[5]",
        "22.678826 | let p = pool(20d10); report x = p[1] * count(v in p where v == p[1])",
        "4.409856  | let p = pool(20d10); report x = max(v in p: count(w in p where w == v))",
        "3.108491  | var seen: int[10]; repeat 12 { seen[d10] += 1 }; report x = max(n in seen: n)",
        "4.547197  | let a = pool(10d10); let b = pool(8d10); report x = count(i in 1..8 where a[i] > b[i])",
        "17.811865 | var p = [d6, d6, d8, d8, d8, d10, d10, d10, d12, d12]; sort v in p by -v; report x = p[1] + p[2]",
        "5.121112  | let p = pool(15d12); var run = 0; var x = 0; for f in 1..12 { run = if f in p { run + 1 } else { 0 }; x = max(x, run) }; report x",
        "3.413737  | var p = pool(8d6); for v in pool(8d6) { if v in p { p.remove(v) } }; report x = p.size",
        "3.413737  | var a: int[up to 8]; var b: int[up to 8]; repeat 8 { a.add(d6); b.add(d6) }; report x = cancel(a, b).size",
        "17.812081 | report x = pool(2d12, 3d10, 3d8, 2d6, 2d4)kh2",
        "3.108491  | report x = largest_set(12d10)",
        "4.490122  | report x = longest_run(12d10)",
        "4.250596  | report x = pairs_won(12d10, 12d10)",
        "4.797238  | var p = pool(7d6); for v in pool(7d6) { if v in p { p.remove(v) } }; report x = if p.size == 0 { 0 } else { p[1] + max(0, count(v in p where v == 6) - 1) }"
      })
  void hasItsMean(double mean, String statements) {
    Odds odds = Odds.ofScenario(statements);

    assertThat(odds.isExact()).isTrue();
    assertThat(decimal(odds.mean("x"))).isCloseTo(mean, within(1e-6));
  }

  /** The mean was worked out from how many dice show each face or more. */
  @Test
  void theBestOfMixedExplodingDiceNeedNoLongList() {
    Odds odds = Odds.ofScenario("report x = pool(4d6e, 4d8e)kh2");

    assertThat(decimal(odds.mean("x"))).isCloseTo(13.078621538578, within(1e-9));
  }

  /** A die ends on a 6 at once, or by the 4 in 6 that it is rolled again. */
  @Test
  void aPoolMayDecideTheSizeOfAnother() {
    Odds odds =
        Odds.ofScenario(
            """
            let first = pool(24d6)
            let pushed = pool((count(v in first where v in 2..5))d6)
            report x = count(v in first where v == 6) + count(v in pushed where v == 6)
            """);

    assertThat(odds.mean("x")).isEqualTo(fraction(24 * 10, 36));
  }

  /** Each die is worth 3/10, and one die in ten is worth as much again. */
  @Test
  void oneCircuitServesEveryValueOfARunningTotal() {
    Odds odds =
        Odds.ofScenario(
            """
            var left = 15
            var hits = 0
            while left > 0 {
              let dice = pool((left)d10)
              hits += count(v in dice where v >= 8)
              left = count(v in dice where v == 10)
            }
            report hits
            """);

    assertThat(decimal(odds.mean("hits"))).isCloseTo(5, within(1e-9));
  }

  @Test
  void whatLiesInACutTailIsNotCalledImpossible() {
    Odds odds = Odds.ofScenario("let p = pool(8d10!); report x = any v in p where v > 5000");

    assertThat(odds.unresolved()).isPositive().isLessThan(1e-12);
  }

  @Test
  void aFaultThatOnlyOneHandMeetsIsFound() {
    assertThatThrownBy(
            () -> Odds.ofScenario("let p = pool(7d10); report x = 1 / count(v in p where v > 1)"))
        .hasMessageContainingAll("division by zero", "gave 1 1 1 1 1 1 1");
  }
}
