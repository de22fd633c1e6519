package oddsmith.experiments.sampling;

import java.util.stream.IntStream;

/** Counts by value in an open hash table, which boxes nothing. A slot with no count is free. */
final class SparseCounts {
  private int[] values = new int[2];
  private long[] counts = new long[2];
  private int size;

  int size() {
    return size;
  }

  void add(int value, long count) {
    int slot = slotOf(value);
    boolean isNew = counts[slot] == 0;
    values[slot] = value;
    counts[slot] += count;
    if (isNew && ++size * 2 > values.length) {
      grow();
    }
  }

  long count(int value) {
    return counts[slotOf(value)];
  }

  IntStream values() {
    return IntStream.range(0, values.length).filter(slot -> counts[slot] > 0).map(i -> values[i]);
  }

  private int slotOf(int value) {
    int mask = values.length - 1;
    int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> 36) & mask;
    while (counts[slot] != 0 && values[slot] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    int[] oldValues = values;
    long[] oldCounts = counts;
    values = new int[oldValues.length * 2];
    counts = new long[values.length];
    for (int old = 0; old < oldValues.length; old++) {
      if (oldCounts[old] != 0) {
        int slot = slotOf(oldValues[old]);
        values[slot] = oldValues[old];
        counts[slot] = oldCounts[old];
      }
    }
  }
}
