package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.TrialValue;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Compiles one value or comparison of a trial's reports. */
final class ValueCompiler {
  /** No name that can be written has a space. */
  private static final String INPUT = " input";

  private final SymbolTable symbols;
  private final Program program;
  private final Lowerer lowerer;
  private final List<FigureRef> reads = new ArrayList<>();
  private final List<Expression.Infix> divisions = new ArrayList<>();
  private @Nullable Report latest;
  private int figuresMet;
  private boolean readsInput;

  ValueCompiler(Lowerer lowerer, SymbolTable symbols, Program program) {
    this.symbols = symbols;
    this.program = program;
    this.lowerer = lowerer;
  }

  /** Whether what it has compiled names one of the scenario's inputs. */
  boolean readsInput() {
    return readsInput;
  }

  /** The first {@code /} that it has met with a report on either side. */
  Optional<Expression.Infix> division() {
    return divisions.stream().findFirst();
  }

  /** Whether the expression is a report, with or without keys. */
  boolean isFigure(Expression written) {
    return reportNamed(WrittenFigure.of(written).name()) != null;
  }

  /** A report and its keys. Where they are optional, none means all. */
  FigureRef figure(Expression written, boolean keyOptional) {
    WrittenFigure figure = WrittenFigure.of(written);
    Report found = reportNamed(figure.name());
    if (found == null) {
      throw unknown(figure.name());
    }
    if (figure.keys().isEmpty() && found.keyType() != null && !keyOptional) {
      throw new DiagnosticException(
          written.span(),
          "`" + found.name() + "` has a value for each key",
          "name one, or in a measure write `" + found.nameOfAll() + "` for every key");
    }
    List<String> members =
        found.keys().stream()
            .flatMap(
                key ->
                    key.type() instanceof Type.EnumType type
                        ? type.names().stream()
                        : Stream.empty())
            .toList();
    figure.keys().stream()
        .filter(key -> !members.contains(key.span().text()))
        .forEach(this::requireNoReport);
    return new FigureRef(found, figure.pattern(found, lowerer));
  }

  /** A whole number that is known before any trial. */
  int constant(Expression written) {
    requireNoReport(written);
    return lowerer.constant(written, Type.INT, "a number in a measure").scalar();
  }

  private void requireNoReport(Expression written) {
    if (!lowerer.isDeclared(written.span().text()) && namesReport(written)) {
      throw new DiagnosticException(
          written.span(), "this must be the same in every trial, so it can't be a report");
    }
  }

  /** Whether a report stands anywhere in the expression. */
  boolean namesReport(Expression written) {
    ValueCompiler scout = new ValueCompiler(lowerer, symbols, program);
    scout.withInputs(written, true);
    readsInput |= scout.readsInput;
    return !scout.reads.isEmpty();
  }

  /** Compiles a value of this type, or of any that a report can have. */
  TrialValue value(Expression written, @Nullable Type type) {
    Expression rewritten = withInputs(written, true);
    if (reads.isEmpty()) {
      throw unknown(firstOperand(written));
    }
    List<Local> inputs = new ArrayList<>();
    for (FigureRef figure : reads) {
      Local input = new Local("", Types.rangeOf(figure.report().type()));
      declare(
          INPUT + inputs.size(), new Value.Scalar(figure.report().type(), input), written.span());
      inputs.add(input);
    }
    Value.Scalar result =
        type == null
            ? lowerer.scalar(rewritten, "what is measured")
            : new Value.Scalar(type, lowerer.typed(rewritten, type));
    List<Stmt> working = lowerer.code().statements();
    Set<Storage.Kind> read = new HashSet<>();
    Walk.storages(
        List.of(new Stmt.Assign(inputs.get(0), result.expr())),
        storage -> read.add(storage.kind()));
    Walk.storages(working, storage -> read.add(storage.kind()));
    if (Walk.any(working, step -> !(step instanceof Stmt.Assign || step instanceof Stmt.If))
        || !Set.of(Storage.Kind.CONSTANT).containsAll(read)) {
      throw new DiagnosticException(
          written.span(), "this can use only the reports, numbers and params");
    }
    return new TrialValue(reads, inputs, working, result.expr(), result.type());
  }

  private void declare(String name, Value value, Span span) {
    lowerer.scope().declare(new Name(name, span), value, Scope.Role.FIXED);
  }

  private static Expression firstOperand(Expression written) {
    if (written instanceof Expression.Infix infix) {
      return firstOperand(infix.left());
    }
    return written instanceof Expression.Not not
        ? firstOperand(not.operand())
        : WrittenFigure.of(written).name();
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

  /**
   * The expression, with each figure replaced by a variable. To the right of a comparison, a
   * member's name comes first.
   */
  private Expression withInputs(Expression written, boolean leads) {
    boolean isMember =
        !leads
            && latest != null
            && latest.type() instanceof Type.EnumType members
            && members.indexOf(written.span().text()) >= 0;
    if (isFigure(written) && !isMember) {
      FigureRef figure = figure(written, false);
      latest = figure.report();
      figuresMet++;
      if (!reads.contains(figure)) {
        reads.add(figure);
      }
      return new Expression.Identifier(INPUT + reads.indexOf(figure), written.span());
    } else if (written instanceof Expression.Infix infix) {
      return infix(infix, leads);
    } else if (written instanceof Expression.Not not) {
      return new Expression.Not(withInputs(not.operand(), true), not.span());
    } else if (written instanceof Expression.Negate negate) {
      return new Expression.Negate(withInputs(negate.operand(), true), negate.span());
    } else if (written instanceof Expression.RangeLiteral range) {
      return new Expression.RangeLiteral(
          declaredFirst(range.low()), declaredFirst(range.high()), range.span());
    } else if (written instanceof Expression.Tuple tuple) {
      return new Expression.Tuple(
          tuple.items().stream().map(this::declaredFirst).toList(), tuple.span());
    } else if (written instanceof Expression.Index index) {
      return new Expression.Index(index.owner(), declaredFirst(index.index()), index.span());
    } else if (written instanceof Expression.Call call) {
      return call(call);
    } else if (written instanceof Expression.Decimal) {
      throw new DiagnosticException(
          written.span(),
          "a trial's reports are whole numbers, so a decimal can't be used with them",
          "put it outside the measure, as in `mean(a) * 1.5`, or scale both sides, as in `2 * a > 3 * b`");
    } else if (written instanceof Expression.Identifier word && !lowerer.isDeclared(word.text())) {
      bringInInput(word);
    }
    return written;
  }

  /** In a range, a list or a table's brackets, a param comes before a report of its name. */
  private Expression declaredFirst(Expression written) {
    return lowerer.isDeclared(written.span().text()) ? written : withInputs(written, false);
  }

  private Expression infix(Expression.Infix infix, boolean leads) {
    if (infix.operator().equals("given")) {
      throw new DiagnosticException(
          infix.span(),
          "`given` goes straight inside a measure",
          "write it as in `mean(a given b > 0)`");
    }
    int before = figuresMet;
    Expression left = withInputs(infix.left(), leads);
    Expression right = withInputs(infix.right(), !infix.isTest());
    if (infix.operator().equals("/") && figuresMet > before) {
      divisions.add(infix);
    }
    return new Expression.Infix(infix.operator(), left, right, infix.span());
  }

  private Expression call(Expression.Call call) {
    String word = call.callee().span().text();
    if (MeasureCompiler.KINDS.containsKey(word) && !lowerer.isDeclared(word)) {
      throw new DiagnosticException(
          call.span(),
          "a measure is over all the trials, so it can't be used in a test or value of one",
          "work it out first, and write its value here");
    }
    return new Expression.Call(
        call.callee(),
        call.arguments().stream()
            .map(each -> new Expression.Argument(each.name(), withInputs(each.value(), true)))
            .toList(),
        call.span());
  }

  private void bringInInput(Expression.Identifier word) {
    for (Setting setting : program.settings()) {
      if (setting.kind() == Setting.Kind.INPUT
          && setting.type().isScalar()
          && setting.name().equals(word.text())) {
        declare(word.text(), Value.constant(setting.type(), setting.value().scalar()), word.span());
        readsInput = true;
      }
    }
  }
}
