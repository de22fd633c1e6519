package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.AddedNames;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers {@code report}, and keeps the scenario's reports in the order first met. */
final class ReportLowerer {
  private final Map<String, Report> reports = new LinkedHashMap<>();
  private final Map<String, RunningTotal> totals = new LinkedHashMap<>();
  private final Set<String> bySeat = new HashSet<>();

  private final AddedNames added;

  ReportLowerer(AddedNames added) {
    this.added = added;
  }

  private String reportName(Statement.Report statement) {
    return added.report(statement.name().text(), statement.name().span());
  }

  /** Says that the keys of this report are seats, for want of a better word for them. */
  void keyBySeat(String report) {
    bySeat.add(report);
  }

  List<Report> all() {
    return List.copyOf(reports.values());
  }

  void forget() {
    reports.clear();
    totals.clear();
  }

  void lower(Statement.Report statement, Lowerer lowerer) {
    String name = reportName(statement);
    Report earlier = reports.get(name);
    boolean adds = !statement.operator().equals("=");
    if (earlier != null) {
      requireSameForm(statement, earlier, adds);
    }
    IrBuilder code = lowerer.code();
    List<Expression> keys =
        statement.keys().stream().map(key -> adds ? RunningTotal.withoutRange(key) : key).toList();
    List<Fragment> operands = new ArrayList<>();
    for (Expression key : keys) {
      Type keyType = earlier == null ? null : earlier.keys().get(operands.size()).type();
      operands.add(code.apart(() -> operand(key, keyType, "a report's key", earlier, lowerer)));
    }
    Type type = earlier == null ? null : earlier.type();
    operands.add(
        code.apart(
            () ->
                adds
                    ? Value.ofInt(lowerer.number(statement.value()))
                    : operand(statement.value(), type, "a report", earlier, lowerer)));
    List<Value> values = code.inOrder(operands, statement.span());
    Value value = values.get(keys.size());
    List<Value> keyValues = values.subList(0, keys.size());
    // Lowering an operand may have met this report first, in a rule that it calls.
    if (earlier == null && reports.containsKey(name)) {
      Report inner = reports.get(name);
      requireSameForm(statement, inner, adds);
      requireSameTypes(statement, inner, values);
    }
    List<Range> ranges = adds ? RunningTotal.ranges(statement, keyValues, lowerer) : List.of();
    Report report = reports.computeIfAbsent(name, absent -> declared(statement, keys, values));
    if (adds) {
      totals
          .computeIfAbsent(name, absent -> new RunningTotal(report, ranges, lowerer.build()))
          .add(statement, ranges, Value.exprs(keyValues), value.expr(), code);
    } else {
      code.add(reported(report, Value.exprs(keyValues), value.expr(), statement.span()));
    }
  }

  /** Adds 1 to a total of the tool's own, which has no keys. */
  void addOne(String name, Span span, IrBuilder code, BuildContext build) {
    Report report =
        reports.computeIfAbsent(
            name, absent -> new Report(reports.size(), name, name, Type.INT, null, "", span));
    totals
        .computeIfAbsent(name, absent -> new RunningTotal(report, List.of(), build))
        .change(List.of(), Op.ADD, Expr.ONE, span, code);
  }

  /** Reports each total, as the trial ends. */
  List<Stmt> endOfTrial(IrBuilder code) {
    return code.block(() -> totals.values().forEach(total -> total.report(code)));
  }

  /** The statement that reports a value. Two keys are packed into one: see {@link Type.KeyPair}. */
  static Stmt reported(Report report, List<Expr> keys, Expr value, Span span) {
    Expr key = keys.isEmpty() ? null : keys.get(0);
    if (report.keyType() instanceof Type.KeyPair pair) {
      Expr high =
          FoldingBuilder.binary(
              Op.SAFE_MULTIPLY,
              half(pair.first(), keys.get(0), span),
              FoldingBuilder.number(Type.KeyPair.STRIDE),
              span);
      key = FoldingBuilder.binary(Op.SAFE_ADD, high, half(pair.second(), keys.get(1), span), span);
    }
    return new Stmt.ReportValue(report, key, value, span);
  }

  private static Expr half(Type.Key key, Expr value, Span span) {
    return Types.rangeOf(key.type()).high() <= Limits.PAIRED_KEY
        ? value
        : FoldingBuilder.rangeCheck(
            value,
            FoldingBuilder.number(-Limits.PAIRED_KEY),
            FoldingBuilder.number(Limits.PAIRED_KEY),
            found -> Faults.pairedKeyTooLarge(span));
  }

  private void requireSameForm(Statement.Report statement, Report earlier, boolean adds) {
    int keys = statement.keys().size();
    String problem;
    if (keys != earlier.keys().size()) {
      problem =
          keys == 0 || earlier.keys().isEmpty()
              ? "has a key in one place and none in another"
              : "has two keys in one place and one in another";
    } else if (adds != totals.containsKey(earlier.name())) {
      problem = "is added to in one place and set with `=` in another";
    } else {
      return;
    }
    throw new DiagnosticException(
        Diagnostic.error(statement.name().span(), "the report `" + earlier.name() + "` " + problem)
            .see(earlier.span(), "first reported here"));
  }

  private static void requireSameTypes(
      Statement.Report statement, Report earlier, List<Value> values) {
    List<Type.Key> keys = earlier.keys();
    for (int i = 0; i < values.size(); i++) {
      Type wanted = i < keys.size() ? keys.get(i).type() : earlier.type();
      Expression written = i < keys.size() ? statement.keys().get(i) : statement.value();
      requireType(written, wanted, values.get(i), earlier);
    }
  }

  private static void requireType(Expression written, Type wanted, Value value, Report earlier) {
    Type found = Value.typeOf(value);
    if (found != null && !found.equals(wanted)) {
      throw new DiagnosticException(
          TypeErrors.mismatch(written.span(), wanted, found)
              .see(earlier.span(), "as it was first reported here"));
    }
  }

  private Report declared(
      Statement.Report statement, List<Expression> written, List<Value> values) {
    String name = reportName(statement);
    List<Type.Key> keys = new ArrayList<>();
    for (Expression key : written) {
      Type type = values.get(keys.size()).type();
      keys.add(new Type.Key(type, keyLabel(name, key, type)));
    }
    Type.Key key =
        keys.size() == 2 ? paired(keys, written) : keys.stream().findFirst().orElse(null);
    return new Report(
        reports.size(),
        name,
        statement.label().isEmpty() ? Spelling.inWords(name) : statement.label(),
        values.get(keys.size()).type(),
        key == null ? null : key.type(),
        key == null ? "" : key.label(),
        statement.name().span());
  }

  /**
   * Two keys that would share a label, as two factions do, go by their names or else their places.
   */
  private static Type.Key paired(List<Type.Key> keys, List<Expression> written) {
    List<String> labels = keys.stream().map(Type.Key::label).toList();
    if (labels.get(0).equals(labels.get(1))) {
      List<String> named =
          written.stream()
              .map(key -> Spelling.inWords(nameOf(key)))
              .distinct()
              .filter(name -> name.length() > 1)
              .toList();
      String shared = labels.get(0).toLowerCase(Locale.ROOT);
      labels = named.size() == 2 ? named : List.of("First " + shared, "Second " + shared);
    }
    return new Type.Key(
        new Type.KeyPair(
            new Type.Key(keys.get(0).type(), labels.get(0)),
            new Type.Key(keys.get(1).type(), labels.get(1))),
        labels.get(0) + " and " + labels.get(1).toLowerCase(Locale.ROOT));
  }

  private static String nameOf(Expression key) {
    return key instanceof Expression.Identifier word
        ? word.text()
        : key instanceof Expression.Dot dot ? dot.name().text() : "";
  }

  private static Value operand(
      Expression expression,
      @Nullable Type type,
      String what,
      @Nullable Report earlier,
      Lowerer lowerer) {
    if (type == null || earlier == null) {
      return lowerer.scalar(expression, what);
    }
    Value value = lowerer.expression(expression, ExpectedType.of(type));
    requireType(expression, type, value, earlier);
    return Conversions.convert(lowerer.code(), value, type, expression.span());
  }

  private String keyLabel(String report, Expression key, Type type) {
    if (type instanceof Type.EnumType) {
      String name = type.written().substring(type.written().lastIndexOf('.') + 1);
      return Spelling.inWords(
          name.replaceAll("(?<=\\p{Ll})(\\p{Lu})", "_$1").toLowerCase(Locale.ROOT));
    }
    String name = nameOf(key);
    if (bySeat.contains(report) && (name.length() <= 1 || name.equals("each"))) {
      return "Seat";
    }
    return name.length() > 1 ? Spelling.inWords(name) : "Key";
  }
}
