package oddsmith.engine.runtime;

import java.util.Arrays;

/** Copies and clears the cells of compiled trials. */
final class MemoryOps {
  /** Copying a short run from here is quicker than the loop that HotSpot makes of a fill. */
  private static final int[] ZEROS = new int[512];

  private MemoryOps() {}

  static void clear(int[] memory, int from, int size) {
    if (size <= ZEROS.length) {
      System.arraycopy(ZEROS, 0, memory, from, size);
    } else {
      Arrays.fill(memory, from, from + size, 0);
    }
  }

  static long longAt(int[] memory, int at) {
    return (long) memory[at] << 32 | Integer.toUnsignedLong(memory[at + 1]);
  }

  static void setLong(int[] memory, int at, long value) {
    memory[at] = (int) (value >>> 32);
    memory[at + 1] = (int) value;
  }
}
