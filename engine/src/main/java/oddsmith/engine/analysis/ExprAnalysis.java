package oddsmith.engine.analysis;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Narrowing;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;

/** Evaluates expressions, places and dice over abstract values, for one call of a routine. */
final class ExprAnalysis {
  private final AbstractMemory memory;

  /** The caller's cells behind each storage parameter. */
  private final Map<Storage, Region> borrowed;

  ExprAnalysis(AbstractMemory memory, Map<Storage, Region> borrowed) {
    this.memory = memory;
    this.borrowed = borrowed;
  }

  AbstractValue of(Expr expr, AbstractState state) {
    return expr.accept(
        new Expr.Visitor<AbstractValue>() {
          @Override
          public AbstractValue visitConst(Expr.Const e) {
            return AbstractValue.constant(e.value());
          }

          @Override
          public AbstractValue visitLocal(Local e) {
            return state.of(e);
          }

          @Override
          public AbstractValue visitLoad(Expr.Load e) {
            Region region = region(e.place(), state);
            AbstractValue held = memory.load(region).within(e.range().low(), e.range().high());
            boolean fixed = region.storage().kind() == Storage.Kind.CONSTANT;
            return fixed ? held : held.withSummands(Set.of(region));
          }

          @Override
          public AbstractValue visitBinary(Expr.Binary e) {
            return AbstractValue.apply(e.op(), e.left().accept(this), e.right().accept(this));
          }

          @Override
          public AbstractValue visitSelect(Expr.Select e) {
            AbstractValue test = e.condition().accept(this);
            if (test.chanceOf(true) == 0 || test.chanceOf(false) == 0) {
              return (test.chanceOf(true) == 0 ? e.whenFalse() : e.whenTrue()).accept(this);
            }
            AbstractValue otherwise = e.whenFalse().accept(this);
            return e.whenTrue().accept(this).join(otherwise, test.chanceOf(true), test.isRandom());
          }

          @Override
          public AbstractValue visitRangeCheck(Expr.RangeCheck e) {
            long low = e.low().accept(this).range().low();
            return e.value().accept(this).within(low, e.high().accept(this).range().high());
          }
        });
  }

  Region region(Place place, AbstractState state) {
    AbstractValue offset = of(place.offset(), state);
    Region start = borrowed.get(place.storage());
    Offsets inside = offset.asOffsets().within(place.storage().size());
    return (start != null ? start : new Region(place.storage(), Offsets.ZERO, false))
        .plus(inside, offset.isRandom());
  }

  /** One die of a term. */
  AbstractValue die(DiceTerm term, AbstractState state) {
    AbstractValue sides = of(term.sides(), state);
    StridedInterval faces =
        term.faces().isEmpty()
            ? StridedInterval.between(1, sides.range().high())
            : StridedInterval.between(Collections.min(term.faces()), Collections.max(term.faces()));
    double top = term.faces().isEmpty() ? sides.mean() + sides.step() : faces.high();
    double typical =
        term.faces().isEmpty()
            ? (1 + sides.mean()) / 2
            : term.faces().stream().mapToInt(face -> face).average().orElseThrow();
    boolean grows = false;
    boolean falls = false;
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (suffix instanceof DiceTerm.Explode explode && !explode.separate()) {
        grows = true;
        falls |= (explode.test() == null ? faces.high() : faces.low()) < 0;
      }
    }
    if (grows) {
      StridedInterval open =
          StridedInterval.between(falls ? Integer.MIN_VALUE : faces.low(), Integer.MAX_VALUE);
      return AbstractValue.of(open, typical, Math.max(Math.abs(top), top - faces.low()));
    }
    return AbstractValue.of(faces, typical, top - faces.low());
  }

  /**
   * What a term gives. Its dice are independent, so a step is one die, or a step in their number.
   */
  AbstractValue of(DiceTerm term, AbstractState state) {
    AbstractValue count = of(term.count(), state).within(0, Limits.DICE_IN_A_TERM);
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (suffix instanceof DiceTerm.KeepOrDrop select) {
        AbstractValue some = AbstractValue.apply(Op.MIN, count, of(select.number(), state));
        count =
            select.keep()
                ? some
                : AbstractValue.apply(Op.SUBTRACT, count, some).within(0, Limits.DICE_IN_A_TERM);
      } else if (suffix instanceof DiceTerm.Explode explode && explode.separate()) {
        long most = explode.once() ? 2 * count.range().high() : Limits.DICE_IN_A_TERM;
        count =
            AbstractValue.of(
                StridedInterval.between(count.range().low(), most),
                count.mean(),
                Math.max(1, count.step()));
      }
    }
    if (term.reading() instanceof DiceTerm.Sorted sorted) {
      return count.within(0, sorted.room()).withSummands(Set.of());
    }
    AbstractValue each =
        term.reading() instanceof DiceTerm.Sum
            ? die(term, state)
            : AbstractValue.uniform(StridedInterval.TRUTH, 1);
    return AbstractValue.of(
        StridedInterval.between(
            Math.min(
                count.range().low() * each.range().low(),
                count.range().high() * each.range().low()),
            Math.max(
                count.range().low() * each.range().high(),
                count.range().high() * each.range().high())),
        count.mean() * each.mean(),
        Math.max(each.step(), count.step() * (Math.abs(each.mean()) + each.step() / 2)));
  }

  /** Narrows the variables that a condition tests, given how it came out. */
  void assume(Expr condition, boolean truth, AbstractState state) {
    new Narrowing(
            expr -> of(expr, state).range(), (expr, low, high) -> narrow(expr, low, high, state))
        .assume(condition, truth);
  }

  void narrow(Expr expr, long low, long high, AbstractState state) {
    if (expr instanceof Local local) {
      AbstractValue known = state.of(local);
      if (low <= known.range().high() && known.range().low() <= high) {
        state.locals.put(local, known.within(low, high));
      }
    }
  }
}
