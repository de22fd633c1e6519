package oddsmith.engine.exact.generated;

import java.util.function.Function;
import java.util.function.Predicate;

/** An expression: its text, how tightly that binds, and what it means. */
record Term(String text, int level, Function<Playthrough, Object> meaning) {
  static final int OPEN = 0;
  static final int OR = 1;
  static final int AND = 2;
  static final int NOT = 3;
  static final int COMPARISON = 4;
  static final int SUM = 5;
  static final int PRODUCT = 6;
  static final int MINUS = 7;
  static final int ATOM = 8;

  static Term atom(String text, Function<Playthrough, Object> meaning) {
    return new Term(text, ATOM, meaning);
  }

  static Term number(int value) {
    return new Term(Integer.toString(value), value < 0 ? MINUS : ATOM, play -> value);
  }

  static Term test(String text, int level, Predicate<Playthrough> meaning) {
    return new Term(text, level, play -> meaning.test(play) ? 1 : 0);
  }

  /** The text, in brackets only if it binds less tightly than this. */
  String at(int tightness) {
    return level < tightness ? "(" + text + ")" : text;
  }

  Object value(Playthrough play) {
    return meaning.apply(play);
  }

  int number(Playthrough play) {
    return (Integer) meaning.apply(play);
  }

  boolean holds(Playthrough play) {
    return number(play) != 0;
  }

  /** Arithmetic, which is written and worked out from left to right. */
  Term op(String symbol, Term right) {
    int tightness = symbol.equals("+") || symbol.equals("-") ? SUM : PRODUCT;
    return new Term(
        at(tightness) + " " + symbol + " " + right.at(tightness + 1),
        tightness,
        play -> apply(symbol, number(play), right.number(play)));
  }

  static int apply(String symbol, long a, long b) {
    if (b == 0 && (symbol.equals("/") || symbol.equals("mod"))) {
      throw new Playthrough.Fault("division by zero");
    }
    long result =
        switch (symbol) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          case "/" -> Math.floorDiv(a, b);
          default -> Math.floorMod(a, b);
        };
    if (result != (int) result) {
      throw new Playthrough.Fault("overflow");
    }
    return (int) result;
  }

  static boolean compare(String symbol, int a, int b) {
    return switch (symbol) {
      case "==" -> a == b;
      case "!=" -> a != b;
      case "<" -> a < b;
      case "<=" -> a <= b;
      case ">" -> a > b;
      default -> a >= b;
    };
  }

  /** The same number, folded into a range. */
  Term folded(int low, int high) {
    Term rest = op("mod", number(high - low + 1));
    return low == 0 ? rest : rest.op("+", number(low));
  }
}
