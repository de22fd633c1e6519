package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A report that is added to: hidden state, which is reported as the trial ends. Every key is
 * reported in every trial, since a mean over only the trials that added something would mislead.
 */
final class RunningTotal {
  private final Report report;
  private final List<Range> ranges;
  private final Storage cells;

  /** Takes the values that each key can have. */
  RunningTotal(Report report, List<Range> ranges, BuildContext build) {
    this.report = report;
    this.ranges = ranges;
    Type shape = Type.INT;
    for (int i = ranges.size() - 1; i >= 0; i--) {
      shape = new Type.ArrayType(shape, (int) ranges.get(i).size(), null);
    }
    cells = build.newStorage(report.name(), Storage.Kind.STATE, shape, report.span());
    cells.holdTotalOf(report);
  }

  /** The {@code seat} of {@code seat in 1..4}. */
  static Expression withoutRange(Expression key) {
    return rangeOf(key) == null ? key : ((Expression.Infix) key).left();
  }

  private static Expression.@Nullable RangeLiteral rangeOf(Expression key) {
    return key instanceof Expression.Infix test
            && test.operator().equals("in")
            && test.right() instanceof Expression.RangeLiteral range
        ? range
        : null;
  }

  /** The values that each key of a statement can have. */
  static List<Range> ranges(Statement.Report statement, List<Value> keys, Lowerer lowerer) {
    List<Range> ranges = new ArrayList<>();
    double figures = 1;
    for (Expression key : statement.keys()) {
      Range range = range(key, keys.get(ranges.size()).type(), lowerer);
      figures *= range.size();
      ranges.add(range);
    }
    if (figures > Limits.REPORT_KEYS) {
      throw new DiagnosticException(
          statement.name().span(),
          "`"
              + statement.name()
              + "` would have more than the limit of "
              + Spelling.number(Limits.REPORT_KEYS)
              + " keys",
          "report it in coarser steps, such as `x / 100`");
    }
    return ranges;
  }

  private static Range range(Expression key, Type type, Lowerer lowerer) {
    Expression.RangeLiteral written = rangeOf(key);
    if (written == null && type.equals(Type.INT)) {
      throw new DiagnosticException(
          key.span(),
          "a total starts at 0 for every key, so it must know which numbers this one can be",
          "write `[" + key.span().text() + " in 1..4]`, say");
    } else if (written == null) {
      return Types.rangeOf(type);
    }
    Range range =
        new Range(
            lowerer.constant(written.low(), type, "the range of a key").scalar(),
            lowerer.constant(written.high(), type, "the range of a key").scalar());
    if (range.size() <= 0) {
      throw new DiagnosticException(written.span(), "this range is empty");
    }
    return range;
  }

  void add(
      Statement.Report statement, List<Range> given, List<Expr> keys, Expr amount, IrBuilder code) {
    Span span = statement.span();
    if (!given.equals(ranges)) {
      throw new DiagnosticException(
          Diagnostic.error(span, "the keys of `" + report.name() + "` have other ranges here")
              .see(report.span(), "first reported here"));
    }
    List<Expr> checked = new ArrayList<>();
    for (Expr key : keys) {
      Range range = ranges.get(checked.size());
      Type type = report.keys().get(checked.size()).type();
      Span written = statement.keys().get(checked.size()).span();
      checked.add(
          range.equals(Types.rangeOf(type))
              ? key
              : FoldingBuilder.rangeCheck(
                  key,
                  FoldingBuilder.number(range.low()),
                  FoldingBuilder.number(range.high()),
                  found ->
                      Diagnostic.error(
                              written,
                              "this key is "
                                  + new Datum(type, found[0]).written()
                                  + ", which is outside its range")
                          .help("widen the range")));
    }
    change(checked, statement.operator().equals("+=") ? Op.ADD : Op.SUBTRACT, amount, span, code);
  }

  /** Takes keys that lie within their ranges. */
  void change(List<Expr> keys, Op op, Expr amount, Span span, IrBuilder code) {
    Place cell = code.pin(cell(keys, span));
    code.add(
        new Stmt.Store(cell, FoldingBuilder.binary(op, FoldingBuilder.load(cell), amount, span)));
  }

  void report(IrBuilder code) {
    report(List.of(), code);
  }

  private void report(List<Expr> keys, IrBuilder code) {
    Span span = report.span();
    if (keys.size() == ranges.size()) {
      code.add(ReportLowerer.reported(report, keys, FoldingBuilder.load(cell(keys, span)), span));
      return;
    }
    Range range = ranges.get(keys.size());
    code.count(
        FoldingBuilder.number(range.low()),
        FoldingBuilder.number(range.high()),
        span,
        key -> report(Stream.concat(keys.stream(), Stream.of(key)).toList(), code));
  }

  private Place cell(List<Expr> keys, Span span) {
    Place place = Place.startOf(cells);
    int size = cells.size();
    for (int i = 0; i < keys.size(); i++) {
      size /= (int) ranges.get(i).size();
      Expr fromFirst =
          FoldingBuilder.binary(
              Op.SAFE_SUBTRACT, keys.get(i), FoldingBuilder.number(ranges.get(i).low()), span);
      place = FoldingBuilder.item(place, fromFirst, 0, size, span);
    }
    return place;
  }
}
