package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import java.util.IdentityHashMap;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Expr;

/** Stores intermediate values in cells of their own, so that the cells they came from can die. */
final class Temporaries {
  /** Stands for an owner by its identity, where equal statements must get cells of their own. */
  static final class Saved {
    final Object owner;

    private Saved(Object owner) {
      this.owner = owner;
    }
  }

  private final CellAllocator frame;
  private final CellExprBuilder exprs;
  private final InstructionBuffer code;
  private final Budget budget;
  private final boolean checksUnread;
  private final IdentityHashMap<Object, Saved> owners = new IdentityHashMap<>();

  Temporaries(
      CellAllocator frame, CellExprBuilder exprs, InstructionBuffer code, CfgOptions options) {
    this.frame = frame;
    this.exprs = exprs;
    this.code = code;
    budget = options.budget();
    checksUnread = options.checksUnread();
  }

  /**
   * Works out a long expression a part at a time, so that in {@code a + b + c} the states of {@code
   * a} and {@code b} merge before {@code c} multiplies them.
   */
  CellExpr inStages(Expr expr) {
    if (!(expr instanceof Expr.Binary binary)) {
      return exprs.of(expr);
    }
    CellExpr left = inStages(binary.left());
    boolean mayBeSkipped = binary.op().shortCircuits();
    CellExpr right = mayBeSkipped ? exprs.of(binary.right()) : inStages(binary.right());
    int leftCells = cellsRead(left);
    int rightCells = cellsRead(right);
    if (leftCells > 1 && rightCells > 0) {
      left = saved(binary.left(), "", left);
    }
    if (rightCells > 1 && leftCells > 0 && !mayBeSkipped) {
      right = saved(binary.right(), "", right);
    }
    return exprs.operation(binary, left, right);
  }

  private int cellsRead(CellExpr expr) {
    budget.spend(expr.size() + frame.size() / 64);
    BitSet cells = new BitSet();
    expr.markReads(cells);
    return cells.cardinality();
  }

  /**
   * Evaluates an expression at this point, into a cell that is keyed by the identity of its owner.
   */
  CellExpr saved(Object owner, String name, CellExpr value) {
    if (value instanceof CellExpr.Fixed) {
      return value;
    }
    int cell = cellOf(owner, name);
    code.add(
        new Deterministic.Write(
            CellRange.at(cell), value, checksUnread ? null : new Deterministic.NoOp()));
    return heldIn(cell, value);
  }

  private int cellOf(Object owner, String name) {
    return frame.cells(owners.computeIfAbsent(owner, Saved::new), name, 1);
  }

  static CellExpr heldIn(int cell, CellExpr value) {
    return value instanceof CellExpr.Fixed ? value : new CellExpr.Cell(cell, value.interval());
  }
}
