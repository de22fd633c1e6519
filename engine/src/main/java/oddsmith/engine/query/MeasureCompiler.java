package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprInterpreter;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Compiles one measure of a report, or one comparison of a trial's reports. */
final class MeasureCompiler {
  private static final Map<String, Measure.Kind> KINDS =
      new TreeMap<>(
          Map.of(
              "mean",
              Measure.Kind.MEAN,
              "sd",
              Measure.Kind.SD,
              "median",
              Measure.Kind.MEDIAN,
              "chance",
              Measure.Kind.CHANCE,
              "share",
              Measure.Kind.SHARE));
  private static final String OUTCOME = " outcome";

  private final SymbolTable symbols;
  private final Program program;
  private final Lowerer lowerer;
  private final IrBuilder code;
  private final Scope scope;
  private final List<Figure> outcomes = new ArrayList<>();
  private boolean several;
  private @Nullable Report report;
  private @Nullable String key;

  MeasureCompiler(Lowerer lowerer, SymbolTable symbols, Program program) {
    this.symbols = symbols;
    this.program = program;
    this.lowerer = lowerer;
    this.code = lowerer.code();
    this.scope = lowerer.scope();
  }

  /**
   * A measure such as {@code mean(x)}, or a bare report. Any param in it keeps its present value.
   */
  Measure measure(Expression written, boolean bareAllowed) {
    if (!(written instanceof Expression.Call call)
        || !(call.callee() instanceof Expression.Identifier word)) {
      if (!bareAllowed) {
        throw new DiagnosticException(
            written.span(),
            "expected a measure of a report",
            "write `mean(" + written.span().text() + ")`, say");
      }
      return new Measure(
          Measure.Kind.DISTRIBUTION,
          figure(written, true).name(),
          key,
          value -> true,
          written.span().text());
    }
    Measure.Kind kind = KINDS.get(word.text());
    if (kind == null) {
      throw new DiagnosticException(
          Diagnostic.error(word.span(), "there is no measure `" + word.text() + "`")
              .suggestOrList(word.text(), KINDS.keySet()));
    }
    Expression argument = Arguments.exactly(call, word.text(), "report").get(0);
    if (kind == Measure.Kind.CHANCE) {
      IntPredicate passing = test(argument);
      return new Measure(
          kind, Objects.requireNonNull(report).name(), key, passing, written.span().text());
    }
    Report read = figure(argument, false);
    if (kind != Measure.Kind.SHARE && read.type() instanceof Type.EnumType members) {
      throw new DiagnosticException(
          written.span(),
          "`"
              + read.name()
              + "` is "
              + TypeErrors.describe(members)
              + ", so it has no "
              + word.text(),
          "ask about one outcome, as in `chance("
              + argument.span().text()
              + " == "
              + members.names().get(0)
              + ")`");
    }
    return new Measure(kind, read.name(), key, value -> true, written.span().text());
  }

  private Report figure(Expression written, boolean keyOptional) {
    WrittenFigure figure = WrittenFigure.of(written);
    Expression named = figure.name();
    Report found = reportNamed(named);
    if (found == null) {
      throw unknown(named);
    }
    if (figure.keys().isEmpty()) {
      if (found.keyType() != null && !keyOptional) {
        throw new DiagnosticException(
            written.span(),
            "`" + found.name() + "` has a value for each key",
            several
                ? "name one, in square brackets"
                : "name one, or write `" + found.nameOfAll() + "` for every key");
      }
    } else {
      String thisKey = figure.pattern(found, lowerer);
      if (report != null && !Objects.equals(key, thisKey)) {
        throw oneOnly(written);
      }
      key = thisKey;
    }
    if (report != null && !report.equals(found)) {
      throw oneOnly(written);
    }
    report = found;
    return found;
  }

  private static DiagnosticException oneOnly(Expression second) {
    return new DiagnosticException(
        second.span(),
        "a chance can test only one report",
        "make the test a report of its own in the scenario, and take its mean");
  }

  private RuntimeException unknown(Expression named) {
    String text = named.span().text();
    return symbols.unknown(
        text,
        Diagnostic.error(
                named.span(),
                "the scenario `" + program.scenario() + "` has no report `" + text + "`")
            .suggestOrList(text, program.reports().stream().map(Report::name).toList()));
  }

  private @Nullable Report reportNamed(Expression expression) {
    return program.reports().stream()
        .filter(
            each ->
                expression instanceof Expression.Identifier word && each.name().equals(word.text()))
        .findFirst()
        .orElse(null);
  }

  private Expression withOutcomes(Expression written) {
    Expression test = withOutcome(written, true);
    if (report == null) {
      Expression first = written;
      while (first instanceof Expression.Infix
          || first instanceof Expression.Not
          || first instanceof Expression.Index) {
        first =
            first instanceof Expression.Infix infix
                ? infix.left()
                : first instanceof Expression.Not not
                    ? not.operand()
                    : ((Expression.Index) first).owner();
      }
      throw unknown(first);
    }
    return test;
  }

  private IntPredicate test(Expression written) {
    Predicate<int[]> holds = compiled(withOutcomes(written), written);
    return value -> holds.test(new int[] {value});
  }

  /** A test of one trial, which may compare several reports. */
  Condition comparison(Expression written) {
    several = true;
    Predicate<int[]> holds = compiled(withOutcomes(written), written);
    return new Condition.Test(List.copyOf(outcomes), holds);
  }

  private Predicate<int[]> compiled(Expression test, Expression written) {
    List<Local> locals = new ArrayList<>();
    for (Figure figure : outcomes) {
      Local outcome = new Local("", Types.rangeOf(figure.report().type()));
      scope.declare(
          new Name(OUTCOME + locals.size(), written.span()),
          new Value.Scalar(figure.report().type(), outcome),
          Scope.Role.FIXED);
      locals.add(outcome);
    }
    Expr truth = lowerer.truth(test);
    List<Stmt> working = code.statements();
    Set<Storage.Kind> read = new HashSet<>();
    Walk.storages(
        List.of(new Stmt.Assign(locals.get(0), truth)), storage -> read.add(storage.kind()));
    Walk.storages(working, storage -> read.add(storage.kind()));
    if (!working.stream().allMatch(Stmt.Assign.class::isInstance)
        || !Set.of(Storage.Kind.CONSTANT).containsAll(read)) {
      throw new DiagnosticException(
          written.span(), "this test can use only the report, numbers and params");
    }
    return values -> {
      Map<Local, Integer> variables = new HashMap<>();
      for (int i = 0; i < values.length; i++) {
        variables.put(locals.get(i), values[i]);
      }
      ToIntFunction<Local> lookup = local -> variables.getOrDefault(local, 0);
      working.forEach(
          step ->
              variables.put(
                  ((Stmt.Assign) step).target(),
                  ExprInterpreter.of(((Stmt.Assign) step).value(), lookup, Storage::constantAt)));
      return ExprInterpreter.of(truth, lookup, Storage::constantAt) != 0;
    };
  }

  /** Takes note of a figure that a test reads, and gives the name of its variable. */
  private String outcome(Expression written) {
    if (several) {
      report = null;
      key = null;
    }
    Report read = figure(written, false);
    int number = 0;
    if (several && written instanceof Expression.Index) {
      if (!KeyPatterns.namesOne(key)) {
        throw new DiagnosticException(written.span(), "a condition needs one key, not every key");
      }
      number = KeyPatterns.figure(key, read).orElseThrow().key();
    }
    Figure figure = new Figure(read, number);
    if (!outcomes.contains(figure)) {
      outcomes.add(figure);
    }
    return OUTCOME + outcomes.indexOf(figure);
  }

  /**
   * The test, with the report replaced by a variable. To the right of a comparison, a member's name
   * comes first.
   */
  private Expression withOutcome(Expression test, boolean leads) {
    Expression named = WrittenFigure.of(test).name();
    boolean isMember =
        !leads
            && report != null
            && report.type() instanceof Type.EnumType members
            && members.indexOf(test.span().text()) >= 0;
    if (reportNamed(named) != null && !isMember) {
      return new Expression.Identifier(outcome(test), test.span());
    } else if (test instanceof Expression.Infix infix) {
      return new Expression.Infix(
          infix.operator(),
          withOutcome(infix.left(), leads),
          withOutcome(infix.right(), !infix.isTest()),
          infix.span());
    } else if (test instanceof Expression.Not not) {
      return new Expression.Not(withOutcome(not.operand(), true), not.span());
    } else if (test instanceof Expression.Negate negate) {
      return new Expression.Negate(withOutcome(negate.operand(), true), negate.span());
    } else if (test instanceof Expression.Call call) {
      return new Expression.Call(
          call.callee(),
          call.arguments().stream()
              .map(each -> new Expression.Argument(each.name(), withOutcome(each.value(), true)))
              .toList(),
          call.span());
    }
    return test;
  }
}
