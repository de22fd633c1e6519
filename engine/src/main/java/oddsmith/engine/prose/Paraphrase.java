package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Says a short piece of a rule as a rulebook would: "D6 + 2", "a roll on “Gems”". It says all of
 * the piece or none of it.
 */
final class Paraphrase {
  private static final int LONGEST = 200;
  private static final int DEEPEST_CALL = 3;
  private static final Map<String, String> OPERATORS =
      Map.of(
          "+",
          "+",
          "-",
          "−",
          "*",
          "×",
          "==",
          "is",
          "!=",
          "isn't",
          "<",
          "is under",
          "<=",
          "is at most",
          ">",
          "is over",
          ">=",
          "is at least",
          "and",
          "and");

  /** Unwinds from a part that has no plain words. */
  static final class Unsayable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsayable() {
      super(null, null, false, false);
    }
  }

  private final LoweringPass pass;
  private final Symbol rule;
  private final WordFiller filler;
  private final int depth;

  /** Within a rule, some of whose parameters have these values. */
  Paraphrase(LoweringPass pass, Glossary glossary, Symbol rule, Map<String, Datum> given) {
    this(pass, rule, WordFiller.within(pass, glossary, rule, given), 0);
  }

  private Paraphrase(LoweringPass pass, Symbol rule, WordFiller filler, int depth) {
    this.pass = pass;
    this.rule = rule;
    this.filler = filler;
    this.depth = depth;
  }

  Optional<String> of(Expression expression) {
    return attempt(() -> say(expression, null));
  }

  Optional<String> of(StatementBlock block, @Nullable Type type) {
    return attempt(() -> say(block, type));
  }

  Optional<String> ofHeads(Row row, @Nullable Type type) {
    return attempt(() -> heads(row, type));
  }

  private static Optional<String> attempt(Supplier<String> saying) {
    try {
      return Optional.of(saying.get());
    } catch (Unsayable code) {
      return Optional.empty();
    }
  }

  private static String brief(String words) {
    if (words.length() > LONGEST) {
      throw new Unsayable();
    }
    return words;
  }

  private String say(StatementBlock block, @Nullable Type type) {
    return brief(
        block.statements().stream()
            .filter(statement -> !(statement instanceof Statement.Note))
            .map(statement -> say(statement, type))
            .collect(Collectors.joining("; ")));
  }

  private String say(Statement statement, @Nullable Type type) {
    if (statement instanceof Statement.Evaluate evaluate) {
      return say(evaluate.value(), type);
    } else if (statement instanceof Statement.Return back && back.value() != null) {
      return say(back.value(), type);
    } else if (statement instanceof Statement.Assign assign
        && assign.target() instanceof Expression.Identifier target) {
      String value = say(assign.value(), null);
      return switch (assign.operator()) {
        case "+=" -> "add " + value + " to " + name(target);
        case "-=" -> "take " + value + " from " + name(target);
        default -> name(target) + ": " + value;
      };
    }
    throw new Unsayable();
  }

  private String say(Expression expression, @Nullable Type type) {
    Optional<Datum> known = filler.known(expression, type).filter(one -> one.type().isScalar());
    if (known.isPresent()) {
      return Glossary.plain(known.get());
    } else if (expression instanceof Expression.Identifier word) {
      return name(word);
    } else if (expression instanceof Expression.Dice dice) {
      return new DiceWords(part -> operand(part, "*")).of(dice);
    } else if (expression instanceof Expression.Negate negate) {
      return "−" + operand(negate.operand(), "*");
    } else if (expression instanceof Expression.Infix infix) {
      return brief(infix(infix));
    } else if (expression instanceof Expression.If choice) {
      return brief(choice(choice, type));
    } else if (expression instanceof Expression.Match match) {
      return brief(match(match, type));
    } else if (expression instanceof Expression.Call call) {
      return brief(call(call, type));
    }
    throw new Unsayable();
  }

  private String name(Expression.Identifier word) {
    return word.text().equals("roll")
        ? "the roll"
        : filler.glossary().heading(rule.name(), word.text()).orElse(word.text().replace('_', ' '));
  }

  private String infix(Expression.Infix infix) {
    String operator = infix.operator();
    String left = operand(infix.left(), operator.equals("-") ? "+" : operator);
    String right = operand(infix.right(), operator);
    if (operator.equals("/")) {
      return left + " ÷ " + right + " (rounded down)";
    } else if (!OPERATORS.containsKey(operator)) {
      throw new Unsayable();
    } else if (right.equals("0") && (operator.equals("+") || operator.equals("-"))) {
      return left;
    } else if (operator.equals("+") && right.matches("-\\d+")) {
      return left + " − " + right.substring(1);
    }
    return left + " " + OPERATORS.get(operator) + " " + right;
  }

  /** In brackets, where it could otherwise be read as going on with the words beside it. */
  private String operand(Expression expression, String operator) {
    String words = say(expression, null);
    boolean sum = words.contains(" + ") || words.contains(" − ");
    boolean loose = expression instanceof Expression.If || expression instanceof Expression.Match;
    boolean binds = List.of("*", "/", "-").contains(operator);
    boolean product = words.contains(" × ") || words.contains(" ÷ ");
    boolean divides = operator.equals("/") || (operator.equals("*") && words.contains(" ÷ "));
    return (binds && sum)
            || (divides && product)
            || words.contains(", otherwise ")
            || words.contains(": ")
            || (loose && words.contains(" "))
        ? "(" + words + ")"
        : words;
  }

  private String choice(Expression.If choice, @Nullable Type type) {
    StatementBlock otherwise = choice.otherwise();
    Optional<Datum> known = filler.known(choice.condition(), Type.BOOL);
    if (known.isPresent()) {
      StatementBlock taken = known.get().scalar() != 0 ? choice.then() : otherwise;
      return taken == null ? "" : say(taken, type);
    } else if (!isTest(choice.condition())) {
      throw new Unsayable();
    }
    String then = say(choice.then(), type);
    String other = otherwise == null ? "" : say(otherwise, type);
    if (then.isEmpty() || then.contains(" if ") || then.contains("; ")) {
      throw new Unsayable();
    }
    return then
        + " if "
        + say(choice.condition(), null)
        + (other.isEmpty() ? "" : ", otherwise " + other);
  }

  /** A bare name makes no sentence after "if". */
  private static boolean isTest(Expression condition) {
    return condition instanceof Expression.Infix infix
        && (infix.isTest() || (isTest(infix.left()) && isTest(infix.right())));
  }

  private String match(Expression.Match match, @Nullable Type type) {
    Optional<Datum> subject = filler.known(match.subject(), null);
    if (subject.isPresent()) {
      Row taken =
          match.rows().stream()
              .filter(row -> row.heads().stream().anyMatch(head -> covers(head, subject.get())))
              .findFirst()
              .or(() -> match.rows().stream().filter(row -> row.heads().isEmpty()).findFirst())
              .orElseThrow(Unsayable::new);
      return say(taken.body(), type);
    }
    List<String> rows = new ArrayList<>();
    for (Row row : match.rows()) {
      String result = row.label().isEmpty() ? say(row.body(), type) : row.label();
      rows.add((result.isEmpty() ? "nothing" : result) + " on " + heads(row, null));
    }
    String verb = match.subject() instanceof Expression.Dice ? "roll " : "by ";
    return verb + say(match.subject(), null) + ": " + String.join("; ", rows);
  }

  private boolean covers(Row.Head head, Datum value) {
    return (head.low() == null || end(head.low(), value.type()) <= value.scalar())
        && (head.high() == null || value.scalar() <= end(head.high(), value.type()));
  }

  private int end(Expression written, Type type) {
    return filler.known(written, type).orElseThrow(Unsayable::new).scalar();
  }

  private String heads(Row row, @Nullable Type type) {
    List<String> heads = new ArrayList<>();
    for (Row.Head head : row.heads()) {
      String low = head.low() == null ? "" : say(head.low(), type);
      String high = head.high() == null ? "" : say(head.high(), type);
      heads.add(between(low, high));
    }
    return heads.isEmpty() ? "any other" : String.join(", ", heads);
  }

  /** A run of rolls. An empty end is open. */
  static String between(String low, String high) {
    if (low.equals(high)) {
      return low;
    } else if (low.isEmpty()) {
      return high + " or less";
    } else if (high.isEmpty()) {
      return low + (low.matches("\\d+") ? "+" : " or more");
    }
    return low + ((low + high).matches("\\d+") ? "–" : " to ") + high;
  }

  private String call(Expression.Call call, @Nullable Type type) {
    String name = call.callee().span().text();
    Symbol callee = pass.symbols().find(rule.library(), name);
    if (callee == null && (name.equals("min") || name.equals("max"))) {
      List<String> items = call.arguments().stream().map(one -> operand(one.value(), "*")).toList();
      return "the "
          + (name.equals("min") ? "lowest" : "highest")
          + " of "
          + Spelling.list(items, "and");
    } else if (callee == null) {
      throw new Unsayable();
    } else if (callee.isRecord()) {
      return fields(call);
    } else if (callee.declaration() instanceof Declaration.Rule inner && depth < DEEPEST_CALL) {
      return inlined(call, callee, inner, type);
    }
    String title = "“" + ListingWriter.title(callee, filler.glossary()) + "”";
    if (callee.declaration() instanceof Declaration.Modifiers) {
      return "the total of " + title;
    } else if (callee.declaration() instanceof Declaration.Chart chart) {
      List<String> given = new ArrayList<>();
      for (int i = 0; i < call.arguments().size(); i++) {
        Declaration.Parameter parameter = parameter(chart, call, i);
        String own = parameter.name().text();
        String value = say(call.arguments().get(i).value(), pass.typeIn(callee, parameter.type()));
        if (!value.equals(own.replace('_', ' '))) {
          given.add(own.replace('_', ' ') + ": " + value);
        }
      }
      return "a roll on " + title + (given.isEmpty() ? "" : " (" + String.join(", ", given) + ")");
    }
    throw new Unsayable();
  }

  private String fields(Expression.Call record) {
    List<String> fields = new ArrayList<>();
    for (Expression.Argument field : record.arguments()) {
      if (field.name() == null) {
        throw new Unsayable();
      }
      fields.add(field.name().text().replace('_', ' ') + ": " + say(field.value(), null));
    }
    return String.join(", ", fields);
  }

  /** A short rule whose arguments are all known is said in its place. */
  private String inlined(
      Expression.Call call, Symbol callee, Declaration.Rule inner, @Nullable Type type) {
    if (!inner.isShort() || call.arguments().size() != inner.parameters().size()) {
      throw new Unsayable();
    }
    Map<String, Datum> given = new HashMap<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      Declaration.Parameter parameter = parameter(inner, call, i);
      given.put(
          parameter.name().text(),
          filler
              .known(call.arguments().get(i).value(), pass.typeIn(callee, parameter.type()))
              .orElseThrow(Unsayable::new));
    }
    WordFiller inside = WordFiller.within(pass, filler.glossary(), callee, given);
    return new Paraphrase(pass, callee, inside, depth + 1).say(inner.body(), type);
  }

  private static Declaration.Parameter parameter(
      Declaration.Callable callee, Expression.Call call, int place) {
    Expression.Argument argument = call.arguments().get(place);
    return callee.parameters().stream()
        .filter(one -> argument.name() != null && one.name().text().equals(argument.name().text()))
        .findFirst()
        .orElseGet(() -> callee.parameters().get(place));
  }
}
