package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** Lowers {@code odds} and {@code average}, which solve a rule instead of playing it. */
final class OddsLowerer extends NodeLowerer {

  OddsLowerer(RoutineContext routine) {
    super(routine);
  }

  Value call(String name, Expression.Call call) {
    List<Expression> arguments = Arguments.exactly(call, name, "rule(...)", "scale");
    Expression subject = arguments.get(0);
    Type type = name.equals("odds") ? Type.BOOL : Type.INT;
    Signature signature =
        subject instanceof Expression.Call inner
            ? routine.consulting(() -> names.signatureOf(inner))
            : null;
    List<Expr> values = new ArrayList<>();
    List<Place> places = new ArrayList<>();
    int before = code.statements().size();
    Routine solved =
        signature != null && signature.result.isSettled()
            ? called(signature, (Expression.Call) subject, type, values, places)
            : wrapped(subject, type, values, places);
    values.replaceAll(code::pin);
    places.replaceAll(code::pin);
    Expr scale = routine.number(arguments.get(1));
    List<Stmt> preparation =
        List.copyOf(code.statements().subList(before, code.statements().size()));
    build.defer(() -> requireSolvable(name, solved, preparation, subject.span()));
    Local target = new Local("", Range.ALL);
    code.add(new Stmt.Solve(target, solved, values, places, scale, call.span()));
    return Value.ofInt(target);
  }

  private Routine called(
      Signature signature, Expression.Call call, Type type, List<Expr> values, List<Place> places) {
    if (signature.broken) {
      throw new AlreadyReported();
    }
    Type given = signature.result.type();
    if (!type.equals(given)) {
      Diagnostic error =
          given == null
              ? Diagnostic.error(call.span(), "this gives no value to weigh")
              : TypeErrors.mismatch(call.span(), type, given);
      throw new DiagnosticException(
          error.note("`odds` is for what is true or false, and `average` for a number"));
    }
    if (signature.parameters.stream().anyMatch(Signature.Parameter::ref)) {
      throw new DiagnosticException(
          call.span(),
          "`"
              + signature.routine.name()
              + "` has a `ref` parameter, so it can't be weighed without being played");
    }
    CallLowerer.Passed passed =
        routine.consulting(() -> new CallLowerer(routine).pass(signature, call));
    values.addAll(passed.values());
    places.addAll(passed.places());
    return signature.routine;
  }

  /** Lambda lifting: makes the expression a routine, with its free variables as parameters. */
  private Routine wrapped(Expression subject, Type type, List<Expr> values, List<Place> places) {
    RoutineContext inner = routine.sibling();
    Map<Local, Expr> numbers = new LinkedHashMap<>();
    Map<Storage, Place> storages = new LinkedHashMap<>();
    for (String name : scope.names()) {
      Scope.Binding binding = Objects.requireNonNull(scope.find(name));
      Value value = binding.value();
      if (value instanceof Value.Scalar scalar && !(scalar.expr() instanceof Expr.Const)) {
        Local parameter = new Local(name, Types.rangeOf(scalar.type()));
        numbers.put(parameter, scalar.expr());
        value = new Value.Scalar(scalar.type(), parameter);
      } else if (value instanceof Value.Cells cells && Value.known(cells).isEmpty()) {
        Storage parameter = new Storage(name, Storage.Kind.BORROWED, cells.type().size());
        storages.put(parameter, cells.place());
        value = new Value.Cells(cells.type(), Place.startOf(parameter), false);
      }
      inner.scope().declare(binding.name(), value, Scope.Role.FIXED);
    }
    Local result = new Local("", Types.rangeOf(type));
    inner.code().set(result, inner.consulting(() -> inner.typed(subject, type)));
    List<Stmt> statements = inner.finish();
    Set<Object> mentioned = new HashSet<>();
    Walk.expressions(statements, mentioned::add);
    Walk.storages(statements, mentioned::add);
    numbers.keySet().retainAll(mentioned);
    storages.keySet().retainAll(mentioned);
    values.addAll(numbers.values());
    places.addAll(storages.values());
    Routine solved =
        new Routine(
            subject.span().text(),
            subject.span(),
            List.copyOf(numbers.keySet()),
            List.copyOf(storages.keySet()));
    solved.define(statements, result);
    return solved;
  }

  private static void requireSolvable(
      String name, Routine solved, List<Stmt> preparation, Span span) {
    Optional<String> roll = Purity.firstRoll(preparation);
    if (roll.isPresent()) {
      throw new DiagnosticException(
          span,
          "`" + name + "` rolls nothing, so its arguments can't roll dice",
          "roll them first with `let`, or move the roll into the rule");
    }
    Optional<String> touch =
        Purity.firstTouch(List.of(new Stmt.Call(null, solved, List.of(), List.of(), span)));
    if (touch.isPresent()) {
      throw new DiagnosticException(
          span,
          "`" + name + "` needs a rule that doesn't touch state, but " + touch.get(),
          "pass what the rule needs as an argument, so that its answers can be remembered");
    }
    if (ControlFlow.reachableFrom(solved).stream().anyMatch(each -> weighs(each, solved))) {
      throw new DiagnosticException(
          span, "`" + solved.name() + "` would need its own odds to work out its odds");
    }
  }

  private static boolean weighs(Routine routine, Routine sought) {
    return Walk.any(
        routine.body(),
        statement ->
            statement instanceof Stmt.Solve solve
                && solve.routine().equals(sought)
                && solve.values().isEmpty()
                && solve.places().isEmpty());
  }
}
