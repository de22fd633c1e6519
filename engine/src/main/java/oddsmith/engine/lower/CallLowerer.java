package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.LibraryRule;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Builtins;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.AlreadyReported;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;

/** Lowers a call, whatever it turns out to be a call of. */
final class CallLowerer extends NodeLowerer {
  /** A call's arguments, as the routine takes them, and what must follow the call. */
  record Passed(List<Expr> values, List<Place> places, List<Stmt> afterwards) {}

  CallLowerer(RoutineContext routine) {
    super(routine);
  }

  Value call(Expression.Call call, ExpectedType want) {
    Signature signature = names.signatureOf(call);
    if (signature != null) {
      return callRule(signature, call, want);
    }
    Expression callee = call.callee();
    String name =
        callee instanceof Expression.Identifier word ? word.text() : names.globalName(callee);
    Symbol symbol = name == null ? null : names.find(name, callee.span());
    if (symbol != null && symbol.isType()) {
      Type type = names.typeOf(symbol, callee.span());
      return type instanceof Type.RecordType record
          ? new ConstructorLowerer(routine).record(record, call)
          : new BuiltinLowerer(routine).member((Type.EnumType) type, call);
    }
    if (name == null) {
      return new ListLowerer(routine, call.span()).call((Expression.Dot) callee, call);
    }
    LibraryRule offered = names.libraryRule(name);
    if (offered != null) {
      return new LibraryCallLowerer(routine).call(offered, call);
    }
    if (Builtins.NAMES.contains(name)) {
      return new BuiltinLowerer(routine).call(name, call, want);
    }
    if (name.contains(".")) {
      throw names.unknownInLibrary(name, callee.span());
    }
    if (symbol != null || scope.find(name) != null) {
      throw new DiagnosticException(
          callee.span(),
          "`"
              + name
              + "` is "
              + (symbol == null ? "a variable" : symbol.declaration().described())
              + ", so it can't be called");
    }
    if (List.of("len", "length", "size").contains(name)) {
      throw names.unknown(
          name,
          Diagnostic.error(callee.span(), "there is no rule or chart `" + name + "`")
              .help("the number of items in a list is `xs.size`"));
    }
    if (List.of("highest", "lowest").contains(name)) {
      throw names.unknown(
          name,
          Diagnostic.error(callee.span(), "there is no rule or chart `" + name + "`")
              .help("after `by`, a bracket must hold the whole score: `" + name + " (2 * (a + b))`")
              .help("for dice, write `pool(d8, 2d6)k" + name.charAt(0) + "2`"));
    }
    List<String> known =
        new ArrayList<>(names.namesOf(each -> each.isCallable() || each.isRecord()));
    known.addAll(Builtins.NAMES);
    throw names.unknown(
        name,
        Diagnostic.error(callee.span(), "there is no rule or chart `" + name + "`")
            .suggest(name, known));
  }

  private Value callRule(Signature signature, Expression.Call call, ExpectedType want) {
    Span span = call.span();
    Passed passed = pass(signature, call);
    if (signature.broken) {
      throw new AlreadyReported();
    }
    Type type = signature.result.type();
    if (!signature.result.isSettled()) {
      return earlyCall(signature, passed, want, span);
    }
    if (type == null && want.need() == ExpectedType.Need.VALUE) {
      throw new DiagnosticException(
          Diagnostic.error(
                  span, "`" + signature.routine.name() + "` gives no value, but one is needed here")
              .see(signature.routine.span(), "declared here"));
    }
    if (type != null && signature.lookup != null) {
      return Value.at(
          type,
          FoldingBuilder.item(
              signature.lookup.place(), passed.values().get(0), 0, type.size(), span),
          false);
    }
    Value result = type == null ? Value.Absent.NOTHING : code.newSlot("", type, span);
    emit(signature, passed.values(), passed.places(), result, span);
    code.addAll(passed.afterwards());
    return result;
  }

  /** The call itself, which fills the slot for its result. */
  void emit(Signature signature, List<Expr> values, List<Place> given, Value result, Span span) {
    List<Place> places = new ArrayList<>(given);
    if (result instanceof Value.Cells cells) {
      places.add(cells.place());
    }
    Local target = result instanceof Value.Scalar scalar ? (Local) scalar.expr() : null;
    code.add(new Stmt.Call(target, signature.routine, values, places, span));
  }

  /** A recursive call, before the result type is known: see {@link LoweringPass#run}. */
  private Value earlyCall(Signature signature, Passed passed, ExpectedType want, Span span) {
    signature.calledEarly = true;
    if (want.need() != ExpectedType.Need.VALUE) {
      code.add(new Stmt.Call(null, signature.routine, passed.values(), passed.places(), span));
      code.addAll(passed.afterwards());
      return want.need() == ExpectedType.Need.NOTHING ? Value.Absent.NOTHING : Value.Absent.NEVER;
    }
    signature.typeWasNeeded = true;
    if (want.type() == null) {
      throw new AlreadyReported();
    }
    return code.newSlot("", want.type(), span);
  }

  Passed pass(Signature signature, Expression.Call call) {
    List<Signature.Parameter> parameters = signature.parameters;
    List<String> parameterNames = parameters.stream().map(Signature.Parameter::name).toList();
    int[] slots = Arguments.slots(call, signature.routine.name(), "parameter", parameterNames);
    Value[] given = new Value[parameters.size()];
    List<Fragment> operands = new ArrayList<>();
    for (int i = 0; i < slots.length; i++) {
      Signature.Parameter parameter = parameters.get(slots[i]);
      Expression argument = call.arguments().get(i).value();
      int slot = slots[i];
      operands.add(
          code.apart(
              () -> {
                if (!parameter.ref()) {
                  return routine.value(argument, parameter.type());
                }
                given[slot] = byReference(argument, parameter);
                return Value.Absent.NOTHING;
              }));
    }
    for (int i = 0; i < slots.length; i++) {
      Expression argument = call.arguments().get(i).value();
      // Any other number may be guarded by an `if`, or differ under other settings.
      boolean certain =
          argument instanceof Expression.Literal || !operands.get(i).statements().isEmpty();
      if (slots[i] == 0 && signature.rows != null && certain && build.isLinting()) {
        signature.rows.checkReading(operands.get(i), argument.span());
      }
    }
    List<Value> values = code.inOrder(operands, call.span());
    for (int i = 0; i < slots.length; i++) {
      given[slots[i]] = parameters.get(slots[i]).ref() ? given[slots[i]] : values.get(i);
    }
    for (int i = 0; i < given.length; i++) {
      Datum fallback = parameters.get(i).fallback();
      if (given[i] == null && fallback == null) {
        throw new DiagnosticException(
            Arguments.wrongCount(call, signature.routine.name(), parameterNames)
                .note("`" + parameterNames.get(i) + "` is missing"));
      }
      given[i] =
          given[i] != null
              ? given[i]
              : build.valueOf(Objects.requireNonNull(fallback), call.span());
    }
    return arrange(signature, given, call.span());
  }

  private Value byReference(Expression argument, Signature.Parameter parameter) {
    try {
      Value variable = new AccessLowerer(routine).changeable(argument);
      Type type = variable.type();
      if (!type.equals(parameter.type())) {
        throw new DiagnosticException(TypeErrors.mismatch(argument.span(), parameter.type(), type));
      }
      return variable;
    } catch (DiagnosticException failure) {
      throw new DiagnosticException(
          failure
              .diagnostics()
              .get(0)
              .note(
                  "`"
                      + parameter.name()
                      + "` is a `ref` parameter, so the rule may change what it is given"));
    }
  }

  private Passed arrange(Signature signature, Value[] given, Span span) {
    Passed passed = new Passed(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    // Copy-in, copy-out: a scalar variable has no address, so `ref` passes a temporary cell.
    Map<Local, Place> lent = new HashMap<>();
    for (int i = 0; i < given.length; i++) {
      if (given[i] instanceof Value.Cells cells) {
        passed.places().add(cells.place());
      } else if (!signature.parameters.get(i).ref()) {
        passed.values().add(code.small(given[i].expr()));
      } else if (given[i].expr() instanceof Local variable) {
        Value value = given[i];
        Place cell = lent.computeIfAbsent(variable, key -> code.copy("", value, span).place());
        passed.places().add(cell);
        passed.afterwards().add(new Stmt.Assign(variable, new Expr.Load(cell)));
      } else {
        passed.places().add(((Expr.Load) given[i].expr()).place());
      }
    }
    List<Stmt> callee =
        List.of(
            new Stmt.Call(
                null, signature.routine, passed.values(), List.copyOf(passed.places()), span));
    int place = 0;
    for (int i = 0; i < given.length; i++) {
      if (given[i] instanceof Value.Cells cells && !signature.parameters.get(i).ref()) {
        passed.places().set(place, code.safeFrom(callee, cells, span).place());
      }
      place += given[i] instanceof Value.Cells || signature.parameters.get(i).ref() ? 1 : 0;
    }
    return passed;
  }
}
