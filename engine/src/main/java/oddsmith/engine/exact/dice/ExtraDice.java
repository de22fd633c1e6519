package oddsmith.engine.exact.dice;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.source.Span;

/**
 * The odds of a pool that explodes into separate dice, and is then listed, kept or dropped. It is a
 * Markov chain that throws a die at a time, and holds only the dice whose rank still matters.
 */
final class ExtraDice {
  /** A keep or a drop, with its number. */
  record Selection(DiceTerm.KeepOrDrop suffix, int number) {}

  /**
   * A state of the chain.
   *
   * @param owed extra dice that are still to be thrown
   * @param score of the dice that are sure to count
   * @param held the other dice, highest first
   */
  private record Tray(int owed, int score, List<Integer> held) {}

  private final Explosion explosion;
  private final List<Selection> selections;
  private final DiceTerm.Reading reading;
  private final IntUnaryOperator score;
  private final Span span;
  private final Budget budget;
  private IntPredicate wanted = face -> true;
  private Map<Tray, BigInteger> trays = new LinkedHashMap<>();
  private BigInteger denominator = BigInteger.ONE;

  ExtraDice(
      Explosion explosion,
      List<Selection> selections,
      DiceTerm.Reading reading,
      IntUnaryOperator score) {
    this.explosion = explosion;
    this.selections = selections;
    this.reading = reading;
    this.score = score;
    span = explosion.span();
    budget = explosion.budget();
  }

  /** Leaves out the dice that don't explode. */
  ExtraDice onlyThoseThatExplode() {
    wanted = explosion.again();
    return this;
  }

  /** The odds of the term, if it starts with so many like dice. */
  Distribution afterRolling(DieDistribution die, int count) {
    trays.put(new Tray(0, 0, List.of()), BigInteger.ONE);
    for (int i = 0; i < count; i++) {
      throwOne(die, false);
    }
    return afterExtraDice();
  }

  /** The odds of the term, if it starts with one of these hands, which are used up. */
  Distribution afterHands(Distribution hands) {
    pay(hands.size() * (long) hands.width(), hands.width());
    denominator = hands.denominator();
    for (int row = 0; row < hands.size(); row++) {
      Tray tray = new Tray(0, 0, List.of());
      for (int place = 0; place < hands.width(); place++) {
        tray = with(tray, hands.cell(row, place), false);
      }
      trays.merge(tray, hands.weight(row), BigInteger::add);
    }
    hands.release();
    return afterExtraDice();
  }

  private Distribution afterExtraDice() {
    Map<List<Integer>, BigInteger> results = new LinkedHashMap<>();
    while (true) {
      trays.forEach(
          (tray, weight) -> {
            if (tray.owed() == 0) {
              results.merge(result(tray), weight, BigInteger::add);
            }
          });
      trays.keySet().removeIf(tray -> tray.owed() == 0);
      if (trays.isEmpty()) {
        return cases(results);
      }
      // Finds a die that would explode for ever, before its chance is taken for a tail.
      explosion.lastRoll();
      BigInteger left = trays.values().stream().reduce(BigInteger.ZERO, BigInteger::add);
      if (!explosion.once()
          && left.shiftLeft(explosion.truncation().bits()).compareTo(denominator) < 0) {
        explosion.truncation().cut();
        return cases(results);
      }
      throwOne(explosion.plain(), true);
      budget.spendOnProducts(results.size(), denominator.bitLength(), 64);
      budget.requireRoom(results.size() * 2L * DieDistribution.BYTES_IN_THE_MAKING);
      results.replaceAll((row, weight) -> weight.multiply(explosion.plain().denominator()));
    }
  }

  private void throwOne(DieDistribution die, boolean extra) {
    Map<Tray, BigInteger> next = new LinkedHashMap<>();
    trays.forEach(
        (tray, weight) -> {
          pay(die.size(), tray.held().size());
          budget.requireRoom(
              (trays.size() + next.size() + (long) die.size())
                  * (DieDistribution.BYTES_IN_THE_MAKING + 4L * tray.held().size()));
          for (int i = 0; i < die.size(); i++) {
            next.merge(
                with(tray, die.value(i), extra), weight.multiply(die.weight(i)), BigInteger::add);
          }
        });
    trays = next;
    denominator = denominator.multiply(die.denominator());
  }

  private void pay(long throwsMade, int held) {
    budget.spend(throwsMade, 60L + 4L * held + denominator.bitLength() / 32);
  }

  private Tray with(Tray tray, int face, boolean extra) {
    boolean earns = explosion.again().test(face) && !(extra && explosion.once());
    int owed = tray.owed() + (earns ? 1 : 0) - (extra ? 1 : 0);
    if (!wanted.test(face)) {
      return new Tray(owed, tray.score(), tray.held());
    }
    List<Integer> held = new ArrayList<>(tray.held());
    int place = 0;
    while (place < held.size() && held.get(place) > face) {
      place++;
    }
    held.add(place, face);
    long total = tray.score();
    // A die that is pushed out of the first selection's ranks never comes back into them.
    if (!selections.isEmpty() && held.size() > selections.get(0).number()) {
      DiceTerm.KeepOrDrop first = selections.get(0).suffix();
      int outside = first.highest() ? held.size() - 1 : 0;
      if (first.keep()) {
        held.remove(outside);
      } else if (selections.size() == 1 && !(reading instanceof DiceTerm.Sorted)) {
        total += score.applyAsInt(held.remove(outside));
      }
    }
    return new Tray(owed, DieDistribution.checked(total, span), held);
  }

  /** What the term gives, and then any dice that it lists. */
  private List<Integer> result(Tray tray) {
    KeptRanks window = new KeptRanks(0, tray.held().size());
    for (Selection selection : selections) {
      window = window.after(selection.suffix(), selection.number());
    }
    List<Integer> kept = new ArrayList<>(tray.held().subList(window.from(), window.to()));
    if (reading instanceof DiceTerm.Sorted sorted) {
      if (kept.size() > sorted.room()) {
        throw PathFault.of(Faults.poolTooLarge(span, kept.size(), sorted.room()));
      }
      kept.add(0, kept.size());
      return kept;
    }
    long total = tray.score() + kept.stream().mapToLong(score::applyAsInt).sum();
    return List.of(DieDistribution.checked(total, span));
  }

  /** Short rows are filled with zeros, as a list's unused cells are. */
  private Distribution cases(Map<List<Integer>, BigInteger> results) {
    int width = results.keySet().stream().mapToInt(List::size).max().orElse(1);
    budget.spend(results.size(), 40L + 2L * width);
    Distribution cases = new Distribution(budget, width, denominator);
    int[] columns = StateTable.firstColumns(width);
    results.forEach(
        (row, weight) -> {
          int[] cells = row.stream().mapToInt(cell -> cell).toArray();
          cases.add(Arrays.copyOf(cells, width), columns, weight);
        });
    return cases;
  }
}
