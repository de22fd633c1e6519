package oddsmith.engine.optimiser;

import java.util.List;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;

/** The cost model of {@link IfConversion}: which branches of a routine cost more than both arms. */
final class BranchCosts {
  /** The longest statement that is converted, in estimated bytes. */
  private static final int LONGEST = 210;

  private final DiceTaint taint;

  BranchCosts(List<Stmt> body) {
    taint = new DiceTaint(body);
  }

  boolean favourConverting(Stmt statement) {
    boolean chooses =
        statement instanceof Stmt.If
            || statement instanceof Stmt.Switch
            || statement instanceof Stmt.Block;

    boolean assigns = statement instanceof Stmt.Assign assign && hasBranch(assign.value());
    return (assigns || (chooses && !onlyAsserts(statement)))
        && CodeSize.isWithin(statement, LONGEST)
        && (keepsTheBest(statement) || counts(statement) || taint.steers(statement));
  }

  private static boolean onlyAsserts(Stmt choice) {
    for (List<Stmt> arm : Walk.bodies(choice)) {
      for (Stmt statement : arm) {
        if (!(statement instanceof Stmt.Fail)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean hasBranch(Expr expr) {
    return Walk.anyPart(
        expr,
        part ->
            part instanceof Expr.Select
                || (part instanceof Expr.Binary binary && binary.op().shortCircuits()));
  }

  /**
   * Matches {@code if x > best { best = x ...}}, which is as unpredictable as a branch on a roll.
   */
  private static boolean keepsTheBest(Stmt statement) {
    return statement instanceof Stmt.If choice
        && choice.condition() instanceof Expr.Binary test
        && !choice.then().isEmpty()
        && choice.then().get(0) instanceof Stmt.Assign assign
        && assign.target().equals(test.right())
        && assign.value().equals(test.left());
  }

  /** Matches a branch that only sets a flag or adds a bonus, which costs as little either way. */
  private static boolean counts(Stmt statement) {
    return statement instanceof Stmt.If choice
        && choice.otherwise().isEmpty()
        && choice.then().size() == 1
        && choice.then().get(0) instanceof Stmt.Assign assign
        && (assign.value() instanceof Expr.Const
            || (assign.value() instanceof Expr.Binary sum
                && sum.op() == Op.SAFE_ADD
                && sum.right() instanceof Expr.Const));
  }
}
