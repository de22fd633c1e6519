package oddsmith.engine.exact.circuit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import oddsmith.engine.exact.circuit.Gate.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Finds like dice that were rolled one at a time, but whose order a gate never reads. They might as
 * well be a pool, in order of size.
 *
 * <p>The proof is by value numbering. Gates get the same number only if they are equal up to the
 * order of a sum's terms and of the items that went into a sort. If a gate keeps its number when
 * any two neighbours among some dice are swapped, it keeps its value however they are shuffled.
 */
final class Symmetry {
  /** The meaning of a gate that is the {@code rank}th lowest of some values, by their numbers. */
  private record Ranked(int rank, BitSet values) {
    boolean isEnd(Kind kind) {
      return rank == (kind == Kind.MIN ? 1 : values.cardinality());
    }
  }

  /** A gate's number, and its meaning as an order statistic, if only of itself. */
  private record Numbered(int number, Ranked ranked) {}

  /** One loop may roll a die for each of so many sides in turn. */
  private static final int MOST_INTERLEAVED = 4;

  private final Circuit circuit;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<Gate, Numbered> unswapped = new HashMap<>();
  private Map<Gate, Numbered> numbered = unswapped;
  private int one = -1;
  private int other = -1;

  private Symmetry(Circuit circuit) {
    this.circuit = circuit;
  }

  /** A gate with the same odds, in which such dice are pools. It is the same if there are none. */
  static Gate pooled(Circuit circuit, Gate root) {
    Gate pooled = root;
    for (List<RandomSource> dice : new Symmetry(circuit).interchangeable(root)) {
      RandomSource pool = new RandomSource(dice);
      Restriction substitution = new Restriction(circuit, dice, true);
      Restriction.Target target = substitution.survey(pooled);
      substitution.suppose(die -> pool.at(dice.indexOf(circuit.sources.get(die.source()))));
      pooled = target == null ? pooled : substitution.of(target);
    }
    return pooled;
  }

  private List<List<RandomSource>> interchangeable(Gate root) {
    FaceBands bands = new FaceBands(circuit, root);
    List<List<RandomSource>> groups = new ArrayList<>();
    Map<Object, Deque<List<RandomSource>>> latest = new HashMap<>();
    for (RandomSource source : circuit.sources) {
      if (!bands.reads(source) || source.isPool() || source.faces[0].length > 1) {
        continue;
      }
      circuit.budget.spend(source.faces.length, 20);
      Object odds =
          List.of(
              Arrays.stream(source.faces).map(face -> face[0]).toList(), List.of(source.weights));
      Deque<List<RandomSource>> open = latest.computeIfAbsent(odds, key -> new ArrayDeque<>());
      List<RandomSource> group =
          open.stream()
              .limit(MOST_INTERLEAVED)
              .filter(dice -> survivesSwap(root, dice.get(dice.size() - 1), source))
              .findFirst()
              .orElse(null);
      if (group == null) {
        group = new ArrayList<>();
        groups.add(group);
        open.push(group);
      }
      group.add(source);
    }
    groups.removeIf(group -> group.size() == 1);
    return groups;
  }

  private boolean survivesSwap(Gate root, RandomSource first, RandomSource second) {
    one = -1;
    other = -1;
    numbered = unswapped;
    int before = of(root).number;
    one = first.id;
    other = second.id;
    numbered = new HashMap<>();
    return of(root).number == before;
  }

  private Numbered of(Gate gate) {
    Numbered known = numbered.get(gate);
    if (known == null) {
      circuit.budget.spend(80L + 20L * gate.inputs.length + numbers.size() / 64);
      Ranked ranked = gate.kind == Kind.MIN || gate.kind == Kind.MAX ? ranked(gate) : null;
      int number =
          numbers.computeIfAbsent(ranked != null ? ranked : parts(gate), key -> numbers.size());
      known = new Numbered(number, ranked != null ? ranked : alone(number));
      numbered.put(gate, known);
    }
    return known;
  }

  private static Ranked alone(int number) {
    BitSet values = new BitSet();
    values.set(number);
    return new Ranked(1, values);
  }

  private List<Object> parts(Gate gate) {
    if (gate.kind == Kind.DIE) {
      UnseenDie die = UnseenDie.of(gate);
      int source = die.source() == one ? other : die.source() == other ? one : die.source();
      return List.of(gate.kind, source, die.place());
    }
    if (gate.kind != Kind.SUM && !gate.isComparison()) {
      List<Integer> inputs = Arrays.stream(gate.inputs).map(input -> of(input).number).toList();
      return List.of(gate.kind, gate.constant, inputs);
    }
    SortedMap<Integer, Long> terms = new TreeMap<>();
    for (int i = 0; i < gate.inputs.length; i++) {
      terms.merge(of(gate.inputs[i]).number, gate.numbers[i], Math::addExact);
    }
    long sign =
        gate.kind == Kind.IS_ZERO && Objects.requireNonNull(terms.get(terms.firstKey())) < 0
            ? -1
            : 1;
    List<Object> parts = new ArrayList<>(List.of(gate.kind, sign * gate.constant));
    terms.forEach((number, factor) -> parts.addAll(List.of(number, sign * factor)));
    return parts;
  }

  /** What a minimum or maximum is: a step of an insertion sort, or else the end of some values. */
  private Ranked ranked(Gate gate) {
    for (int side = 0; side < 2; side++) {
      Gate inner = gate.inputs[1 - side];
      if (inner.kind == (gate.kind == Kind.MIN ? Kind.MAX : Kind.MIN)) {
        for (int old = 0; old < 2; old++) {
          Ranked step =
              inserted(gate.kind, gate.inputs[side], inner.inputs[old], inner.inputs[1 - old]);
          if (step != null) {
            return step;
          }
        }
      }
    }
    BitSet values = new BitSet();
    for (Gate input : gate.inputs) {
      Numbered own = of(input);
      values.or(own.ranked.isEnd(gate.kind) ? own.ranked.values : alone(own.number).values);
    }
    return new Ranked(gate.kind == Kind.MIN ? 1 : values.cardinality(), values);
  }

  /** A new value, kept between two neighbours among some others, has the upper one's rank. */
  private @Nullable Ranked inserted(Kind outer, Gate outside, Gate inside, Gate added) {
    Ranked upper = of(outer == Kind.MIN ? outside : inside).ranked;
    Ranked lower = of(outer == Kind.MIN ? inside : outside).ranked;
    int value = of(added).number;
    if (upper.rank != lower.rank + 1
        || !upper.values.equals(lower.values)
        || upper.values.get(value)) {
      return null;
    }
    BitSet values = (BitSet) upper.values.clone();
    values.set(value);
    return new Ranked(upper.rank, values);
  }
}
