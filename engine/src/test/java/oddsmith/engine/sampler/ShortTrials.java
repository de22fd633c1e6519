package oddsmith.engine.sampler;

import java.util.List;
import java.util.Random;

/** Makes up scenarios of numbers, single dice, branches and loops, some of which can fail. */
final class ShortTrials {
  private static final List<String> VARIABLES = List.of("a", "b", "c");

  private static final String RULES =
      """
      chart swing(heavy: bool) on d6 { 1 -> if heavy { d6 } else { 0 }; 2-4 -> d3; 5-6 -> -1 }
      rule streak(least: int) -> int {
        var length = 0
        while true { if d6 < least { return length }; length += 1 }
      }
      rule tried(x: int) -> int { if x mod 2 == 0 { return d(1 + abs(x mod 9)) }; return x - d4 }
      const steps: int[4] = [3, -1, 4, 1]
      """;

  private final Random random;
  private int reports;
  private int names;

  ShortTrials(long seed) {
    random = new Random(seed);
  }

  String rules() {
    return RULES
        + "scenario test {\nvar a = 2\nvar b = d6\nvar c = 0\n"
        + statements(2, false)
        + "report a\nreport b\nreport c\n}\n";
  }

  private String statements(int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      text.append(statement(depth, inLoop)).append('\n');
    }
    return text.toString();
  }

  private String statement(int depth, boolean inLoop) {
    String variable = any(VARIABLES);
    return switch (random.nextInt(depth > 0 ? 16 : 7)) {
      case 0, 1 -> variable + any(List.of(" += ", " -= ", " = ")) + number(1);
      case 2 -> variable + " += 1";
      case 3 -> swap("held" + names++, variable, any(VARIABLES));
      case 4 -> "if " + test() + " { report extra" + reports++ % 2 + " = " + number(1) + " }";
      case 5 -> inLoop ? "if " + test() + any(List.of(" { break }", " { continue }")) : "c += d2";
      case 6 -> random.nextInt(4) > 0 ? "b = " + die() : "assert d1000 > 1 or a > 2 \"unlucky\"";
      case 7, 8 -> "if " + test() + block(depth, inLoop) + " else" + block(depth, inLoop);
      case 9 -> "if " + test() + block(depth, inLoop);
      case 10 ->
          "match "
              + number(0)
              + " {\n1, 4-5 ->"
              + block(depth, inLoop)
              + "\n2 -> { c += 1 }\n"
              + "else ->"
              + block(depth, inLoop)
              + "\n}";
      case 11 -> "while d6 > " + (1 + random.nextInt(3)) + block(depth, true);
      case 12 ->
          "while "
              + variable
              + " < 20 and d100 > 1 { "
              + variable
              + " += 2d3\n"
              + statements(depth - 1, true)
              + "}";
      case 13 -> "repeat " + any(List.of("14", "d4 - 1")) + block(depth, true);
      case 14 -> counted("i" + names++, variable, depth);
      default ->
          "while true {\nc += d6\nif d4 == 1 { break }\n" + statements(depth - 1, true) + "}";
    };
  }

  private String swap(String held, String first, String second) {
    return "let %1$s = %2$s\n%2$s = %3$s + 1\n%3$s = %1$s".formatted(held, first, second);
  }

  private String counted(String counter, String variable, int depth) {
    return "for %1$s in d2..min(%2$s, 5) {\n%2$s += %1$s\n%3$s}"
        .formatted(counter, variable, statements(depth - 1, true));
  }

  private String block(int depth, boolean inLoop) {
    return " {\n" + statements(depth - 1, inLoop) + "}";
  }

  private String test() {
    String comparison =
        number(0) + any(List.of(" < ", " <= ", " == ", " != ", " > ", " >= ")) + number(0);
    return switch (random.nextInt(8)) {
      case 0 -> comparison + " and d6 > 2";
      case 1 -> "not (" + comparison + " or a in (2, 7))";
      case 2 -> "a == 0 or 12 / a > 2";
      default -> comparison;
    };
  }

  private String number(int depth) {
    return switch (random.nextInt(depth > 0 ? 13 : 5)) {
      case 0, 1 -> any(VARIABLES);
      case 2, 3 -> die();
      case 4 -> String.valueOf(random.nextInt(5));
      case 5 -> any(List.of("min", "max")) + "(" + number(0) + ", " + number(0) + ")";
      case 6, 7 -> number(0) + any(List.of(" + ", " - ", " * ")) + number(0);
      case 8 -> any(VARIABLES) + any(List.of(" / d3", " mod 4", " * 1000", " + 2147483630"));
      case 9 -> "if " + test() + " { " + number(0) + " } else { " + number(0) + " }";
      case 10 -> any(List.of("swing(a > 3)", "streak(4)", "tried(b)"));
      case 11 -> "steps[" + any(List.of("d4", "1 + b mod 4", "min(4, b)")) + "]";
      default -> "max(0, " + any(VARIABLES) + " - " + die() + ")";
    };
  }

  private String die() {
    return any(List.of("d6", "d6", "2d6", "d20", "d(50000)", "swing(false)"));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
