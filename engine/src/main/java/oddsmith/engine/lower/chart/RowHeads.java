package oddsmith.engine.lower.chart;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Lowerer;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Diagnostics;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Row;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** The values that head some rows. Nearly always they are fixed, but they may use variables. */
final class RowHeads {
  private final Lowerer lowerer;
  private final BuildContext build;
  private final Diagnostics diagnostics;
  private final IrBuilder code;
  private final Type type;
  private final List<Row> rows;
  private final List<List<DiceTerm.Band>> bands = new ArrayList<>();
  private boolean sound = true;

  private record Fixed(Optional<List<List<Range>>> ranges) {}

  RowHeads(Lowerer lowerer, Type type, List<Row> rows) {
    this.lowerer = lowerer;
    this.build = lowerer.build();
    this.diagnostics = lowerer.diagnostics();
    this.code = lowerer.code();
    this.type = type;
    this.rows = rows;
    Row otherwise = null;
    for (Row row : rows) {
      List<DiceTerm.Band> ofRow = new ArrayList<>();
      row.heads().forEach(head -> sound &= build.attempt(() -> ofRow.add(band(head))));
      bands.add(ofRow);
      if (row.heads().isEmpty() && otherwise != null && otherwise.layer() == row.layer()) {
        diagnostics.add(
            Diagnostic.error(row.span(), "there are two `else` rows")
                .see(otherwise.span(), "the first is here"));
      }
      otherwise = row.heads().isEmpty() ? row : otherwise;
    }
  }

  boolean isSound() {
    return sound;
  }

  /** Each row's ranges, unless a head uses a variable. */
  Optional<List<List<Range>>> fixed() {
    return build
        .staging()
        .fix(
            rows,
            Fixed.class,
            () -> new Fixed(areFixed() ? Optional.of(ranges()) : Optional.empty()))
        .ranges();
  }

  private boolean areFixed() {
    return bands.stream()
        .flatMap(List::stream)
        .allMatch(band -> band.low() instanceof Expr.Const && band.high() instanceof Expr.Const);
  }

  private List<List<Range>> ranges() {
    return bands.stream()
        .map(
            row ->
                row.stream()
                    .map(
                        band ->
                            new Range(
                                ((Expr.Const) band.low()).value(),
                                ((Expr.Const) band.high()).value()))
                    .toList())
        .toList();
  }

  /** For heads that aren't fixed: finds the one row that holds the value, and takes it. */
  void testInTurn(Expr value, List<List<Stmt>> bodies, RowCoverage coverage) {
    Local found = code.variable("", Type.INT, number(-1));
    List<Stmt.Case> cases = new ArrayList<>();
    List<Stmt> otherwise =
        code.block(() -> code.fail(v -> coverage.gap(List.of(Range.of(v[0]))), value));
    boolean hasElse = false;
    for (int row : RowCoverage.byPrecedence(rows)) {
      Span span = rows.get(row).span();
      Expr holds = Expr.ZERO;
      for (DiceTerm.Band band : bands.get(row)) {
        Expr within = FoldingBuilder.within(value, band.low(), band.high(), span);
        holds = code.small(binary(Op.OR, holds, within, span));
      }
      // A later extension's rows come later in the list, and one of them may have taken the value.
      int layer = rows.get(row).layer();
      int laterFrom = (int) rows.stream().filter(other -> other.layer() <= layer).count();
      if (laterFrom < rows.size()) {
        holds = binary(Op.AND, holds, binary(Op.LESS, found, number(laterFrom), span), span);
      }
      code.when(
          holds,
          () -> {
            code.when(
                binary(Op.AT_LEAST, found, Expr.ZERO, span),
                () ->
                    code.fail(
                        v -> coverage.overlap(List.of(Range.of(v[0])), v[1], row), value, found));
            code.set(found, number(row));
          });
      if (!bands.get(row).isEmpty()) {
        cases.add(new Stmt.Case(List.of(Range.of(row)), bodies.get(row)));
      } else if (!hasElse) {
        hasElse = true;
        otherwise = bodies.get(row);
      }
    }
    code.add(new Stmt.Switch(found, cases, otherwise));
  }

  private DiceTerm.Band band(Row.Head head) {
    Range all = Types.rangeOf(type);
    Expr low = head.low() == null ? number(all.low()) : bound(head.low());
    Expr high = head.single() ? low : head.high() == null ? number(all.high()) : bound(head.high());
    if (head.low() instanceof Expression.Literal from
        && head.high() instanceof Expression.Literal to
        && from.value() > to.value()) {
      throw new DiagnosticException(
          head.span(),
          "this range runs backwards",
          "write `" + new Range(to.value(), from.value()) + "`");
    }
    return new DiceTerm.Band(low, high);
  }

  private Expr bound(Expression bound) {
    // A member's name heads its own row, even where a variable has the same name.
    if (bound instanceof Expression.Identifier word
        && type instanceof Type.EnumType enumType
        && enumType.indexOf(word.text()) >= 0) {
      return number(enumType.indexOf(word.text()));
    }
    int before = code.statements().size();
    Expr value = lowerer.typed(bound, type);
    List<Stmt> working = code.statements().subList(before, code.statements().size());
    if (Purity.firstRoll(working).isPresent()) {
      throw new DiagnosticException(bound.span(), "a row's head can't roll dice");
    }
    return code.pin(value);
  }
}
