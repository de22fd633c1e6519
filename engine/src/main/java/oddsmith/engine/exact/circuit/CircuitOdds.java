package oddsmith.engine.exact.circuit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;

/**
 * The odds of rows of a finished circuit. The order in which dice are looked at can make millions
 * of states or dozens, so several orders race, and the one with the best outlook moves next.
 */
public final class CircuitOdds {
  /** States thin out towards the end, so a pace can be this many times too gloomy. */
  private static final int GLOOM = 3;

  /** Looking for dice that can be pooled isn't worth it for less. */
  private static final int WORK_BEFORE_POOLING = 1_000_000;

  private static final int POOLING_SHARE = 25;

  private final Circuit circuit;
  private final Budget budget;
  private final List<Gate> rows;

  /** The chance that no die is in a tail that was cut off, on which all the others are based. */
  private BigInteger kept = BigInteger.ONE;

  private BigInteger all = BigInteger.ONE;

  /** Takes every row that will be asked for. No other gate may be used again. */
  public CircuitOdds(Circuit circuit, List<Gate> rows) {
    this.circuit = circuit;
    this.rows = rows;
    budget = circuit.budget;
    // Even a die that no row reads: its bounds may be why, and they leave out its tail.
    for (RandomSource source : circuit.sources) {
      if (!source.total.equals(source.denominator)) {
        long bits = (long) source.dice * source.denominator.bitLength();
        budget.spendOnProducts(4, all.bitLength() + bits, bits);
        kept = kept.multiply(source.total.pow(source.dice));
        all = all.multiply(source.denominator.pow(source.dice));
      }
    }
  }

  /** The joint odds of a row's values. */
  public Distribution of(Gate row) {
    List<DiceElimination> rivals = new ArrayList<>(inEachOrder(row));
    long began = budget.used();
    boolean triedPooling = false;
    while (true) {
      DiceElimination leader =
          Collections.min(rivals, Comparator.comparingDouble(one -> one.spent() + one.outlook()));
      if (leader.isDone()) {
        return leader.odds(row.inputs.length, kept, all);
      }
      if (!triedPooling && budget.used() - began + leader.outlook() > WORK_BEFORE_POOLING) {
        triedPooling = true;
        Gate pooled =
            budget.attempt(budget.left() / POOLING_SHARE, () -> Symmetry.pooled(circuit, row));
        if (pooled != null && pooled != row) {
          rivals.addAll(0, inEachOrder(pooled));
          continue;
        }
      }
      if (leader.pace() / GLOOM > (double) budget.left()) {
        throw new BudgetExhausted();
      }
      leader.advance();
      if (leader.isDone()) {
        rivals.retainAll(List.of(leader));
      } else if (circuit.table.needsSweeping()) {
        List<Gate> needed = new ArrayList<>(rows);
        rivals.forEach(rival -> needed.addAll(rival.states()));
        circuit.keepOnly(needed);
      }
    }
  }

  private List<DiceElimination> inEachOrder(Gate row) {
    return Reveal.orders(circuit, row).stream()
        .map(order -> new DiceElimination(circuit, row, order))
        .toList();
  }
}
