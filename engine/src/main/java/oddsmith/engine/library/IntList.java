package oddsmith.engine.library;

/** A reusable list of numbers, which passes between a pack and a library. Counts from 0. */
public final class IntList {
  private int[] items;
  private int size;

  public IntList(int capacity) {
    items = new int[capacity];
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return items[index];
  }

  public void clear() {
    size = 0;
  }

  /** Adds an item, for which there must be room. */
  public void add(int item) {
    items[size++] = item;
  }

  /** Becomes a copy of {@code count} cells, growing if it must. */
  public void copyFrom(int[] cells, int from, int count) {
    if (count > items.length) {
      items = new int[count];
    }
    System.arraycopy(cells, from, items, 0, count);
    size = count;
  }

  public void copyTo(int[] cells, int at) {
    System.arraycopy(items, 0, cells, at, size);
  }
}
