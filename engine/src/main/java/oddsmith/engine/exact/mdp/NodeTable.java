package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/**
 * A hash table that interns states, and holds the node of each. A game keeps millions at once, and
 * their cells are mostly small or the unused ends of lists. So unlike a {@link StateTable} it packs
 * them: a run of zeros as a zero byte and its length, and any other cell as a zigzag varint.
 */
final class NodeTable {
  private static final int LONGEST_RUN = 127;
  private static final int MOST_BYTES_IN_A_CELL = 5;
  private static final int ROWS_SAMPLED = 4_000;

  private final Budget budget;
  private byte[] bytes = {};
  private int used;
  private int size;
  private int[] starts = {};
  private int[] hashes = {};
  private int[] nodes = {};

  /** One more than the row in each slot. */
  private int[] slots = {0, 0};

  NodeTable(Budget budget) {
    this.budget = budget;
  }

  int size() {
    return size;
  }

  /** {@link GameGraph#END} until it is set. */
  int node(int row) {
    return nodes[row];
  }

  void setNode(int row, int node) {
    nodes[row] = node;
  }

  /** The row of the state in these columns, or -1. It changes nothing. */
  int find(int[] memory, int[] columns) {
    return slots[slotFor(hash(memory, columns), memory, columns)] - 1;
  }

  /** The same, adding the state if it is new. */
  int intern(int[] memory, int[] columns) {
    int hash = hash(memory, columns);
    int slot = slotFor(hash, memory, columns);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    makeRoom(columns.length);
    starts[size] = used;
    hashes[size] = hash;
    pack(memory, columns);
    slots[slot] = ++size;
    if (2 * size > slots.length) {
      rehash();
    }
    return size - 1;
  }

  void load(int row, int[] memory, int[] columns) {
    int at = starts[row];
    int i = 0;
    while (i < columns.length) {
      if (bytes[at] == 0) {
        for (int end = i + bytes[at + 1]; i < end; i++) {
          memory[columns[i]] = 0;
        }
        at += 2;
      } else {
        memory[columns[i++]] = cellAt(at);
        at = after(at);
      }
    }
  }

  /** Some of the rows, evenly spread, with only their first columns. */
  StateTable sample(int width, int kept) {
    StateTable sample = new StateTable(new Budget(Long.MAX_VALUE, 1L << 30, 1L << 30, 0), kept);
    int[] cells = new int[width];
    for (int row = 0; row < size; row += size / ROWS_SAMPLED | 1) {
      load(row, cells, StateTable.firstColumns(width));
      sample.intern(cells, StateTable.firstColumns(kept));
    }
    return sample;
  }

  private static int hash(int[] memory, int[] columns) {
    int hash = 0;
    for (int i = 0; i < columns.length; i++) {
      if (memory[columns[i]] != 0) {
        hash = (hash + memory[columns[i]] + (i << 16)) * 0x9E37_79B1;
        hash ^= hash >>> 15;
      }
    }
    return hash;
  }

  private int slotFor(int hash, int[] memory, int[] columns) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0
        && !(hashes[slots[slot] - 1] == hash && matches(slots[slot] - 1, memory, columns))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private boolean matches(int row, int[] memory, int[] columns) {
    int at = starts[row];
    int i = 0;
    int differences = 0;
    while (i < columns.length) {
      if (bytes[at] == 0) {
        for (int end = i + bytes[at + 1]; i < end; i++) {
          differences |= memory[columns[i]];
        }
        at += 2;
      } else {
        differences |= memory[columns[i++]] ^ cellAt(at);
        at = after(at);
      }
    }
    return differences == 0;
  }

  /** Seven bits are in each byte, lowest first, and every byte but the last is negative. */
  private int cellAt(int start) {
    int zigzag = bytes[start] & 0x7F;
    for (int at = start; bytes[at] < 0; at++) {
      zigzag |= (bytes[at + 1] & 0x7F) << (7 * (at + 1 - start));
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private int after(int start) {
    int at = start;
    while (bytes[at] < 0) {
      at++;
    }
    return at + 1;
  }

  private void pack(int[] memory, int[] columns) {
    int run = LONGEST_RUN;
    for (int column : columns) {
      int cell = memory[column];
      if (cell == 0 && run < LONGEST_RUN) {
        bytes[used - 1] = (byte) ++run;
      } else if (cell == 0) {
        bytes[used++] = 0;
        bytes[used++] = 1;
        run = 1;
      } else {
        int zigzag = (cell << 1) ^ (cell >> 31);
        for (; zigzag >>> 7 != 0; zigzag >>>= 7) {
          bytes[used++] = (byte) (zigzag | 0x80);
        }
        bytes[used++] = (byte) zigzag;
        run = LONGEST_RUN;
      }
    }
  }

  private void makeRoom(int width) {
    if (bytes.length - used < MOST_BYTES_IN_A_CELL * width) {
      int more = bytes.length / 4 + 2 * MOST_BYTES_IN_A_CELL * width;
      budget.hold(more);
      bytes = Arrays.copyOf(bytes, bytes.length + more);
    }
    if (size == starts.length) {
      int more = size / 4 + 8;
      budget.hold(12L * more);
      starts = Arrays.copyOf(starts, size + more);
      hashes = Arrays.copyOf(hashes, size + more);
      nodes = Arrays.copyOf(nodes, size + more);
    }
  }

  private void rehash() {
    budget.spend(10L * size);
    budget.hold(4L * slots.length);
    slots = new int[2 * slots.length];
    for (int row = 0; row < size; row++) {
      int slot = hashes[row] & (slots.length - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = row + 1;
    }
  }
}
