package oddsmith.engine.runtime;

import oddsmith.engine.ir.SmallIntegers;

/**
 * Checked and branch-free arithmetic for compiled trials. A failure has no message: a replay in
 * debug mode explains it.
 */
final class Arithmetic {
  private Arithmetic() {}

  static int divide(int a, int b) {
    return Math.toIntExact(Math.floorDiv((long) a, b));
  }

  static int divideUp(int a, int b) {
    return Math.toIntExact(-Math.floorDiv(-(long) a, b));
  }

  /** Rounds down. Adding a half to the dividend leaves room for the reciprocal's own rounding. */
  static int divideBy(int a, long reciprocal, int shift) {
    return (int) ((a * reciprocal + (reciprocal >> 1)) >> shift);
  }

  static int modBy(int a, int b, long reciprocal, int shift) {
    return a - b * divideBy(a, reciprocal, shift);
  }

  /** 1 or 0. Like the next three it has no branch, which dice would make unpredictable. */
  static int less(int a, int b) {
    return (int) (((long) a - b) >>> 63);
  }

  static int differ(int a, int b) {
    return (int) (-((a ^ b) & 0xFFFFFFFFL) >>> 63);
  }

  static int select(int truth, int whenTrue, int whenFalse) {
    return whenFalse ^ ((whenTrue ^ whenFalse) & -truth);
  }

  static long select(int truth, long whenTrue, long whenFalse) {
    return whenFalse ^ ((whenTrue ^ whenFalse) & -(long) truth);
  }

  static int checkRange(int value, int low, int high) {
    if (value < low || value > high) {
      throw failure();
    }
    return value;
  }

  static int small(int value) {
    if (!SmallIntegers.holds(value)) {
      throw new SpeculationFailed();
    }
    return value;
  }

  static RuntimeException failure() {
    return new ArithmeticException();
  }
}
