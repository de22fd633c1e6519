package oddsmith.engine.library;

import java.util.Arrays;

/** A reusable list of numbers, which passes between a pack and a library. Counts from 0. */
public final class IntList {
  /** Zero from the size on. */
  private int[] items;

  private int size;
  private int magnitude;

  public IntList(int capacity) {
    items = new int[capacity];
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return items[index];
  }

  /** A bound on the items that have ever been added: no item needs more bits than this does. */
  public int magnitude() {
    return magnitude;
  }

  public void clear() {
    Arrays.fill(items, 0, size, 0);
    size = 0;
  }

  /** Adds an item, for which there must be room. */
  public void add(int item) {
    items[size++] = item;
    magnitude |= item ^ (item >> 31);
  }

  /** Becomes a copy of {@code count} cells, growing if it must. */
  public void copyFrom(int[] cells, int from, int count) {
    if (count > items.length) {
      items = new int[count];
    } else if (count < size) {
      Arrays.fill(items, count, size, 0);
    }
    System.arraycopy(cells, from, items, 0, count);
    size = count;
  }

  /** Fills {@code count} cells, at least one for each item, with the items and then zeros. */
  public void copyTo(int[] cells, int at, int count) {
    if (count > items.length) {
      items = Arrays.copyOf(items, count);
    }
    System.arraycopy(items, 0, cells, at, count);
  }
}
