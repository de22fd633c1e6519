package oddsmith.engine.runtime;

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

  /** It has no branch, which dice would make unpredictable. */
  static long select(int truth, long whenTrue, long whenFalse) {
    return whenFalse ^ ((whenTrue ^ whenFalse) & -(long) truth);
  }

  static int checkRange(int value, int low, int high) {
    if (value < low || value > high) {
      throw failure();
    }
    return value;
  }

  static RuntimeException wrongGuess() {
    return new SpeculationFailed();
  }

  static RuntimeException failure() {
    return new ArithmeticException();
  }
}
