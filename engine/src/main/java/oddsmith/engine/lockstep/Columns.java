package oddsmith.engine.lockstep;

import static oddsmith.engine.runtime.TrialBlock.LANES;

import oddsmith.engine.ir.Op;
import oddsmith.engine.runtime.TrialBlock;

/**
 * Arithmetic on columns, which have a lane for each trial. A mask has all ones in the lanes that
 * take part, and zero in the others. Each loop is short and has no branch, so HotSpot vectorises
 * it.
 */
final class Columns {
  private Columns() {}

  static void copy(int[] a, int[] out) {
    System.arraycopy(a, 0, out, 0, LANES);
  }

  static void add(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] + b[lane];
    }
  }

  static void subtract(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] - b[lane];
    }
  }

  static void multiply(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] * b[lane];
    }
  }

  static void min(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      int x = a[lane];
      int y = b[lane];
      out[lane] = y ^ ((x ^ y) & isLess(x, y));
    }
  }

  static void max(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      int x = a[lane];
      int y = b[lane];
      out[lane] = x ^ ((x ^ y) & isLess(x, y));
    }
  }

  static void and(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] & b[lane];
    }
  }

  static void or(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] | b[lane];
    }
  }

  static void without(int[] a, int[] b, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] & ~b[lane];
    }
  }

  /** Changes only the lanes of the mask. */
  static void set(int[] a, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] ^= (out[lane] ^ a[lane]) & mask[lane];
    }
  }

  /** Adds a to the lanes of the mask. */
  static void raise(int[] a, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] += a[lane] & mask[lane];
    }
  }

  static void lower(int[] a, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] -= a[lane] & mask[lane];
    }
  }

  static void atLeastZero(int[] a, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = a[lane] & ~(a[lane] >> 31);
    }
  }

  static void positive(int[] a, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = ((-a[lane] & ~a[lane]) >> 31) & mask[lane];
    }
  }

  /** The lanes of the mask in which a is less than b. */
  static void less(int[] a, int[] b, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = isLess(a[lane], b[lane]) & mask[lane];
    }
  }

  /** All ones or zero. Java 17 vectorises neither a comparison nor {@link Math#max}. */
  private static int isLess(int x, int y) {
    int difference = x - y;
    return (difference ^ ((x ^ y) & (difference ^ x))) >> 31;
  }

  static void equal(int[] a, int[] b, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      int different = a[lane] ^ b[lane];
      out[lane] = (((different - 1) & ~different) >> 31) & mask[lane];
    }
  }

  static void unequal(int[] a, int[] b, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      int different = a[lane] ^ b[lane];
      out[lane] = ((-different | different) >> 31) & mask[lane];
    }
  }

  static void atLeast(int[] a, int[] b, int[] mask, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = ~isLess(a[lane], b[lane]) & mask[lane];
    }
  }

  /** Adds to the dropped lanes those of the mask in which a + b overflowed to the sum. */
  static void checkSum(int[] a, int[] b, int[] sum, int[] mask, int[] dropped) {
    for (int lane = 0; lane < LANES; lane++) {
      dropped[lane] |= (((a[lane] ^ sum[lane]) & (b[lane] ^ sum[lane])) >> 31) & mask[lane];
    }
  }

  /** Any operator, a lane at a time, dropping the lanes of the mask in which it fails. */
  static void apply(Op op, int[] a, int[] b, int[] mask, int[] out, int[] dropped) {
    for (int lane = 0; lane < LANES; lane++) {
      long result = op.apply(a[lane], b[lane]);
      out[lane] = (int) result;
      dropped[lane] |= Op.fits(result) ? 0 : mask[lane];
    }
  }

  /** The table's length is a power of two, since an idle lane may hold any offset. */
  static void lookUp(int[] table, int[] offsets, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = table[offsets[lane] & (table.length - 1)];
    }
  }

  /** How many lanes the mask has, or some number above {@code enough}. */
  static int count(int[] mask, int enough) {
    int size = 0;
    for (int at = 0; at < LANES && size <= enough; at += 8) {
      size -= mask[at] + mask[at + 1] + mask[at + 2] + mask[at + 3];
      size -= mask[at + 4] + mask[at + 5] + mask[at + 6] + mask[at + 7];
    }
    return size;
  }

  /** Lists the lanes of the mask, and gives their number. */
  static int list(int[] mask, int[] lanes) {
    int size = 0;
    for (int lane = 0; lane < LANES; lane++) {
      lanes[size] = lane;
      size -= mask[lane];
    }
    return size;
  }

  static void report(int[] values, long[] results) {
    for (int lane = 0; lane < LANES; lane++) {
      results[lane] = values[lane];
    }
  }

  static void report(int[] values, int[] mask, long[] results) {
    for (int lane = 0; lane < LANES; lane++) {
      results[lane] = ((values[lane] ^ TrialBlock.ABSENT) & mask[lane]) ^ TrialBlock.ABSENT;
    }
  }
}
