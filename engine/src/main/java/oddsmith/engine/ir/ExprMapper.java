package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * Copies statements and expressions as they are. A subclass changes the parts that it overrides.
 */
public abstract class ExprMapper implements Rewrite.Parts, Expr.Visitor<Expr> {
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
    return FoldingBuilder.binary(e.op(), expr(e.left()), expr(e.right()), e.span());
  }

  @Override
  public Expr visitSelect(Expr.Select e) {
    return FoldingBuilder.select(expr(e.condition()), expr(e.whenTrue()), expr(e.whenFalse()));
  }

  @Override
  public Expr visitRangeCheck(Expr.RangeCheck e) {
    return FoldingBuilder.rangeCheck(expr(e.value()), expr(e.low()), expr(e.high()), e.fault());
  }
}
