package oddsmith.engine.exact.dice;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.exact.weights.Truncation;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** The odds of one dice term, with its operands known. */
public final class PoolDistribution {
  private static final int EXPLOSIONS_LISTED = 15;
  private static final int DICE_TO_TELL_A_CROWD = 200;

  private final DiceTerm term;
  private final int[] operands;
  private final Span span;
  private final Budget budget;
  private final Truncation truncation;
  private final Convolution totals;
  private final int count;
  private final DieDistribution plain;
  private int nextOperand = 2;

  private PoolDistribution(
      DiceTerm term, int[] operands, Span span, Budget budget, Truncation truncation) {
    this.term = term;
    this.operands = operands;
    this.span = span;
    this.budget = budget;
    this.truncation = truncation;
    totals = new Convolution(budget, truncation, span);
    count = operands[0];
    plain = DieDistribution.plain(operands[1], term.faces(), budget);
  }

  /**
   * The odds of a term. Each row holds what the term gives and then, for a sorted pool, the dice.
   *
   * @param operands as {@link DiceTerm#operands} lists them
   */
  public static Distribution odds(
      DiceTerm term, int[] operands, Span span, Budget budget, Truncation truncation) {
    if (operands[0] == 0) {
      return DieDistribution.certain(0).toCases(budget);
    }
    return new PoolDistribution(term, operands, span, budget, truncation).odds();
  }

  /** A term as like dice; null if it has none, or changes any after dropping others. */
  public static @Nullable LikeDice likeDice(
      DiceTerm term, int[] operands, Span span, Budget budget, Truncation truncation) {
    return operands[0] == 0
        ? null
        : new PoolDistribution(term, operands, span, budget, truncation).likeDice();
  }

  /** Roughly how many different hands a term can leave, if it keeps them all. */
  public static double hands(DiceTerm term, int count, int sides) {
    boolean explodes = term.suffixes().stream().anyMatch(DiceTerm.Explode.class::isInstance);
    double faces = (double) sides * (explodes ? EXPLOSIONS_LISTED : 1);
    double hands = 1;
    for (int dice = 1; dice <= Math.min(count, DICE_TO_TELL_A_CROWD); dice++) {
      hands *= (faces + dice - 1) / dice;
    }
    return hands;
  }

  /** The least legal value of one of {@link DiceTerm#operands}. */
  public static int leastOperand(DiceTerm term, int index) {
    if (index < 2) {
      // No dice, and one side.
      return index;
    }
    int first = 2;
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (first == index && suffix instanceof DiceTerm.KeepOrDrop) {
        return 0;
      }
      first += suffix.operands().size();
    }
    return Integer.MIN_VALUE;
  }

  private @Nullable LikeDice likeDice() {
    DieDistribution die = plain;
    KeptRanks window = new KeptRanks(0, count);
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (suffix instanceof DiceTerm.KeepOrDrop select) {
        window = window.after(select, operands[nextOperand++]);
      } else if (suffix instanceof DiceTerm.Explode explode && explode.separate()) {
        return term.suffixes().size() == 1 && !explode.once() ? underExtraDice(explode) : null;
      } else if (window.size() == count) {
        die = die.then(change(suffix), budget);
      } else {
        return null;
      }
    }
    return new LikeDice(die.toCases(budget), count, window.from(), window.to(), null);
  }

  /** Each die's run ends on one that stands, whatever the dice that exploded before it. */
  private @Nullable LikeDice underExtraDice(DiceTerm.Explode explode) {
    Explosion explosion = explosion(explode);
    DieDistribution last = explosion.lastRoll();
    boolean explodesHigh = last.highest() == plain.value(last.size() - 1);
    if (!explodesHigh || !(term.reading() instanceof DiceTerm.Sorted sorted)) {
      return null;
    }
    Distribution above =
        new ExtraDice(explosion, List.of(), sorted, value -> value)
            .onlyThoseThatExplode()
            .afterRolling(plain, count);
    boolean fits = count + above.width() - 1 <= sorted.room();
    return fits ? new LikeDice(last.toCases(budget), count, 0, count, above) : null;
  }

  private Distribution odds() {
    DieDistribution die = plain;
    KeptRanks window = new KeptRanks(0, count);
    // Dice that were changed after some were dropped, and must be sorted again.
    Distribution hands = null;
    List<IntFunction<DieDistribution>> changes = new ArrayList<>();
    Explosion apart = null;
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (suffix instanceof DiceTerm.Explode explode && explode.separate()) {
        apart = explosion(explode);
        break;
      }
      if (!(suffix instanceof DiceTerm.KeepOrDrop select)) {
        if (hands == null && window.size() == count) {
          die = die.then(change(suffix), budget);
        } else {
          changes.add(change(suffix));
        }
        continue;
      }
      if (!changes.isEmpty()) {
        hands = changed(sorted(die, hands, window), changes);
        window = new KeptRanks(0, window.size());
        changes.clear();
      }
      window = window.after(select, operands[nextOperand++]);
    }
    List<ExtraDice.Selection> later = apart == null ? List.of() : laterSelections();
    IntUnaryOperator score = score();
    if (apart != null && (!later.isEmpty() || term.reading() instanceof DiceTerm.Sorted)) {
      ExtraDice pool = new ExtraDice(apart, later, term.reading(), score);
      return hands == null && window.size() == count
          ? pool.afterRolling(die, count)
          : pool.afterHands(changed(sorted(die, hands, window), changes));
    }
    if (term.reading() instanceof DiceTerm.Sorted) {
      Distribution dice = changed(sorted(die, hands, window), changes);
      return DieDistribution.certain(window.size()).toCases(budget).product(dice);
    }
    if (apart != null) {
      changes.add(apart.totalling(score));
    } else if (term.reading() instanceof DiceTerm.Count) {
      DieDistribution[] scores = {DieDistribution.certain(0), DieDistribution.certain(1)};
      changes.add(value -> scores[score.applyAsInt(value)]);
    }
    if (hands != null) {
      return total(changed(sorted(die, hands, window), changes));
    }
    return window.size() == count
        ? totals.of(changed(die, changes), count)
        : totalKept(die, window, changes);
  }

  /** The keeps and drops that end the term. */
  private List<ExtraDice.Selection> laterSelections() {
    int first = term.suffixes().size();
    while (term.suffixes().get(first - 1) instanceof DiceTerm.KeepOrDrop) {
      first--;
    }
    List<ExtraDice.Selection> selections = new ArrayList<>();
    for (DiceTerm.Suffix suffix : term.suffixes().subList(first, term.suffixes().size())) {
      selections.add(
          new ExtraDice.Selection((DiceTerm.KeepOrDrop) suffix, operands[nextOperand++]));
    }
    return selections;
  }

  /** What a die adds to the total or the count. */
  private IntUnaryOperator score() {
    if (term.reading() instanceof DiceTerm.Count counted) {
      IntPredicate passes = test(counted.test());
      return value -> passes.test(value) ? 1 : 0;
    }
    return value -> value;
  }

  private Explosion explosion(DiceTerm.Explode explode) {
    DiceTerm.Test test = explode.test();
    IntPredicate again = test == null ? value -> value == plain.highest() : test(test);
    return new Explosion(plain, again, explode.once(), count, span, budget, truncation);
  }

  /** What a reroll or an explosion makes of a die that shows some value. */
  private IntFunction<DieDistribution> change(DiceTerm.Suffix suffix) {
    if (!(suffix instanceof DiceTerm.Reroll reroll)) {
      return explosion((DiceTerm.Explode) suffix).totalling(value -> value);
    }
    IntPredicate again = test(reroll.test());
    // Made only if some die needs it, since making it may be an error.
    List<DieDistribution> made = new ArrayList<>();
    return value -> {
      if (!again.test(value)) {
        return DieDistribution.certain(value);
      }
      if (made.isEmpty()) {
        made.add(reroll.once() ? plain : plain.standing(again, span, budget));
      }
      return made.get(0);
    };
  }

  private IntPredicate test(DiceTerm.Test test) {
    int from = nextOperand;
    int to = from + 2 * test.bands().size();
    nextOperand = to;
    return value -> {
      for (int band = from; band < to; band += 2) {
        if (operands[band] <= value && value <= operands[band + 1]) {
          return !test.negated();
        }
      }
      return test.negated();
    };
  }

  private DieDistribution changed(DieDistribution die, List<IntFunction<DieDistribution>> changes) {
    DieDistribution result = die;
    for (IntFunction<DieDistribution> change : changes) {
      result = result.then(change, budget);
    }
    return result;
  }

  /** Sorted hands, after each of their dice has been changed. */
  private Distribution changed(Distribution hands, List<IntFunction<DieDistribution>> changes) {
    if (changes.isEmpty()) {
      return hands;
    }
    Map<Integer, DieDistribution> results = new HashMap<>();
    for (int row = 0; row < hands.size(); row++) {
      for (int place = 0; place < hands.width(); place++) {
        results.computeIfAbsent(
            hands.cell(row, place), v -> changed(DieDistribution.certain(v), changes));
      }
    }
    BigInteger common = overOneDenominator(results);
    Distribution current = hands;
    for (int place = 0; place < hands.width(); place++) {
      current = changeOne(current, place, results, common);
    }
    return current;
  }

  /** Changes the die at one place, and sorts it in among the changed dice before it. */
  private Distribution changeOne(
      Distribution hands, int place, Map<Integer, DieDistribution> results, BigInteger common) {
    Distribution next =
        new Distribution(budget, hands.width(), hands.denominator().multiply(common));
    int[] columns = StateTable.firstColumns(hands.width());
    int[] hand = new int[hands.width()];
    for (int row = 0; row < hands.size(); row++) {
      DieDistribution result = Objects.requireNonNull(results.get(hands.cell(row, place)));
      BigInteger weight = hands.weight(row);
      budget.spendOnProducts(result.size(), hands.bits(), common.bitLength());
      for (int i = 0; i < result.size(); i++) {
        hands.load(row, hand, columns);
        int at = place;
        for (; at > 0 && hand[at - 1] < result.value(i); at--) {
          hand[at] = hand[at - 1];
        }
        hand[at] = result.value(i);
        next.add(hand, columns, weight.multiply(result.weight(i)));
      }
    }
    hands.release();
    return next;
  }

  private BigInteger overOneDenominator(Map<Integer, DieDistribution> dice) {
    BigInteger common = BigInteger.ONE;
    for (DieDistribution die : dice.values()) {
      common = Ratio.commonMultiple(common, die.denominator(), budget);
    }
    for (Map.Entry<Integer, DieDistribution> entry : dice.entrySet()) {
      budget.spendOnProducts(entry.getValue().size(), common.bitLength(), common.bitLength());
      entry.setValue(entry.getValue().over(common));
    }
    return common;
  }

  /** The dice within a window, highest first: of the hands if there are any, else of a new roll. */
  private Distribution sorted(DieDistribution die, @Nullable Distribution hands, KeptRanks window) {
    int[] columns = StateTable.firstColumns(window.size());
    if (window.size() == 0) {
      return Distribution.certain(budget, columns, columns);
    }
    if (hands != null) {
      return hands.select(IntStream.range(window.from(), window.to()).toArray(), row -> true);
    }
    OrderStatistics.Score inTheirPlaces =
        (value, place, dice) -> {
          budget.spend(columns.length);
          int[] hand = new int[columns.length];
          if (dice > 0) {
            Arrays.fill(hand, place, place + dice, value);
          }
          Distribution placed = Distribution.certain(budget, hand, columns);
          placed.release();
          return placed;
        };
    return new OrderStatistics(
            budget, totals, die, count, window, inTheirPlaces, columns.length, BigInteger.ONE)
        .results();
  }

  private Distribution totalKept(
      DieDistribution die, KeptRanks window, List<IntFunction<DieDistribution>> changes) {
    if (window.size() == 0) {
      return DieDistribution.certain(0).toCases(budget);
    }
    budget.requireRoom(3L * die.size() * DieDistribution.BYTES_IN_THE_MAKING);
    Map<Integer, DieDistribution> scores = new HashMap<>();
    for (int i = 0; i < die.size(); i++) {
      DieDistribution score = changed(DieDistribution.certain(die.value(i)), changes);
      totals.requireRoom(score, window.size());
      scores.put(die.value(i), score);
    }
    BigInteger common = overOneDenominator(scores);
    Map<List<Integer>, Distribution> sums = new HashMap<>();
    OrderStatistics.Score sum =
        (value, place, dice) ->
            sums.computeIfAbsent(
                List.of(value, dice),
                key -> totals.of(Objects.requireNonNull(scores.get(value)), dice));
    Distribution results =
        new OrderStatistics(budget, totals, die, count, window, sum, 1, common).results();
    sums.values().forEach(Distribution::release);
    return results;
  }

  private Distribution total(Distribution hands) {
    Distribution sums = new Distribution(budget, 1, hands.denominator());
    int[] column = {0};
    for (int row = 0; row < hands.size(); row++) {
      long sum = 0;
      for (int place = 0; place < hands.width(); place++) {
        sum += hands.cell(row, place);
      }
      sums.add(new int[] {DieDistribution.checked(sum, span)}, column, hands.weight(row));
    }
    hands.release();
    return sums;
  }
}
