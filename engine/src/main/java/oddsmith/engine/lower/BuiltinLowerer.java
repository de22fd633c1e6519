package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;
import static oddsmith.engine.ir.FoldingBuilder.rangeCheck;

import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;

/** Lowers the built-in functions. */
final class BuiltinLowerer extends NodeLowerer {

  BuiltinLowerer(RoutineContext routine) {
    super(routine);
  }

  Value call(String name, Expression.Call call, ExpectedType want) {
    Span span = call.span();
    return switch (name) {
      case "min" -> extreme(Op.MIN, call);
      case "max" -> extreme(Op.MAX, call);
      case "abs" -> {
        Expr x = code.pin(numbers(call, name, "x").get(0));
        yield Value.ofInt(binary(Op.MAX, x, binary(Op.SUBTRACT, Expr.ZERO, x, span), span));
      }
      case "clamp" -> clamp(numbers(call, name, "x", "low", "high"), span);
      case "divide_up" -> {
        List<Expr> operands = numbers(call, name, "a", "b");
        yield Value.ofInt(binary(Op.DIVIDE_UP, operands.get(0), operands.get(1), span));
      }
      case "divide_nearest" -> nearest(numbers(call, name, "a", "b"), span);
      case "chance" -> chance(numbers(call, name, "times", "out_of"), span);
      case "number" -> {
        Value.Scalar value = routine.scalar(Arguments.exactly(call, name, "x").get(0), "this");
        yield Value.ofInt(
            binary(
                Op.SAFE_ADD,
                value.expr(),
                value.type() instanceof Type.EnumType ? Expr.ONE : Expr.ZERO,
                span));
      }
      case "count" -> count(Arguments.exactly(call, name, "10d6 >= 4").get(0), span);
      case "sum" ->
          new AggregateLowerer(routine)
              .overAll(name, Arguments.exactly(call, name, "x in xs: value").get(0), span);
      case "pool" -> new PoolLowerer(routine, span).mixed(call, want.type(), name);
      case "cancel" -> new PoolLowerer(routine, span).cancel(call);
      case "largest_set" -> new PoolReadings(routine, span).largestSet(call);
      case "longest_run" -> new PoolReadings(routine, span).longestRun(call);
      case "pairs_won" -> new PoolReadings(routine, span).pairsWon(call);
      case "different" -> new DifferentLowerer(routine, call).lower();
      case "odds", "average" -> new OddsLowerer(routine).call(name, call);
      default -> throw new IllegalStateException("no lowering for " + name);
    };
  }

  /** {@code Season(2)}. */
  Value member(Type.EnumType type, Expression.Call call) {
    Span span = call.span();
    Expr place =
        rangeCheck(
            numbers(call, type.name(), "place").get(0),
            Expr.ONE,
            number(type.members().size()),
            v ->
                Diagnostic.error(
                    span,
                    "`"
                        + type.name()
                        + "` has no member number "
                        + v[0]
                        + ": they go from 1 to "
                        + v[2]));
    return new Value.Scalar(type, binary(Op.SAFE_ADD, place, number(-1), span));
  }

  private Value extreme(Op op, Expression.Call call) {
    List<Expression> arguments = Arguments.unnamed(call, op.symbol());
    if (arguments.size() == 1) {
      return new AggregateLowerer(routine).overAll(op.symbol(), arguments.get(0), call.span());
    }
    if (arguments.isEmpty()) {
      throw new DiagnosticException(Arguments.wrongCount(call, op.symbol(), List.of("a", "b")));
    }
    List<Expr> operands = routine.numbers(arguments, call.span());
    Expr result = operands.get(0);
    for (Expr operand : operands.subList(1, operands.size())) {
      result = code.small(binary(op, result, operand, call.span()));
    }
    return Value.ofInt(result);
  }

  private Value clamp(List<Expr> operands, Span span) {
    Expr x = code.pin(operands.get(0));
    Expr low = code.pin(operands.get(1));
    Expr high =
        rangeCheck(
            operands.get(2),
            low,
            number(Integer.MAX_VALUE),
            v ->
                Diagnostic.error(
                        span,
                        "`clamp` has a low bound of " + v[1] + ", above its high bound of " + v[0])
                    .help("the order is `clamp(x, low, high)`"));
    return Value.ofInt(binary(Op.MIN, binary(Op.MAX, x, low, span), high, span));
  }

  /** Halves go up. It goes by the remainder, since doubling either number could overflow. */
  private Value nearest(List<Expr> operands, Span span) {
    Expr a = code.pin(operands.get(0));
    Expr b = code.pin(operands.get(1));
    Expr quotient = code.pin(binary(Op.DIVIDE, a, b, span));
    Expr below = code.pin(binary(Op.MOD, a, b, span));
    Expr above = code.pin(binary(Op.SAFE_SUBTRACT, b, below, span));
    Expr up =
        FoldingBuilder.select(
            binary(Op.GREATER, b, Expr.ZERO, span),
            binary(Op.AT_LEAST, below, above, span),
            binary(Op.AT_MOST, below, above, span));
    return Value.ofInt(binary(Op.SAFE_ADD, quotient, up, span));
  }

  private Value chance(List<Expr> operands, Span span) {
    Expr times = code.pin(operands.get(0));
    Expr outOf =
        code.pin(
            rangeCheck(
                operands.get(1),
                Expr.ONE,
                number(Integer.MAX_VALUE),
                v ->
                    Diagnostic.error(span, "a chance can't be out of " + v[0])
                        .help("the second number must be at least 1")));
    Expr checked =
        code.pin(
            rangeCheck(
                times,
                Expr.ZERO,
                outOf,
                v ->
                    Diagnostic.error(span, "there is no such chance as " + v[0] + " in " + v[2])
                        .help("keep it in bounds with `clamp(..., 0, " + v[2] + ")`")));
    return Value.ofBool(binary(Op.AT_MOST, code.rollDie(outOf, false, span), checked, span));
  }

  private Value count(Expression argument, Span span) {
    boolean negated = argument instanceof Expression.Not;
    Expression test = argument instanceof Expression.Not not ? not.operand() : argument;
    if (test instanceof Expression.Infix infix && infix.isTest()) {
      if (infix.left() instanceof Expression.Dice dice) {
        return new DiceLowerer(routine)
            .count(List.of(dice), infix.operator(), infix.right(), negated);
      }
      if (!negated
          && infix.operator().equals("in")
          && infix.left() instanceof Expression.Identifier item
          && !testsAList(item, infix.right())) {
        return new AggregateLowerer(routine).overAll("count", argument, span);
      }
      Value counted = new PoolReadings(routine, span).count(infix, negated);
      if (counted != null) {
        return counted;
      }
    }
    if (test instanceof Expression.Dice dice
        && dice.suffixes().stream()
            .anyMatch(each -> each.addsDice() && !each.comparison().isEmpty())) {
      throw new DiagnosticException(
          argument.span(),
          "`count` has no test here, since one that touches `e` says which faces explode",
          "put spaces round the test of each die, as in `count(5d10e >= 8)`");
    }
    throw new DiagnosticException(
        Diagnostic.error(argument.span(), "`count` needs dice and a test, or items and a condition")
            .help(
                "write `count(10d6 >= 4)`, with any modifier on the right: `count(10d6 >= 4 - bonus)`")
            .help("or write `count(x in xs where condition)`"));
  }

  /** In {@code count(dice in 5..6)}, a list's name isn't a new name for each number. */
  private boolean testsAList(Expression.Identifier name, Expression faces) {
    Symbol symbol = names.symbol(name);
    boolean isValue = symbol == null ? scope.find(name.text()) != null : symbol.isGlobal();
    return isValue
        && (faces instanceof Expression.RangeLiteral || faces instanceof Expression.Tuple)
        && Types.itemOf(Value.typeOf(names.word(name, null))) != null;
  }

  private List<Expr> numbers(Expression.Call call, String name, String... parameters) {
    return routine.numbers(Arguments.exactly(call, name, parameters), call.span());
  }
}
