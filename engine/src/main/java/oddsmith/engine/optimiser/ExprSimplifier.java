package oddsmith.engine.optimiser;

import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.SmallIntegers;
import oddsmith.engine.ir.Speculation;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.types.Range;

/**
 * Copies an expression under a substitution, folding constants and dropping the checks that can't
 * fail.
 *
 * @param speculative whether cells are taken to hold {@link SmallIntegers}
 */
record ExprSimplifier(Substitution names, RangeEnvironment ranges, boolean speculative)
    implements Expr.Visitor<Expr>, Rewrite.Parts {
  @Override
  public Expr expr(Expr expr) {
    Expr simple = expr.accept(this);
    if (simple instanceof Expr.Const) {
      return simple;
    }
    Range range = ranges.of(simple);
    return range.size() == 1 && !Speculation.canFail(simple)
        ? FoldingBuilder.number(range.low())
        : simple;
  }

  @Override
  public Place place(Place place) {
    return names.place(place.storage(), expr(place.offset()));
  }

  @Override
  public Hand hand(Hand hand) {
    return names.hand(hand);
  }

  @Override
  public Local target(Local target) {
    return names.written(target);
  }

  @Override
  public Expr visitConst(Expr.Const e) {
    return e;
  }

  @Override
  public Expr visitLocal(Local e) {
    return names.read(e);
  }

  @Override
  public Expr visitLoad(Expr.Load e) {
    return load(place(e.place()), e.range());
  }

  /**
   * Nothing is guessed of a table or a setting. The guess could fold away every mention of it, and
   * the machine checks only those that the code mentions.
   */
  Expr load(Place place, Range range) {
    boolean guessed = speculative && !place.storage().isReadOnly();
    return FoldingBuilder.load(
        place, guessed ? RangeAnalysis.meet(range, SmallIntegers.RANGE) : range);
  }

  /** A simplified value, guarded if storing it might break the guess that cells are small. */
  Expr storable(Expr value) {
    Range range = ranges.of(value);
    return !speculative || (SmallIntegers.holds(range.low()) && SmallIntegers.holds(range.high()))
        ? value
        : SmallIntegers.guard(value);
  }

  @Override
  public Expr visitBinary(Expr.Binary e) {
    Op op = e.op();
    Expr left = expr(e.left());
    Expr right = expr(e.right());
    if (op != Op.MIN && op != Op.MAX && op.unchecked() == op) {
      return FoldingBuilder.binary(op, left, right, e.span());
    }
    Range a = ranges.of(left);
    Range b = ranges.of(right);
    if (op == Op.MIN || op == Op.MAX) {
      boolean leftIsLower = a.high() <= b.low();
      boolean rightIsLower = b.high() <= a.low();
      if ((op == Op.MIN ? leftIsLower : rightIsLower) && !Speculation.canFail(right)) {
        return left;
      }
      if ((op == Op.MIN ? rightIsLower : leftIsLower) && !Speculation.canFail(left)) {
        return right;
      }
    }
    boolean fits = StridedInterval.of(op, StridedInterval.of(a), StridedInterval.of(b)).fits();
    return FoldingBuilder.binary(fits ? op.unchecked() : op, left, right, e.span());
  }

  @Override
  public Expr visitSelect(Expr.Select e) {
    return FoldingBuilder.select(expr(e.condition()), expr(e.whenTrue()), expr(e.whenFalse()));
  }

  @Override
  public Expr visitRangeCheck(Expr.RangeCheck e) {
    Expr value = expr(e.value());
    Expr low = expr(e.low());
    Expr high = expr(e.high());
    Range range = ranges.of(value);
    boolean within = ranges.of(low).high() <= range.low() && range.high() <= ranges.of(high).low();
    return within && !Speculation.canFail(low) && !Speculation.canFail(high)
        ? value
        : new Expr.RangeCheck(value, low, high, e.fault());
  }
}
