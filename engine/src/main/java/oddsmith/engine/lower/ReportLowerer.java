package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Fragment;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers {@code report}, and keeps the scenario's reports in the order first met. */
final class ReportLowerer {
  private final Map<String, Report> reports = new LinkedHashMap<>();
  private final Set<String> bySeat = new HashSet<>();

  /** Says that the keys of this report are seats, for want of a better word for them. */
  void keyBySeat(String report) {
    bySeat.add(report);
  }

  List<Report> all() {
    return List.copyOf(reports.values());
  }

  void forget() {
    reports.clear();
  }

  void lower(Statement.Report statement, Lowerer lowerer) {
    String name = statement.name().text();
    Report earlier = reports.get(name);
    Expression key = statement.key();
    if (earlier != null && (earlier.keyType() == null) != (key == null)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  statement.name().span(),
                  "the report `" + name + "` has a key in one place and none in another")
              .see(earlier.span(), "first reported here"));
    }
    IrBuilder code = lowerer.code();
    Type keyType = earlier == null ? null : earlier.keyType();
    Type type = earlier == null ? null : earlier.type();
    List<Fragment> operands = new ArrayList<>();
    if (key != null) {
      operands.add(code.apart(() -> operand(key, keyType, "a report's key", earlier, lowerer)));
    }
    operands.add(code.apart(() -> operand(statement.value(), type, "a report", earlier, lowerer)));
    List<Value> values = code.inOrder(operands, statement.span());
    Value.Scalar value = (Value.Scalar) values.get(values.size() - 1);
    Value.Scalar keyValue = key == null ? null : (Value.Scalar) values.get(0);
    Report report =
        reports.computeIfAbsent(
            name,
            absent ->
                new Report(
                    reports.size(),
                    name,
                    statement.label().isEmpty() ? Spelling.inWords(name) : statement.label(),
                    value.type(),
                    keyValue == null ? null : keyValue.type(),
                    key == null || keyValue == null ? "" : keyLabel(name, key, keyValue.type()),
                    statement.name().span()));
    code.add(
        new Stmt.ReportValue(
            report, keyValue == null ? null : keyValue.expr(), value.expr(), statement.span()));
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
    Type found = Value.typeOf(value);
    if (found != null && !found.equals(type)) {
      throw new DiagnosticException(
          TypeErrors.mismatch(expression.span(), type, found)
              .see(earlier.span(), "as it was first reported here"));
    }
    return Conversions.convert(lowerer.code(), value, type, expression.span());
  }

  private String keyLabel(String report, Expression key, Type type) {
    if (type instanceof Type.EnumType) {
      String name = type.written().substring(type.written().lastIndexOf('.') + 1);
      return Spelling.inWords(
          name.replaceAll("(?<=\\p{Ll})(\\p{Lu})", "_$1").toLowerCase(Locale.ROOT));
    }
    String name =
        key instanceof Expression.Identifier word
            ? word.text()
            : key instanceof Expression.Dot dot ? dot.name().text() : "";
    if (bySeat.contains(report) && (name.length() <= 1 || name.equals("each"))) {
      return "Seat";
    }
    return name.length() > 1 ? Spelling.inWords(name) : "Key";
  }
}
