package oddsmith.engine.exact.cfg;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;

/**
 * Translates IR expressions to {@link CellExpr}s, folding constants and dropping range checks that
 * can't fail.
 */
final class CellExprBuilder implements Expr.Visitor<CellExpr> {
  private static final CellExpr FALSE = new CellExpr.Fixed(0);
  private static final CellExpr TRUE = new CellExpr.Fixed(1);

  private final CellAllocator frame;
  private final Budget budget;

  /** Variables that are known to hold a constant, or to have a narrow interval. */
  private final Map<Local, CellExpr> known = new HashMap<>();

  /** Where the storage parameters of inlined routines start. */
  private final Map<Storage, CellExpr> starts = new HashMap<>();

  CellExprBuilder(CellAllocator frame, Budget budget) {
    this.frame = frame;
    this.budget = budget;
  }

  void know(Local local, CellExpr value) {
    known.put(local, value);
  }

  void forget(Local local) {
    known.remove(local);
  }

  void knowStart(Storage parameter, CellExpr start) {
    starts.put(parameter, start);
  }

  CellExpr[] of(List<Expr> exprs) {
    CellExpr[] built = new CellExpr[exprs.size()];
    for (int i = 0; i < built.length; i++) {
      built[i] = of(exprs.get(i));
    }
    return built;
  }

  CellExpr of(Expr expr) {
    budget.spend(30);
    return expr.accept(this);
  }

  @Override
  public CellExpr visitConst(Expr.Const e) {
    return new CellExpr.Fixed(e.value());
  }

  @Override
  public CellExpr visitLocal(Local e) {
    CellExpr value = known.get(e);
    return value != null ? value : new CellExpr.Cell(frame.cell(e), StridedInterval.ANY);
  }

  @Override
  public CellExpr visitLoad(Expr.Load e) {
    return load(cells(e.place(), 1));
  }

  @Override
  public CellExpr visitBinary(Expr.Binary e) {
    return operation(e, of(e.left()), of(e.right()));
  }

  @Override
  public CellExpr visitSelect(Expr.Select e) {
    return choice(of(e.condition()), of(e.whenTrue()), of(e.whenFalse()));
  }

  @Override
  public CellExpr visitRangeCheck(Expr.RangeCheck e) {
    CellExpr value = of(e.value());
    CellExpr low = of(e.low());
    CellExpr high = of(e.high());
    boolean sure = value.interval().liesWithin(low.interval().high(), high.interval().low());
    return sure && !low.mayFail() && !high.mayFail()
        ? value
        : new CellExpr.RangeCheck(value, low, high, e.fault());
  }

  CellExpr operation(Expr.Binary written, CellExpr left, CellExpr right) {
    if (written.op() == Op.AND) {
      return choice(left, right, FALSE);
    } else if (written.op() == Op.OR) {
      return choice(left, TRUE, right);
    }
    if (left instanceof CellExpr.Fixed a && right instanceof CellExpr.Fixed b) {
      long result = written.op().apply(a.value, b.value);
      if (Op.fits(result)) {
        return new CellExpr.Fixed((int) result);
      }
    }
    return new CellExpr.Operation(written, left, right);
  }

  /** The run that starts at a place, and has no more than so many cells. */
  CellRange cells(Place place, long longest) {
    return cells(place.storage(), of(place.offset()), longest);
  }

  CellRange cells(Storage storage, CellExpr offset, long longest) {
    CellExpr start = starts.get(storage);
    if (start == null) {
      start = new CellExpr.Fixed(frame.start(storage));
    }
    CellExpr address =
        start instanceof CellExpr.Fixed a && offset instanceof CellExpr.Fixed b
            ? new CellExpr.Fixed(a.value + Math.max(0, Math.min(b.value, storage.size())))
            : new CellExpr.Offset(start, offset, storage.size());
    budget.spend(storage.size() / (address instanceof CellExpr.Fixed ? 64 : 4));
    int end = (int) start.interval().high() + storage.size();
    return new CellRange(address, (int) Math.max(0, Math.min(longest, storage.size())), end);
  }

  private CellExpr load(CellRange cell) {
    if (cell.fixedStart() < 0) {
      return new CellExpr.Lookup(cell);
    }
    OptionalInt constant = frame.constantAt(cell.fixedStart());
    return constant.isPresent()
        ? new CellExpr.Fixed(constant.getAsInt())
        : new CellExpr.Cell(cell.fixedStart(), StridedInterval.ANY);
  }

  private static CellExpr choice(CellExpr condition, CellExpr whenTrue, CellExpr whenFalse) {
    if (condition instanceof CellExpr.Fixed fixed) {
      return fixed.value != 0 ? whenTrue : whenFalse;
    }
    return new CellExpr.Select(condition, whenTrue, whenFalse);
  }
}
