package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.ResultSlot;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Builtins;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers statements and blocks. An error in one statement doesn't hide those in the next. */
final class StatementLowerer extends NodeLowerer {
  private final ResultSlot result;
  private final LoopLowerer loops;
  private final ReportLowerer reports;

  /** The latest statement to work out a number and leave it unused. */
  private @Nullable Statement droppedANumber;

  StatementLowerer(RoutineContext routine, ReportLowerer reports) {
    super(routine);
    this.result = routine.result();
    this.loops = routine.loops();
    this.reports = reports;
  }

  Value block(StatementBlock block, ExpectedType want) {
    return scope.inner(
        () -> {
          List<Statement> statements = block.statements();
          StrayLines.warnOfUnreachable(statements, diagnostics);
          int start = code.statements().size();
          // A block whose last statement had an error is taken to give whatever was wanted.
          Value value = Value.Absent.NOTHING;
          for (int i = 0; i < statements.size(); i++) {
            if (i == statements.size() - 1
                && want.need() != ExpectedType.Need.NOTHING
                && statements.get(i) instanceof Statement.Evaluate last) {
              Statement before = i == 0 ? null : statements.get(i - 1);
              value =
                  build.attemptValue(() -> valueOf(last, before, want)).orElse(Value.Absent.NEVER);
            } else {
              value = lower(statements.get(i)) ? Value.Absent.NOTHING : Value.Absent.NEVER;
            }
          }
          List<Stmt> lowered = code.statements().subList(start, code.statements().size());
          return ControlFlow.completes(lowered) ? value : Value.Absent.NEVER;
        });
  }

  private Value valueOf(Statement.Evaluate last, @Nullable Statement before, ExpectedType want) {
    if (before != null) {
      StrayLines.checkValue(before, before.equals(droppedANumber), last);
    }
    return routine.expression(last.value(), want);
  }

  /** Lowers one statement, and says whether that went well. */
  boolean lower(Statement statement) {
    boolean sound = build.attempt(() -> dispatch(statement));
    if (!sound && statement instanceof Statement.Let let) {
      scope.declare(let.name(), null, Scope.Role.VARIABLE);
    }
    return sound;
  }

  private void dispatch(Statement statement) {
    Span span = statement.span();
    if (statement instanceof Statement.Let let) {
      let(let);
    } else if (statement instanceof Statement.Assign assign) {
      assign(assign);
    } else if (statement instanceof Statement.Evaluate evaluate) {
      evaluate(evaluate);
    } else if (statement instanceof Statement.For loop) {
      loops.forLoop(loop);
    } else if (statement instanceof Statement.Repeat loop) {
      loops.repeat(loop);
    } else if (statement instanceof Statement.While loop) {
      loops.whileLoop(loop);
    } else if (statement instanceof Statement.Break || statement instanceof Statement.Continue) {
      loops.leave(statement instanceof Statement.Break, span);
    } else if (statement instanceof Statement.Return returning) {
      returning(returning);
    } else if (statement instanceof Statement.Assert assertion) {
      new MessageLowerer(routine).assertion(assertion);
    } else if (statement instanceof Statement.Note note) {
      new MessageLowerer(routine).note(note);
    } else if (statement instanceof Statement.Show show) {
      new MessageLowerer(routine).show(show);
    } else if (statement instanceof Statement.Luck luck) {
      luck(luck);
    } else if (statement instanceof Statement.Force force) {
      force(force);
    } else if (statement instanceof Statement.Sort sort) {
      new ListLowerer(routine, span).sortBy(sort);
    } else if (statement instanceof Statement.Report report) {
      reports.lower(report, routine);
    } else if (statement instanceof Statement.Aim) {
      throw new DiagnosticException(
          span,
          "a `goal` belongs directly inside a scenario",
          "move it to the end of the scenario, outside any `if` or loop");
    } else {
      throw new DiagnosticException(
          span,
          "an `input` belongs directly inside a scenario",
          "move it to the top of the scenario, or make it a `param`");
    }
  }

  private void let(Statement.Let let) {
    String name = let.name().text();
    Type declared = let.type() == null ? null : routine.type(let.type());
    Value value =
        let.value() == null
            ? code.initial(Objects.requireNonNull(declared), let.span())
            : routine.value(let.value(), declared);
    if (value instanceof Value.Cells cells) {
      Storage storage = cells.place().storage();
      boolean neverChanges =
          !let.changeable() && (storage.isReadOnly() || storage.kind() == Storage.Kind.BORROWED);
      if (cells.fresh() && cells.type().equals(storage.type())) {
        storage.nameAfter(name);
      }
      value =
          cells.fresh() || neverChanges
              ? new Value.Cells(cells.type(), code.pin(cells.place()), false)
              : code.copy(name, cells, let.span());
    } else if (value instanceof Value.Scalar scalar && let.changeable()) {
      value = new Value.Scalar(scalar.type(), code.variable(name, scalar.type(), scalar.expr()));
    } else if (value instanceof Value.Scalar scalar && !(scalar.expr() instanceof Expr.Const)) {
      value = code.newSlot(name, scalar.type(), let.span());
      code.fill(value, scalar);
    }
    scope.declare(let.name(), value, let.changeable() ? Scope.Role.VARIABLE : Scope.Role.FIXED);
  }

  private void assign(Statement.Assign assign) {
    Value target = new AccessLowerer(routine).changeable(assign.target());
    Type type = target.type();
    if (assign.operator().equals("=")) {
      code.fill(target, routine.value(assign.value(), type));
      return;
    }
    if (!type.equals(Type.INT)) {
      throw new DiagnosticException(
          assign.target().span(),
          "`" + assign.operator() + "` works on numbers, but this is " + TypeErrors.describe(type));
    }
    Fragment amount = code.apart(() -> routine.value(assign.value(), Type.INT));
    List<Expr> operands =
        Value.exprs(code.inOrder(List.of(new Fragment(List.of(), target), amount), assign.span()));
    Op op = assign.operator().equals("+=") ? Op.ADD : Op.SUBTRACT;
    code.fill(
        target,
        new Value.Scalar(
            type, FoldingBuilder.binary(op, operands.get(0), operands.get(1), assign.span())));
  }

  private void evaluate(Statement.Evaluate statement) {
    StrayLines.checkStatement(statement);
    Expression expression = statement.value();
    Value value = routine.expression(expression, ExpectedType.NOTHING);
    if (Type.INT.equals(Value.typeOf(value))) {
      droppedANumber = statement;
    }
    boolean acts =
        expression instanceof Expression.If
            || expression instanceof Expression.Match
            || (expression instanceof Expression.Call call
                && (!Builtins.isCalledBy(call) || names.signatureOf(call) != null));
    if (acts || value instanceof Value.Absent) {
      return;
    }
    if (expression instanceof Expression.Dice
        || expression instanceof Expression.Kept
        || expression instanceof Expression.Call) {
      diagnostics.add(Diagnostic.warning(expression.span(), "nothing uses this result"));
      return;
    }
    throw new DiagnosticException(StrayLines.unusedValue(statement));
  }

  private void returning(Statement.Return returning) {
    Expression value = returning.value();
    result.give(
        value == null
            ? Value.Absent.NOTHING
            : routine.expression(
                value, result.type() == null ? ExpectedType.EITHER : result.want()),
        value == null ? returning.span() : value.span());
    code.add(new Stmt.Break(result.exit()));
  }

  private void luck(Statement.Luck luck) {
    List<Fragment> keys = new ArrayList<>();
    for (Expression key : luck.keys()) {
      build.attempt(() -> keys.add(code.apart(() -> routine.scalar(key, "a key"))));
    }
    List<Expr> values = Value.exprs(code.inOrder(keys, luck.span()));
    code.luck(values, luck.span(), () -> block(luck.body(), ExpectedType.NOTHING));
  }

  private void force(Statement.Force force) {
    Name rule = force.rule();
    Symbol symbol = rule == null ? null : names.find(rule.text(), rule.span());
    Predicate<Symbol> rolls = each -> each.isCallable() || each.isScenario();
    if (rule != null && (symbol == null || !rolls.test(symbol))) {
      throw names.unknown(
          rule.text(),
          Diagnostic.error(rule.span(), "there is no rule or chart `" + rule + "`")
              .suggest(rule.text(), names.namesOf(rolls)));
    }
    code.add(
        new Stmt.Force(
            symbol == null ? null : symbol.name(),
            routine.numbers(force.rolls(), force.span()),
            force.span()));
  }
}
