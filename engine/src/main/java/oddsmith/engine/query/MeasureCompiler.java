package oddsmith.engine.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Report;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.program.Formula;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.MeasureTerm;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Question;
import oddsmith.engine.program.TrialValue;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.fraction.BigFraction;

/** Compiles one measure, or one condition, under the settings of a pass. */
final class MeasureCompiler {
  static final Map<String, Measure.Kind> KINDS =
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

  private static final Map<String, Op> ARITHMETIC =
      Map.of("+", Op.ADD, "-", Op.SUBTRACT, "*", Op.MULTIPLY, "/", Op.DIVIDE);

  /** Every pair of terms is tallied together. */
  private static final int MOST_TERMS = 24;

  private final LoweringPass pass;
  private final Program program;
  private final List<MeasureTerm> terms = new ArrayList<>();
  private final List<ValueCompiler> compilers = new ArrayList<>();

  MeasureCompiler(LoweringPass pass, Program program) {
    this.pass = pass;
    this.program = program;
  }

  /** Whether what it has compiled names one of the scenario's inputs. */
  boolean readsInput() {
    return compilers.stream().anyMatch(ValueCompiler::readsInput);
  }

  /** A measure, or where that is allowed a bare report. Any param keeps its present value. */
  Measure measure(Expression written, String text, boolean bareAllowed) {
    if (bareAllowed && WrittenFigure.of(written).name() instanceof Expression.Identifier) {
      FigureRef figure = compiler().figure(written, true);
      if (readsInput()) {
        throw new DiagnosticException(
            written.span(),
            "an input can name a key only inside a measure",
            "write `mean(" + text + ")`, say");
      }
      return new Measure(
          Measure.Kind.DISTRIBUTION, figure.report().name(), figure.pattern(), value -> true, text);
    }
    return question(written, text).measure();
  }

  Question question(Expression written, String text) {
    if (!hasTerm(written)) {
      throw notAMeasure(written);
    }
    Formula formula = formula(written);
    requireOneStar(written);
    MeasureTerm first = terms.get(0);
    boolean oneTerm = formula.equals(Formula.oneTerm());
    Optional<Measure> plain = oneTerm ? first.plain(text) : Optional.empty();
    if (plain.isEmpty()) {
      refuseRounding();
    }
    Measure measure;
    if (plain.isPresent() && !readsInput()) {
      measure = plain.get();
    } else {
      MeasureTerm keyed = terms.stream().filter(MeasureTerm::hasStar).findFirst().orElse(first);
      Report derived =
          keyed.report(program.reports().size(), text, oneTerm ? first.value().type() : Type.INT);
      measure =
          new Measure(
              oneTerm ? first.kind() : Measure.Kind.MEAN,
              text,
              null,
              value -> value != 0,
              text,
              null,
              derived);
    }
    return new Question(measure, formula, List.copyOf(terms));
  }

  /** A test of one trial, with no {@code [*]}. */
  Condition condition(Expression written) {
    Condition condition = test(written);
    if (condition.figures().anyMatch(FigureRef::hasStar)) {
      throw new DiagnosticException(
          written.span(),
          "a condition needs one key, not every key",
          "for every key, write a measure such as `mean(won[*] given mines[*] >= 2)`");
    }
    return condition;
  }

  /** One figure, to split trials by. */
  Figure figure(Expression written) {
    FigureRef figure = compiler().figure(written, false);
    if (figure.hasStar()) {
      throw new DiagnosticException(
          written.span(),
          "trials can be split by one key, not every key",
          "for every key, write a measure such as `mean(won[*] given mines[*] >= 2)`");
    }
    return figure.at(0).orElseThrow();
  }

  /** Whole numbers divide as in the rules, which nobody who asks for a ratio means. */
  void refuseRounding() {
    for (ValueCompiler compiler : compilers) {
      if (compiler.division().isPresent()) {
        Expression.Infix division = compiler.division().get();
        String top = division.left().span().text();
        String bottom = division.right().span().text();
        boolean number = !compiler.namesReport(division.right());
        String divisor =
            number
                ? (division.right() instanceof Expression.Infix ? "(" + bottom + ")" : bottom)
                : "mean(" + bottom + ")";
        throw new DiagnosticException(
            Diagnostic.error(
                    division.span(),
                    "`/` inside a measure or condition would round each trial down")
                .help(
                    "divide outside: `mean("
                        + top
                        + ") / "
                        + divisor
                        + "`. In a test, multiply the other side instead")
                .note("for a rounded value, give the scenario a report of it"));
      }
    }
  }

  private static boolean hasTerm(Expression written) {
    if (written instanceof Expression.Infix infix) {
      return hasTerm(infix.left()) || hasTerm(infix.right());
    }
    return written instanceof Expression.Negate negate
        ? hasTerm(negate.operand())
        : written instanceof Expression.Call call && call.callee() instanceof Expression.Identifier;
  }

  private static DiagnosticException notAMeasure(Expression written) {
    boolean isTest =
        written instanceof Expression.Infix infix && !ARITHMETIC.containsKey(infix.operator());
    return new DiagnosticException(
        written.span(),
        "expected a measure of a report",
        "write `" + (isTest ? "chance(" : "mean(") + written.span().text() + ")`, say");
  }

  private Formula formula(Expression written) {
    if (written instanceof Expression.Infix infix && ARITHMETIC.containsKey(infix.operator())) {
      if (infix.operator().equals("/") && infix.right().span().text().matches("[0.]+")) {
        throw new DiagnosticException(infix.span(), "this measure divides by zero");
      }
      return new Formula.Operation(
          Objects.requireNonNull(ARITHMETIC.get(infix.operator())),
          formula(infix.left()),
          formula(infix.right()));
    } else if (written instanceof Expression.Infix infix && hasTerm(infix)) {
      throw new DiagnosticException(
          infix.span(),
          "measures can be joined only by `+`, `-`, `*` and `/`",
          "to compare two, take one from the other");
    } else if (written instanceof Expression.Negate negate) {
      return new Formula.Operation(
          Op.SUBTRACT, new Formula.Constant(BigFraction.ZERO), formula(negate.operand()));
    } else if (written instanceof Expression.Decimal decimal) {
      return new Formula.Constant(decimal.value());
    } else if (written instanceof Expression.Call call && hasTerm(call)) {
      return new Formula.TermAt(placeOf(term(call)));
    }
    ValueCompiler compiler = compiler();
    if (compiler.isFigure(written)) {
      throw notAMeasure(written);
    }
    return new Formula.Constant(new BigFraction(compiler.constant(written)));
  }

  private int placeOf(MeasureTerm term) {
    int place = terms.stream().map(MeasureTerm::name).toList().indexOf(term.name());
    if (place >= 0) {
      return place;
    } else if (terms.size() == MOST_TERMS) {
      throw new DiagnosticException(
          term.span(),
          "one measure can join at most " + MOST_TERMS + " others",
          "add the reports inside one, as in `mean(a + b)`");
    }
    terms.add(term);
    return terms.size() - 1;
  }

  private MeasureTerm term(Expression.Call call) {
    String word = call.callee().span().text();
    Measure.Kind kind = KINDS.get(word);
    if (kind == null) {
      throw new DiagnosticException(
          Diagnostic.error(call.callee().span(), "there is no measure `" + word + "`")
              .suggestOrList(word, KINDS.keySet()));
    }
    Expression subject = Arguments.exactly(call, word, "report").get(0);
    if (kind == Measure.Kind.SHARE) {
      if (subject instanceof Expression.Infix) {
        throw new DiagnosticException(
            subject.span(),
            "`share` takes one report, and says how many trials reach it",
            "for how often a test holds, use `chance(...)`");
      }
      return new MeasureTerm(
          kind, TrialValue.presenceOf(compiler().figure(subject, false)), null, call.span());
    }
    Expression given = null;
    if (subject instanceof Expression.Infix infix && infix.operator().equals("given")) {
      subject = infix.left();
      given = infix.right();
    }
    TrialValue value = compiler().value(subject, kind == Measure.Kind.CHANCE ? Type.BOOL : null);
    if (value.type() instanceof Type.EnumType members) {
      throw new DiagnosticException(
          call.span(),
          "`"
              + WrittenFigure.of(subject).name().span().text()
              + "` is "
              + TypeErrors.describe(members)
              + ", so it has no "
              + word,
          "ask about one outcome, as in `chance("
              + subject.span().text()
              + " == "
              + members.names().get(0)
              + ")`");
    }
    return new MeasureTerm(kind, value, given == null ? null : test(given), call.span());
  }

  /** Splits a test at its {@code and}, {@code or} and {@code not}. */
  private Condition test(Expression written) {
    if (written instanceof Expression.Not not) {
      return new Condition.Not(test(not.operand()));
    }
    if (written instanceof Expression.Infix infix
        && List.of("and", "or").contains(infix.operator())) {
      return new Condition.Pair(
          infix.operator().equals("and"), test(infix.left()), test(infix.right()));
    }
    if (written instanceof Expression.Call call && call.callee().span().text().equals("reported")) {
      return new Condition.Reported(
          compiler().figure(Arguments.exactly(call, "reported", "report").get(0), false));
    }
    return new Condition.Test(compiler().value(written, Type.BOOL));
  }

  private void requireOneStar(Expression written) {
    List<FigureRef> starred =
        terms.stream().flatMap(term -> term.reads().stream()).filter(FigureRef::hasStar).toList();
    for (FigureRef other : starred) {
      if (!keyTypes(other).equals(keyTypes(starred.get(0)))) {
        throw new DiagnosticException(
            written.span(),
            "`[*]` means the same key throughout, but `"
                + starred.get(0).report().name()
                + "` and `"
                + other.report().name()
                + "` have different kinds",
            "name a key in place of one `*`");
      }
    }
  }

  private static List<Type> keyTypes(FigureRef figure) {
    return figure.starred().stream().map(Type.Key::type).toList();
  }

  private ValueCompiler compiler() {
    compilers.add(new ValueCompiler(pass.newLowerer(program.scenario()), pass.symbols(), program));
    return compilers.get(compilers.size() - 1);
  }
}
