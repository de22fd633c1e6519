package oddsmith.engine.analysis;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.program.TrialValue;

/**
 * The {@link Support} of a value that is worked out from a trial's reports, by interval arithmetic.
 * Steps add through sums. Anything else is taken to be able to cross its whole range in one.
 */
public final class DerivedSupport implements Expr.Visitor<Support> {
  private static final Support TRUTH = new Support(0, 1, 1);

  private final Map<Local, Support> variables = new HashMap<>();

  private DerivedSupport() {}

  /** Takes the support of each figure that it reads, cut to the values that are within reach. */
  public static Support of(TrialValue value, List<Support> reads) {
    DerivedSupport analysis = new DerivedSupport();
    for (int place = 0; place < reads.size(); place++) {
      analysis.variables.put(value.inputs().get(place), reads.get(place));
    }
    Walk.statements(
        value.working(),
        step -> {
          if (step instanceof Stmt.Assign assign) {
            analysis.variables.merge(
                assign.target(), assign.value().accept(analysis), DerivedSupport::either);
          }
        });
    return value.result().accept(analysis);
  }

  @Override
  public Support visitConst(Expr.Const e) {
    return new Support(e.value(), e.value(), 0);
  }

  @Override
  public Support visitLocal(Local e) {
    return Objects.requireNonNull(variables.get(e));
  }

  @Override
  public Support visitLoad(Expr.Load e) {
    return spanning(Arrays.stream(e.place().storage().contents()).asLongStream().toArray());
  }

  @Override
  public Support visitBinary(Expr.Binary e) {
    Support a = e.left().accept(this);
    Support b = e.right().accept(this);
    if (e.op().isComparison() || e.op().shortCircuits()) {
      return TRUTH;
    } else if (e.op().divides()) {
      Support bound = e.op() == Op.MOD ? b : a;
      long size = Math.max(Math.abs((long) bound.low()), Math.abs((long) bound.high()));
      return spanning(a.low() >= 0 && b.low() >= 0 ? 0 : -size, size);
    }
    Op op = e.op();
    Support range =
        spanning(
            op.apply(a.low(), b.low()),
            op.apply(a.low(), b.high()),
            op.apply(a.high(), b.low()),
            op.apply(a.high(), b.high()));
    double step =
        switch (op.unchecked()) {
          case SAFE_ADD, SAFE_SUBTRACT -> (double) a.step() + b.step();
          case SAFE_MULTIPLY -> size(a) * b.step() + size(b) * a.step();
          default -> (double) Math.max(a.step(), b.step());
        };
    return new Support(range.low(), range.high(), (long) Math.min((double) range.step(), step));
  }

  @Override
  public Support visitSelect(Expr.Select e) {
    return either(e.whenTrue().accept(this), e.whenFalse().accept(this));
  }

  @Override
  public Support visitRangeCheck(Expr.RangeCheck e) {
    return e.value().accept(this);
  }

  private static double size(Support support) {
    return Math.max(Math.abs((double) support.low()), Math.abs((double) support.high()));
  }

  private static Support either(Support a, Support b) {
    return spanning(a.low(), a.high(), b.low(), b.high());
  }

  private static Support spanning(long... values) {
    LongSummaryStatistics all =
        Arrays.stream(values)
            .map(value -> Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value)))
            .summaryStatistics();
    return new Support((int) all.getMin(), (int) all.getMax(), all.getMax() - all.getMin());
  }
}
