package oddsmith.engine.exact.generated;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One path through a generated pack. Each roll follows a script, which the enumerator varies. */
final class Playthrough {
  /** An error of the rules, named by some words that its message must hold. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault(String words) {
      super(words, null, false, false);
    }
  }

  /** The path has become too unlikely to follow. */
  static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super(null, null, false, false);
    }
  }

  static final String ALL_FAULTS =
      "division by zero|overflow|out of range|no row|negative number of dice|reported twice|nothing to|as promised|is full|is empty|no such item";

  final Map<String, Slot> globals = new HashMap<>();
  final Map<String, Integer> reports = new HashMap<>();
  final Map<String, Integer> totals = new HashMap<>();
  Map<String, Slot> locals = new HashMap<>();
  Object returned = 0;

  /** The face and the number of sides of each roll. */
  private final List<int[]> script;

  private final long rarest;
  private int rolled;
  private BigInteger oneIn = BigInteger.ONE;

  Playthrough(List<int[]> script, long rarest) {
    this.script = script;
    this.rarest = rarest;
  }

  /** A fair choice of 0 up to {@code sides}. */
  int choose(int sides) {
    if (rolled == script.size()) {
      script.add(new int[] {0, sides});
    }
    oneIn = oneIn.multiply(BigInteger.valueOf(sides));
    return script.get(rolled++)[0];
  }

  /** Marks a repetition that has no bound. */
  void goRoundAgain() {
    if (oneIn.compareTo(BigInteger.valueOf(rarest)) > 0) {
      throw new Abandoned();
    }
  }

  /** The chance of the path so far is one in this. */
  BigInteger oneIn() {
    return oneIn;
  }

  Slot variable(String name) {
    return locals.containsKey(name) ? locals.get(name) : globals.get(name);
  }

  void declare(String name, Object value) {
    locals.put(name, Slot.holding(value));
  }

  void report(String figure, int value) {
    if (reports.put(figure, value) != null) {
      throw new Fault("reported twice");
    }
  }
}
