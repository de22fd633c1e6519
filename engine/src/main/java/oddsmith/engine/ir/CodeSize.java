package oddsmith.engine.ir;

import java.util.List;

/** Upper estimates of the bytes of bytecode that IR compiles to, for inlining and outlining. */
public final class CodeSize {
  /** HotSpot compiles no method of over 8,000 bytes. */
  public static final int LONGEST_METHOD = 7_000;

  private static final int CALL = 32;
  private static final ExprSize EXPR_SIZE = new ExprSize();

  private CodeSize() {}

  public static int of(List<Stmt> body) {
    int size = 0;
    for (int i = 0; i < body.size(); i++) {
      size += of(body.get(i));
    }
    return size;
  }

  private static int of(Stmt statement) {
    int size = ofItself(statement);
    List<List<Stmt>> nested = Walk.bodies(statement);
    for (int i = 0; i < nested.size(); i++) {
      size += of(nested.get(i));
    }
    return size;
  }

  /** Whether the statement is at most this long. It stops looking once it isn't. */
  public static boolean isWithin(Stmt statement, int most) {
    int[] size = {0};
    return !Walk.any(List.of(statement), each -> (size[0] += ofItself(each)) > most);
  }

  /** The statement without those inside it. */
  public static int ofItself(Stmt statement) {
    Footprint footprint = Footprint.of(statement);
    int size = 4 + overhead(statement);
    for (int i = 0; i < footprint.places().size(); i++) {
      size += 8 + of(footprint.places().get(i).offset());
    }
    for (int i = 0; i < footprint.values().size(); i++) {
      size += 4 + of(footprint.values().get(i));
    }
    return size;
  }

  public static int of(Expr expr) {
    return expr.accept(EXPR_SIZE);
  }

  /** What a statement takes besides its operands and the statements inside it. */
  private static int overhead(Stmt statement) {
    if (statement instanceof Stmt.Switch choice) {
      int size = CALL;
      for (Stmt.Case each : choice.cases()) {
        size += 4 + 24 * each.ranges().size();
      }
      return size;
    }
    if (statement instanceof Stmt.Roll || statement instanceof Stmt.For) {
      return 2 * CALL;
    }
    boolean oneInstruction =
        statement instanceof Stmt.Assign
            || statement instanceof Stmt.Store
            || statement instanceof Stmt.If
            || statement instanceof Stmt.Guarded
            || statement instanceof Stmt.Block
            || statement instanceof Stmt.Break;
    return oneInstruction ? 0 : CALL;
  }

  private static final class ExprSize implements Expr.Visitor<Integer> {
    @Override
    public Integer visitConst(Expr.Const e) {
      return 3;
    }

    @Override
    public Integer visitLocal(Local e) {
      return 3;
    }

    @Override
    public Integer visitLoad(Expr.Load e) {
      return 6 + of(e.place().offset());
    }

    @Override
    public Integer visitBinary(Expr.Binary e) {
      boolean oneInstruction =
          e.op() == Op.SAFE_ADD || e.op() == Op.SAFE_SUBTRACT || e.op() == Op.SAFE_MULTIPLY;
      return (oneInstruction ? 1 : e.op().divides() ? 16 : 9) + of(e.left()) + of(e.right());
    }

    @Override
    public Integer visitSelect(Expr.Select e) {
      return 10 + of(e.condition()) + of(e.whenTrue()) + of(e.whenFalse());
    }

    @Override
    public Integer visitRangeCheck(Expr.RangeCheck e) {
      return 10 + of(e.value()) + of(e.low()) + of(e.high());
    }
  }
}
