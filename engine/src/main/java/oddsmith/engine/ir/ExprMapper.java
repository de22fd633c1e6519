package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * Copies statements and expressions as they are. A subclass changes the parts that it overrides.
 */
public abstract class ExprMapper implements Rewrite.Parts, Expr.Visitor<Expr> {
  /** How many of the operands around the one in hand may be skipped. */
  private int doubts;

  /** The statement, with its own parts and those of the statements inside it changed. */
  public Stmt statement(Stmt original) {
    return Rewrite.bodies(Rewrite.parts(original, this), this::statements);
  }

  public List<Stmt> statements(List<Stmt> body) {
    List<Stmt> changed = new ArrayList<>();
    body.forEach(original -> changed.add(statement(original)));
    return changed;
  }

  @Override
  public Expr expr(Expr expr) {
    return expr.accept(this);
  }

  @Override
  public Place place(Place place) {
    return new Place(place.storage(), expr(place.offset()));
  }

  @Override
  public Hand hand(Hand hand) {
    return hand;
  }

  @Override
  public Local target(Local target) {
    return target;
  }

  @Override
  public Expr visitConst(Expr.Const e) {
    return e;
  }

  @Override
  public Expr visitLocal(Local e) {
    return e;
  }

  @Override
  public Expr visitLoad(Expr.Load e) {
    return FoldingBuilder.load(place(e.place()), e.range());
  }

  @Override
  public Expr visitBinary(Expr.Binary e) {
    Expr left = expr(e.left());
    Expr right = e.op().shortCircuits() ? skippable(e.right()) : expr(e.right());
    return FoldingBuilder.binary(e.op(), left, right, e.span());
  }

  @Override
  public Expr visitSelect(Expr.Select e) {
    return FoldingBuilder.select(
        expr(e.condition()), skippable(e.whenTrue()), skippable(e.whenFalse()));
  }

  @Override
  public Expr visitRangeCheck(Expr.RangeCheck e) {
    return FoldingBuilder.rangeCheck(expr(e.value()), expr(e.low()), expr(e.high()), e.fault());
  }

  /** Whether the expression in hand is evaluated whenever its statement is. */
  protected final boolean isCertain() {
    return doubts == 0;
  }

  private Expr skippable(Expr operand) {
    doubts++;
    Expr changed = expr(operand);
    doubts--;
    return changed;
  }
}
