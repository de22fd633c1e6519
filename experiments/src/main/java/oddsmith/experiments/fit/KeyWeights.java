package oddsmith.experiments.fit;

import java.util.Arrays;

/** Sums weights by 64-bit hash, with no boxing. Each key has a place, in the order first met. */
final class KeyWeights {
  private long[] keys = new long[4];
  private double[] weights = new double[4];

  /** Open addressing: each slot holds a place plus one, or zero. */
  private int[] slots = new int[8];

  private int size;

  int size() {
    return size;
  }

  /** Adds to a key's weight, and gives its place. */
  int add(long key, double weight) {
    int slot = slotOf(key);
    if (slots[slot] == 0) {
      if (size == keys.length) {
        grow();
        slot = slotOf(key);
      }
      keys[size++] = key;
      slots[slot] = size;
    }
    weights[slots[slot] - 1] += weight;
    return slots[slot] - 1;
  }

  /** Zero for a key that was never added. */
  double of(long key) {
    int found = slots[slotOf(key)];
    return found == 0 ? 0 : weights[found - 1];
  }

  double at(int place) {
    return weights[place];
  }

  long keyAt(int place) {
    return keys[place];
  }

  private int slotOf(long key) {
    int slot = Long.hashCode(key) & (slots.length - 1);
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * size);
    weights = Arrays.copyOf(weights, 2 * size);
    slots = new int[4 * size];
    for (int place = 0; place < size; place++) {
      slots[slotOf(keys[place])] = place + 1;
    }
  }
}
