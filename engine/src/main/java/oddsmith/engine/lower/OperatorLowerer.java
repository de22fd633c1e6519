package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;

/** Lowers arithmetic, comparisons, {@code and}, {@code or} and {@code in}. */
final class OperatorLowerer extends NodeLowerer {
  /** Values of up to this many cells are compared with no loop. */
  private static final int FEW_CELLS = 4;

  private static final Map<String, Op> ARITHMETIC =
      Map.of("+", Op.ADD, "-", Op.SUBTRACT, "*", Op.MULTIPLY, "/", Op.DIVIDE, "mod", Op.MOD);
  private static final Map<String, Op> COMPARISONS =
      Map.of(
          "==",
          Op.EQUAL,
          "!=",
          Op.NOT_EQUAL,
          "<",
          Op.LESS,
          "<=",
          Op.AT_MOST,
          ">",
          Op.GREATER,
          ">=",
          Op.AT_LEAST);

  OperatorLowerer(RoutineContext routine) {
    super(routine);
  }

  Value infix(Expression.Infix infix) {
    Op arithmetic = ARITHMETIC.get(infix.operator());
    Op comparison = COMPARISONS.get(infix.operator());
    if (arithmetic != null) {
      List<Expr> operands = routine.numbers(List.of(infix.left(), infix.right()), infix.span());
      if ((arithmetic == Op.DIVIDE || arithmetic == Op.MOD)
          && infix.right() instanceof Expression.Literal zero
          && zero.value() == 0) {
        diagnostics.add(
            Diagnostic.warning(infix.span(), "this is a division by zero whenever it is reached"));
      }
      return Value.ofInt(binary(arithmetic, operands.get(0), operands.get(1), infix.span()));
    }
    Expr truth =
        comparison != null
            ? compare(comparison, infix)
            : infix.operator().equals("in") ? membership(infix) : logic(infix);
    return Value.ofBool(truth);
  }

  private Expr logic(Expression.Infix infix) {
    Expr left = routine.truth(infix.left());
    Fragment right = code.apart(() -> Value.ofBool(routine.truth(infix.right())));
    return shortCircuit(infix.operator().equals("and") ? Op.AND : Op.OR, left, right, infix.span());
  }

  private Expr shortCircuit(Op op, Expr left, Fragment right, Span span) {
    Expr rightTruth = right.value().expr();
    if (right.statements().isEmpty()) {
      return code.small(binary(op, left, rightTruth, span));
    }
    Local truth = new Local("", Types.rangeOf(Type.BOOL));
    List<Stmt> goOn = new ArrayList<>(right.statements());
    goOn.add(new Stmt.Assign(truth, rightTruth));
    List<Stmt> decided = List.of(new Stmt.Assign(truth, op == Op.AND ? Expr.ZERO : Expr.ONE));
    code.branch(left, op == Op.AND ? goOn : decided, op == Op.AND ? decided : goOn);
    return truth;
  }

  private Expr compare(Op op, Expression.Infix infix) {
    List<Value> sides = alike(infix.left(), infix.right(), infix.span());
    Type type = sides.get(0).type();
    if (op == Op.EQUAL || op == Op.NOT_EQUAL) {
      Expr same = equal(sides.get(0), sides.get(1), infix.span());
      return op == Op.EQUAL ? same : FoldingBuilder.not(same, infix.span());
    }
    if (!type.isScalar() || type.equals(Type.BOOL)) {
      throw new DiagnosticException(
          infix.span(),
          "`" + infix.operator() + "` compares numbers, but this is " + TypeErrors.describe(type));
    }
    List<Expr> operands = Value.exprs(sides);
    return binary(op, code.small(operands.get(0)), code.small(operands.get(1)), infix.span());
  }

  /** Two values of one type, either of which may settle the other's. */
  List<Value> alike(Expression first, Expression second, Span span) {
    Fragment left = code.apart(() -> routine.expression(first, ExpectedType.VALUE));
    Fragment right =
        code.apart(() -> routine.expression(second, ExpectedType.of(Value.typeOf(left.value()))));
    List<Value> values = code.inOrder(List.of(left, right), span);
    Type type = Conversions.common(values, span);
    return List.of(
        Conversions.convert(code, values.get(0), type, first.span()),
        Conversions.convert(code, values.get(1), type, second.span()));
  }

  /** Whether two values of one type are the same. */
  Expr equal(Value left, Value right, Span span) {
    if (left instanceof Value.Scalar a && right instanceof Value.Scalar b) {
      return binary(Op.EQUAL, a.expr(), b.expr(), span);
    }
    Type type = left.type();
    Place a = code.pin(((Value.Cells) left).place());
    Place b = code.pin(((Value.Cells) right).place());
    // A list's unused cells are zero, so equal values have equal cells.
    if (type.size() <= FEW_CELLS) {
      Expr all = Expr.ONE;
      for (int cell = 0; cell < type.size(); cell++) {
        all =
            binary(
                Op.AND,
                all,
                binary(Op.EQUAL, cellOf(a, cell, span), cellOf(b, cell, span), span),
                span);
      }
      return all;
    }
    Local same = code.variable("", Type.BOOL, Expr.ONE);
    code.count(
        Expr.ZERO,
        FoldingBuilder.number(type.size() - 1),
        span,
        cell -> {
          Expr differ =
              binary(
                  Op.NOT_EQUAL,
                  FoldingBuilder.load(FoldingBuilder.after(a, cell, span)),
                  FoldingBuilder.load(FoldingBuilder.after(b, cell, span)),
                  span);
          code.when(differ, () -> code.set(same, Expr.ZERO));
        });
    return same;
  }

  private Expr cellOf(Place start, int cell, Span span) {
    return code.pin(
        FoldingBuilder.load(FoldingBuilder.after(start, FoldingBuilder.number(cell), span)));
  }

  private Expr membership(Expression.Infix infix) {
    Span span = infix.span();
    Value sought = routine.expression(infix.left(), ExpectedType.VALUE);
    Value held = sought instanceof Value.Cells ? code.copy("", sought, span) : code.pin(sought);
    List<Expression> choices =
        infix.right() instanceof Expression.Tuple several
            ? several.items()
            : List.of(infix.right());
    Expr found = Expr.ZERO;
    for (Expression choice : choices) {
      Fragment test = code.apart(() -> Value.ofBool(matches(held, choice, infix.left().span())));
      found = orElse(found, test, span);
    }
    return found;
  }

  /** Unlike {@code or}, every choice is worked out, as all of a call's arguments are. */
  private Expr orElse(Expr found, Fragment test, Span span) {
    Expr before = test.statements().isEmpty() ? found : code.pin(found);
    return code.small(binary(Op.OR, before, code.place(test).expr(), span));
  }

  private Expr matches(Value sought, Expression choice, Span soughtSpan) {
    Span span = choice.span();
    if (choice instanceof Expression.RangeLiteral range) {
      Value.Scalar value =
          (Value.Scalar)
              (sought instanceof Value.Scalar
                  ? sought
                  : Conversions.convert(code, sought, Type.INT, soughtSpan));
      Type type = value.type().equals(Type.BOOL) ? Type.INT : value.type();
      Conversions.convert(code, value, type, soughtSpan);
      List<Expr> ends =
          Value.exprs(
              code.inOrder(
                  List.of(
                      code.apart(() -> routine.value(range.low(), type)),
                      code.apart(() -> routine.value(range.high(), type))),
                  span));
      return FoldingBuilder.within(value.expr(), ends.get(0), ends.get(1), span);
    }
    Type soughtType = Value.typeOf(sought);
    Value other =
        choice instanceof Expression.ArrayLiteral items
                && soughtType != null
                && Types.itemOf(soughtType) == null
            ? new ConstructorLowerer(routine)
                .sequence(
                    items.items(), new Type.ArrayType(soughtType, items.items().size(), null), span)
            : routine.expression(choice, ExpectedType.of(soughtType));
    Type item = Types.itemOf(Value.typeOf(other));
    if (other instanceof Value.Cells cells && item != null && !cells.type().equals(soughtType)) {
      Value value = Conversions.convert(code, sought, item, soughtSpan);
      return binary(
          Op.GREATER,
          new ListLowerer(routine, span).find(new Sequence(cells, code, span), value),
          Expr.ZERO,
          span);
    }
    Type type = Conversions.common(List.of(sought, other), span);
    return equal(
        Conversions.convert(code, sought, type, soughtSpan),
        Conversions.convert(code, other, type, span),
        span);
  }
}
