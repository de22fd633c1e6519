package oddsmith.engine.lower.build;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers expressions into one routine. It is all that charts and queries see of the lowerers. */
public interface Lowerer {
  BuildContext build();

  default Diagnostics diagnostics() {
    return build().diagnostics();
  }

  default CompileBudget budget() {
    return build().budget();
  }

  IrBuilder code();

  Scope scope();

  /** Whether a variable or a declaration has this name here. */
  boolean isDeclared(String name);

  /**
   * Lowers something that asks about rules without playing them: a constant, odds, a text or a
   * player's weighing of a choice. Extensions don't run there, and coverage counts nothing.
   */
  <T> T consulting(Supplier<T> lowering);

  /** Counts that play has come to this row or line, if coverage is wanted. */
  void probe(Span site);

  /** Whatever the expression gives. The type wanted is a hint, and isn't enforced. */
  Value expression(Expression expression, ExpectedType want);

  /** Lowers a block in a scope of its own, and gives the value of its last statement. */
  Value block(StatementBlock block, ExpectedType want);

  /** A value with a type: the one given, if one is. */
  default Value value(Expression expression, @Nullable Type type) {
    Value value = expression(expression, ExpectedType.of(type));
    return type == null
        ? Conversions.settled(value, expression.span())
        : Conversions.convert(code(), value, type, expression.span());
  }

  default Expr typed(Expression expression, Type scalarType) {
    return code().small(value(expression, scalarType).expr());
  }

  default Expr number(Expression expression) {
    return typed(expression, Type.INT);
  }

  default Expr truth(Expression expression) {
    return typed(expression, Type.BOOL);
  }

  /** An int, bool or enum member. */
  default Value.Scalar scalar(Expression expression, String what) {
    Value value = value(expression, null);
    if (value instanceof Value.Cells cells) {
      throw new DiagnosticException(
          expression.span(),
          what
              + " must be a number, true or false, or an enum's member, but this is "
              + TypeErrors.describe(cells.type()));
    }
    return new Value.Scalar(value.type(), code().small(value.expr()));
  }

  /** Several numbers, worked out left to right. */
  default List<Expr> numbers(List<Expression> expressions, Span span) {
    List<Fragment> operands = new ArrayList<>();
    for (Expression each : expressions) {
      operands.add(code().apart(() -> Value.ofInt(number(each))));
    }
    return Value.exprs(code().inOrder(operands, span));
  }

  /** A condition. If it has an error, that is noted and what it guards can still be checked. */
  default Expr condition(Expression expression) {
    return build()
        .attemptValue(() -> truth(expression))
        .orElseGet(() -> new Local("", Types.rangeOf(Type.BOOL)));
  }

  /** A value that must be known before any trial. An error calls it {@code what}. */
  default Datum constant(Expression expression, @Nullable Type type, String what) {
    Fragment lowered = code().apart(() -> consulting(() -> value(expression, type)));
    return build()
        .staging()
        .fix(
            expression,
            Datum.class,
            () -> ConstantEvaluator.evaluate(lowered, expression.span(), what, build()));
  }

  /** Lowers a block without placing it. */
  default Branch arm(StatementBlock block, ExpectedType want) {
    Fragment fragment = code().apart(() -> block(block, want));
    return new Branch(block, fragment.statements(), fragment.value());
  }
}
