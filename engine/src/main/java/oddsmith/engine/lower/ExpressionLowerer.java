package oddsmith.engine.lower;

import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.lower.build.Branch;
import oddsmith.engine.lower.build.BranchJoiner;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.lower.chart.RowLowerer;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;

/** Lowers expressions, handing each kind to its own lowerer. */
final class ExpressionLowerer extends NodeLowerer {

  ExpressionLowerer(RoutineContext routine) {
    super(routine);
  }

  Value lower(Expression expression, ExpectedType want) {
    build.budget().lower(expression.span());
    if (expression instanceof Expression.Literal literal) {
      return Value.constant(Type.INT, literal.value());
    } else if (expression instanceof Expression.Identifier word) {
      return names.word(word, want.type());
    } else if (expression instanceof Expression.Infix infix) {
      return new OperatorLowerer(routine).infix(infix);
    } else if (expression instanceof Expression.Dice dice) {
      return new DiceLowerer(routine).total(dice, want.type());
    } else if (expression instanceof Expression.Kept kept) {
      return new PoolLowerer(routine, kept.span()).kept(kept, want.type());
    } else if (expression instanceof Expression.Call call) {
      return new CallLowerer(routine).call(call, want);
    } else if (expression instanceof Expression.Dot dot) {
      return new AccessLowerer(routine).dot(dot);
    } else if (expression instanceof Expression.Index index) {
      return new AccessLowerer(routine).index(index);
    } else if (expression instanceof Expression.BoolLiteral truth) {
      return Value.constant(Type.BOOL, truth.value() ? 1 : 0);
    } else if (expression instanceof Expression.Not not) {
      return Value.ofBool(FoldingBuilder.not(routine.truth(not.operand()), not.span()));
    } else if (expression instanceof Expression.Negate negate) {
      return Value.ofInt(
          FoldingBuilder.binary(
              Op.SUBTRACT, Expr.ZERO, routine.number(negate.operand()), negate.span()));
    } else if (expression instanceof Expression.If choice) {
      return conditional(choice, want);
    } else if (expression instanceof Expression.Match match) {
      return new RowLowerer(routine, "this `match`", match.span()).match(match, want);
    } else if (expression instanceof Expression.Aggregate aggregate) {
      return new AggregateLowerer(routine).lower(aggregate);
    } else if (expression instanceof Expression.Choice choice) {
      return new ChoiceLowerer(routine, choice).lower();
    } else if (expression instanceof Expression.ArrayLiteral items) {
      return new ConstructorLowerer(routine).sequence(items.items(), want.type(), items.span());
    } else if (expression instanceof Expression.Deck deck) {
      return new ConstructorLowerer(routine).deck(deck, want.type());
    } else if (expression instanceof Expression.SheetRow row) {
      return SheetLowerer.row(routine, row, want.type());
    } else if (expression instanceof Expression.FromSheet from) {
      return SheetLowerer.whole(routine, from, want.type());
    }
    throw misplaced(expression);
  }

  private Value conditional(Expression.If choice, ExpectedType want) {
    Expr condition = routine.condition(choice.condition());
    if (choice.otherwise() == null) {
      if (want.need() == ExpectedType.Need.VALUE) {
        throw new DiagnosticException(
            choice.span(),
            "this `if` has no `else`, so it may give no value",
            "add `else { ... }` with the other value");
      }
      code.branch(
          condition, routine.arm(choice.then(), ExpectedType.NOTHING).statements(), List.of());
      return Value.Absent.NOTHING;
    }
    Branch then = routine.arm(choice.then(), want);
    Branch otherwise = routine.arm(choice.otherwise(), BranchJoiner.hinted(want, then));
    List<Branch> arms = List.of(then, otherwise);
    BranchJoiner joiner = new BranchJoiner(build, code);
    Type type = joiner.typeOf(arms, want, choice.span());
    boolean plain = then.statements().isEmpty() && otherwise.statements().isEmpty();
    if (type != null
        && plain
        && (type.isScalar() || condition instanceof Expr.Const)
        && !arms.stream().anyMatch(arm -> arm.value() instanceof Value.Absent)) {
      Value a =
          Conversions.convert(code, then.value(), type, BranchJoiner.valueSpan(then.written()));
      Value b =
          Conversions.convert(
              code, otherwise.value(), type, BranchJoiner.valueSpan(otherwise.written()));
      if (a instanceof Value.Scalar first && b instanceof Value.Scalar second) {
        return new Value.Scalar(
            type, code.small(FoldingBuilder.select(condition, first.expr(), second.expr())));
      }
      return FoldingBuilder.is(condition, 0) ? b : a;
    }
    Value joined = joiner.join(arms, type, choice.span());
    code.branch(condition, then.statements(), otherwise.statements());
    return joined;
  }

  private static DiagnosticException misplaced(Expression expression) {
    Span span = expression.span();
    if (expression instanceof Expression.RangeLiteral) {
      return new DiagnosticException(
          span,
          "a range isn't a value",
          "a range follows `in`; for one of its numbers at random, write `pick n in "
              + span.text()
              + "`");
    } else if (expression instanceof Expression.Tuple) {
      return new DiagnosticException(
          span,
          "values in round brackets can only follow `in`",
          "an array is written in square brackets");
    } else if (expression instanceof Expression.Text) {
      return new DiagnosticException(
          span,
          "text in quotes isn't a value",
          "declare an `enum` and use its members, without quotes");
    }
    return new DiagnosticException(
        span, "`*` stands for every key only in an `expect` or a `view`");
  }
}
