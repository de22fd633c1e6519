package oddsmith.engine.exact.circuit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.exact.circuit.FaceBands.Band;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.StateTable;

/**
 * Looks at the dice behind a row of gates in one order. A state is what is left of the row, so two
 * histories merge as soon as the rules can't tell them apart.
 *
 * <p>Pools go face by face, as in Liu, "Icepool: Efficient Computation of Dice Pool Probabilities",
 * 2022, where the state is written by hand.
 */
final class DiceElimination {
  /**
   * A state, during a step.
   *
   * @param weight that of its history, with nothing for the source's unseen dice
   */
  private record State(Restriction.Target row, BigInteger weight) {}

  private static final int BYTES_IN_A_STATE = 150;

  private final Circuit circuit;
  private final Budget budget;
  private final List<Reveal> steps;
  private int taken;

  /** The number of rolls, of all the sources begun, that lead to each state. */
  private Map<Gate, BigInteger> states = new LinkedHashMap<>();

  private BigInteger rolls = BigInteger.ONE;
  private long spent;
  private long lastCost;
  private double growth;

  DiceElimination(Circuit circuit, Gate row, List<Reveal> steps) {
    this.circuit = circuit;
    this.steps = steps;
    budget = circuit.budget;
    states.put(row, BigInteger.ONE);
  }

  boolean isDone() {
    return taken == steps.size();
  }

  long spent() {
    return spent;
  }

  /** The work that is left, if each step is like the last. */
  double pace() {
    return (double) lastCost * (steps.size() - taken);
  }

  /** The same, allowing for the states that the last step added. */
  double outlook() {
    return pace() * growth;
  }

  Collection<Gate> states() {
    return states.keySet();
  }

  void advance() {
    long began = budget.used();
    Reveal step = steps.get(taken++);
    RandomSource source = step.source();
    Restriction substitution = new Restriction(circuit, List.of(source), step.fromTop());
    BigInteger scale = step.isFirstOfItsSource() ? source.total.pow(source.dice) : BigInteger.ONE;
    rolls = rolls.multiply(scale);
    budget.spendOnProducts(2L * states.size(), rolls.bitLength(), scale.bitLength());
    Map<Gate, BigInteger> before = states;
    states = new LinkedHashMap<>();
    List<State> reading = new ArrayList<>();
    before.forEach(
        (row, weight) -> {
          Restriction.Target target = substitution.survey(row);
          if (target == null) {
            states.put(row, weight.multiply(scale));
          } else {
            reading.add(new State(target, source.isPool() ? weight.multiply(scale) : weight));
          }
        });
    if (source.isPool()) {
      countBand(step, substitution, reading);
    } else {
      rollTable(step, substitution, reading);
    }
    lastCost = budget.used() - began;
    spent += lastCost;
    growth = (double) states.size() / before.size();
  }

  private void rollTable(Reveal step, Restriction substitution, List<State> reading) {
    for (Band band : step.bands()) {
      int[] face = step.source().faces[band.first()];
      BigInteger ways = step.source().weight(band.first(), band.last());
      substitution.suppose(die -> circuit.constant(face[die.place()]));
      for (State state : reading) {
        add(substitution.of(state.row), state.weight, ways);
      }
    }
  }

  private void countBand(Reveal step, Restriction substitution, List<State> reading) {
    Band band = step.bands().get(step.band());
    Band rest = step.rest();
    BigInteger inBand = step.source().weight(band.first(), band.last());
    BigInteger inRest = step.source().weight(rest.first(), rest.last());
    Map<Integer, Binomial> binomials = new HashMap<>();
    List<State> open = new ArrayList<>();
    for (State state : reading) {
      Binomial ways =
          binomials.computeIfAbsent(
              state.row.unseen(), dice -> new Binomial(dice, inBand, inRest, budget));
      budget.spendOnProducts(2, rolls.bitLength(), ways.atLeast(0).bitLength());
      open.add(new State(state.row, state.weight.divide(ways.atLeast(0))));
    }
    for (int count = 0; !open.isEmpty(); count++) {
      int shown = count;
      substitution.suppose(die -> after(step, die, shown));
      List<State> deeper = new ArrayList<>();
      for (State state : open) {
        Binomial ways = Objects.requireNonNull(binomials.get(state.row.unseen()));
        // Once every die that it reads is in the band, it makes no odds how many more are.
        boolean last = shown == state.row.depth();
        BigInteger share = last ? ways.atLeast(shown) : ways.exactly(shown);
        if (share.signum() > 0) {
          add(substitution.of(state.row), state.weight, share);
        }
        if (!last) {
          deeper.add(state);
        }
      }
      budget.spend(open.size(), 4);
      open = deeper;
    }
  }

  /** What becomes of a die when so many of its pool are in the step's band. */
  private Gate after(Reveal step, UnseenDie die, int shown) {
    int others = die.dice() - shown;
    int place = step.fromTop() ? die.place() - shown : die.place();
    if (place < 0 || place >= others) {
      return circuit.constant(step.face());
    }
    Band rest = step.rest();
    return circuit.die(new UnseenDie(die.source(), rest.first(), rest.last(), others, place));
  }

  private void add(Gate row, BigInteger weight, BigInteger ways) {
    budget.spendOnProducts(1, rolls.bitLength(), ways.bitLength());
    budget.requireRoom(states.size() * (BYTES_IN_A_STATE + rolls.bitLength() / 8L));
    states.merge(row, weight.multiply(ways), BigInteger::add);
  }

  /** The odds of the row once it is done, times a fraction. */
  Distribution odds(int width, BigInteger top, BigInteger bottom) {
    Distribution odds = new Distribution(budget, width, rolls.multiply(bottom));
    int[] columns = StateTable.firstColumns(width);
    int[] values = new int[width];
    states.forEach(
        (row, weight) -> {
          for (int i = 0; i < width; i++) {
            if (!row.inputs[i].isConstant()) {
              throw new IllegalStateException("a die was never looked at");
            }
            values[i] = Math.toIntExact(row.inputs[i].constant);
          }
          budget.spendOnProducts(1, weight.bitLength(), top.bitLength());
          odds.add(values, columns, weight.multiply(top));
        });
    return odds.reduced();
  }

  /** The ways in which some number of a pool's dice can be in a band. */
  private static final class Binomial {
    private final BigInteger[] tails;

    private Binomial(int dice, BigInteger inBand, BigInteger inRest, Budget budget) {
      long bits = (long) dice * inBand.add(inRest).bitLength();
      budget.spendOnProducts(5L * dice, bits, inBand.add(inRest).bitLength());
      budget.requireRoom(dice * bits / 8);
      tails = new BigInteger[dice + 2];
      tails[dice + 1] = BigInteger.ZERO;
      BigInteger ways = inBand.pow(dice);
      for (int shown = dice; shown >= 0; shown--) {
        tails[shown] = tails[shown + 1].add(ways);
        ways =
            ways.multiply(inRest)
                .multiply(BigInteger.valueOf(shown))
                .divide(inBand.multiply(BigInteger.valueOf(dice - shown + 1L)));
      }
    }

    private BigInteger atLeast(int shown) {
      return tails[shown];
    }

    private BigInteger exactly(int shown) {
      return tails[shown].subtract(tails[shown + 1]);
    }
  }
}
