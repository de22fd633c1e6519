package oddsmith.engine.exact.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.exact.EagerCircuits;
import oddsmith.engine.exact.cfg.Cfg;
import oddsmith.engine.exact.cfg.Instruction;
import oddsmith.engine.exact.cfg.ListRegion;
import oddsmith.engine.exact.cfg.SymbolicRun;
import oddsmith.engine.exact.generated.PoolGenerator;
import oddsmith.engine.exact.solve.CfgCache;
import oddsmith.engine.exact.solve.RegionCache;
import oddsmith.engine.exact.solve.SolverContext;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Settings;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Brute force checks only the order that wins the race, and small circuits are never pooled. So
 * here every order, pooled and not, must agree with the winner.
 */
class DiceEliminationTest {
  @Test
  void everyOrderAgrees() {
    assertThat(pooledAmong(0, 40)).isPositive();
  }

  @Tag("slow")
  @Test
  void everyOrderAgreesOnManyMore() {
    assertThat(pooledAmong(40, 6_000)).isGreaterThan(300);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true  | report x = max(f in 1..4: count(v in dice where v == f))",
        "true  | report x = max(v in dice: count(w in dice where w == v))",
        "true  | dice.sort(); report x = count(i in 2..5 where dice[i] == dice[i - 1] + 1)",
        "true  | sort v in dice by -v; report x = dice[2] * dice[4]",
        "false | report x = count(i in 2..5 where dice[i] == dice[i - 1] + 1)",
        "false | report x = sum(i in 1..5: i * dice[i])",
        "false | sort v in dice by v mod 2; report x = dice[2]"
      })
  void diceArePooledOnlyIfTheirOrderIsNeverRead(boolean pooled, String reading) {
    String rules = "scenario trial { var dice: int[up to 5]; repeat 5 { dice.add(d4) }; %s }";

    assertThat(pooledRows(rules.formatted(reading))).isEqualTo(pooled ? 1 : 0);
  }

  private static int pooledAmong(int from, int to) {
    int pooled = 0;
    for (int seed = from; seed < to; seed++) {
      try {
        pooled += pooledRows(PoolGenerator.text(seed * 7_919L));
      } catch (PathFault | BudgetExhausted faultyPackOrHopelessOrder) {
        continue;
      }
    }
    return pooled;
  }

  /** Checks a pack's first circuit, and gives the number of its rows that could be pooled. */
  private static int pooledRows(String rules) {
    Program program =
        Rulebook.of(ParsedPack.ofText("test.rules", rules)).program("trial", Settings.NONE);
    EagerCircuits solved = EagerCircuits.solve(program);
    Cfg cfg = new Cfg(program.entry(), null, solved.options()).withCircuits();
    Instruction[] code = cfg.instructions();
    int step = 0;
    while (step < code.length && code[step].isDeterministic()) {
      step = code[step].take(cfg.memory(), step);
    }
    if (step == code.length || !(code[step] instanceof ListRegion region)) {
      return 0;
    }
    Budget budget = solved.options().budget();
    Circuit circuit = new Circuit(budget);
    RegionCache odds =
        new RegionCache(new SolverContext(new CfgCache(solved.options()), 48, false));
    SymbolicRun.Rows built = new SymbolicRun(region, cfg.memory(), circuit, odds, budget).rows();
    List<Gate> rows = new ArrayList<>(built.reports());
    rows.add(built.results());
    int pooledRows = 0;
    for (Gate row : rows) {
      Map<List<Integer>, BigFraction> expected = chances(new CircuitOdds(circuit, rows).of(row));
      Gate pooled = Symmetry.pooled(circuit, row);
      pooledRows += pooled.equals(row) ? 0 : 1;
      for (Gate form : List.of(row, pooled)) {
        for (List<Reveal> order : Reveal.orders(circuit, form)) {
          assertThat(inOrder(circuit, form, order)).as(rules).isEqualTo(expected);
        }
      }
    }
    return pooledRows;
  }

  private static Map<List<Integer>, BigFraction> inOrder(
      Circuit circuit, Gate row, List<Reveal> order) {
    DiceElimination elimination = new DiceElimination(circuit, row, order);
    while (!elimination.isDone()) {
      elimination.advance();
    }
    return chances(elimination.odds(row.inputs.length, BigInteger.ONE, BigInteger.ONE));
  }

  private static Map<List<Integer>, BigFraction> chances(Distribution odds) {
    Map<List<Integer>, BigFraction> chances = new HashMap<>();
    IntStream.range(0, odds.size())
        .forEach(
            row ->
                chances.put(
                    IntStream.range(0, odds.width())
                        .mapToObj(cell -> odds.cell(row, cell))
                        .toList(),
                    new BigFraction(odds.weight(row), odds.denominator())));
    return chances;
  }
}
