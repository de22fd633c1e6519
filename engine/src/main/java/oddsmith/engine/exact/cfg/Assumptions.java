package oddsmith.engine.exact.cfg;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;

/**
 * The optimistic assumptions under which graphs are built: that unread counters don't overflow,
 * that a list has few states, and that a report's keys are all constants or come in rising order.
 * When one fails it is withdrawn, and solving starts again.
 */
public final class Assumptions {
  /** An assumption was withdrawn, so the graphs must be built again. */
  public static final class Invalidated extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Invalidated() {
      super(null, null, false, false);
    }
  }

  /** Thousands of amounts this large are needed to overflow a number. */
  private static final int LARGE = 1 << 19;

  private final Budget budget;
  private final double mostListed;
  private final Map<Storage, Boolean> circuits = new HashMap<>();
  private long circuitWork;
  private boolean keepsCounters;
  private final BitSet mixed = new BitSet();
  private final BitSet unordered = new BitSet();
  private final BitSet withFixedKeys = new BitSet();
  private final BitSet withChangingKeys = new BitSet();
  private final List<List<Integer>> keySets = new ArrayList<>(List.of(List.of()));
  private final Map<List<Integer>, Integer> keySetNumbers = new HashMap<>();
  private final Map<Long, Integer> extendedSets = new HashMap<>();

  /** Takes the most states within a list's life that are listed without trying a circuit. */
  public Assumptions(Budget budget, double mostListed) {
    this.mostListed = mostListed;
    this.budget = budget;
  }

  /** Whether a counter that nothing reads must stay in the state, because it may overflow. */
  boolean keepsCounters() {
    return keepsCounters;
  }

  static boolean isSmall(StridedInterval amounts) {
    return amounts.liesWithin(-LARGE, LARGE);
  }

  void checkCounter(int amount) {
    if (amount > LARGE || amount < -LARGE) {
      keepsCounters = true;
      throw new Invalidated();
    }
  }

  /** The same check in a circuit, which leaves it to listing to withdraw the assumption. */
  static void requireSmall(Gate amount, SymbolicPath path) {
    path.requireWithin(amount, -LARGE, LARGE);
  }

  /** Whether so many states or outcomes at once are reason to try a circuit. */
  boolean isCrowd(double states) {
    return states > mostListed;
  }

  /** Whether a list's regions are solved as circuits. */
  boolean hasCircuits(Storage list) {
    return circuits.getOrDefault(list, false);
  }

  public boolean hasCircuits() {
    return circuits.containsValue(true);
  }

  /**
   * Withdraws the assumption that a list has few states, unless circuits have been tried for it.
   */
  void tryCircuits(Storage list) {
    if (circuits.putIfAbsent(list, true) == null) {
      throw new Invalidated();
    }
  }

  /** The work that has gone into circuits, whatever came of them. */
  public long circuitWork() {
    return circuitWork;
  }

  public void setCircuitWork(long work) {
    circuitWork = work;
  }

  /** Gives up on circuits for a list. */
  public Invalidated listAfterAll(Storage list) {
    circuits.put(list, false);
    return new Invalidated();
  }

  /** Whether a report's key gets a cell of its own, which needs all its keys to be constants. */
  boolean hasOwnCell(int report, boolean fixedKey) {
    if (mixed.get(report) || unordered.get(report)) {
      return false;
    }
    (fixedKey ? withFixedKeys : withChangingKeys).set(report);
    if (withFixedKeys.get(report) && withChangingKeys.get(report)) {
      mixed.set(report);
      throw new Invalidated();
    }
    return fixedKey;
  }

  /**
   * Adds a key to a record of the keys reported, and leaves it as it is if the key was there. While
   * keys come in rising order, the record is just the last one.
   */
  int withKey(int report, int record, int key) {
    if (unordered.get(report)) {
      budget.spend(10);
      return extendedSets.computeIfAbsent(
          (long) record << 32 | Integer.toUnsignedLong(key), pair -> extend(record, key));
    }
    if (key < 0 || key == Integer.MAX_VALUE || key + 1 < record) {
      unordered.set(report);
      throw new Invalidated();
    }
    return key + 1;
  }

  private int extend(int set, int key) {
    List<Integer> keys = new ArrayList<>(keySets.get(set));
    budget.spend(200 + 8L * keys.size());
    budget.hold(200 + 8L * keys.size());
    int found = Collections.binarySearch(keys, key);
    if (found >= 0) {
      return set;
    }
    keys.add(-found - 1, key);
    if (keySetNumbers.putIfAbsent(keys, keySets.size()) == null) {
      keySets.add(keys);
    }
    return Objects.requireNonNull(keySetNumbers.get(keys));
  }
}
