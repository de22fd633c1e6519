package oddsmith.engine.rollout;

import java.util.Arrays;

/**
 * What practice has shown about the choices that may come later in one trial: a transposition
 * table, with open addressing, keyed by a hash of the situation.
 */
final class SituationTable {
  /** Stands for leaving the options alone, and for a situation that isn't in the table. */
  static final int NONE = -1;

  /** Once either is reached no situation is added, so that memory is bounded. */
  private static final int MOST_SITUATIONS = 1 << 17;

  private static final int MOST_OPTIONS = 1 << 20;

  /** The situation in each slot, plus 1. */
  private final int[] slots = new int[2 * MOST_SITUATIONS];

  private final long[] keys = new long[MOST_SITUATIONS];
  private final int[] slotOf = new int[MOST_SITUATIONS];
  private final int[] visits = new int[MOST_SITUATIONS];
  private final int[] probes = new int[MOST_SITUATIONS];
  private final int[] verdicts = new int[MOST_SITUATIONS];

  /** Where each situation's options start, and after the last where they end. */
  private final int[] starts = new int[MOST_SITUATIONS + 1];

  /** For each option, the weighted sum of what it gained on the habit, and of the squares. */
  private double[] gains = new double[1_024];

  private double[] squares = new double[gains.length];
  private int size;

  void clear() {
    for (int situation = 0; situation < size; situation++) {
      slots[slotOf[situation]] = 0;
    }
    size = 0;
  }

  /** The situation with this key, or {@link #NONE}. */
  int find(long key) {
    return slots[slotFor(key)] - 1;
  }

  /**
   * Counts a visit, and gives the situation; or {@link #NONE} if it is new and there is no room.
   */
  int visit(long key, int options) {
    int slot = slotFor(key);
    if (slots[slot] == 0) {
      if (size == MOST_SITUATIONS || starts[size] + options > MOST_OPTIONS) {
        return NONE;
      }
      add(key, slot, options);
    }
    visits[slots[slot] - 1]++;
    return slots[slot] - 1;
  }

  private int slotFor(long key) {
    int slot = (int) key & (slots.length - 1);
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void add(long key, int slot, int options) {
    int end = starts[size] + options;
    if (end > gains.length) {
      gains = Arrays.copyOf(gains, 2 * end);
      squares = Arrays.copyOf(squares, 2 * end);
    }
    Arrays.fill(gains, starts[size], end, 0);
    Arrays.fill(squares, starts[size], end, 0);
    keys[size] = key;
    slotOf[size] = slot;
    visits[size] = 0;
    probes[size] = 0;
    verdicts[size] = NONE;
    starts[++size] = end;
    slots[slot] = size;
  }

  int visits(int situation) {
    return visits[situation];
  }

  int options(int situation) {
    return starts[situation + 1] - starts[situation];
  }

  /** The index of the option to take, or {@link #NONE} to follow the habit. */
  int verdict(int situation) {
    return situation == NONE ? NONE : verdicts[situation];
  }

  /**
   * Adds what an option gained in the probe under way. The nth probe has weight n, because the play
   * that followed the early ones has since improved.
   */
  void addGain(int situation, int option, double gain) {
    double weighted = gain * (probes[situation] + 1);
    gains[starts[situation] + option] += weighted;
    squares[starts[situation] + option] += weighted * weighted;
  }

  /** Ends a probe. The best option stands if it beats the habit by so many standard errors. */
  void judge(int situation, double margin) {
    probes[situation]++;
    int best = NONE;
    double most = 0;
    for (int at = starts[situation]; at < starts[situation + 1]; at++) {
      if (gains[at] > most && gains[at] > margin * Math.sqrt(squares[at])) {
        best = at - starts[situation];
        most = gains[at];
      }
    }
    verdicts[situation] = best;
  }
}
