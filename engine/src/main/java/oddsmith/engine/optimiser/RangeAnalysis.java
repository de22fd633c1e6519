package oddsmith.engine.optimiser;

import java.util.Collections;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.types.Range;

/**
 * Interval analysis of expressions: bounds on what one gives whenever it doesn't fail (Cousot and
 * Cousot, "Static Determination of Dynamic Properties of Programs", 1976).
 */
record RangeAnalysis(RangeEnvironment variables) implements Expr.Visitor<Range> {
  /** Looking through a longer table for its bounds would cost more than it saves. */
  private static final int LONGEST_TABLE = 8_192;

  static Range hull(Range a, Range b) {
    return new Range(Math.min(a.low(), b.low()), Math.max(a.high(), b.high()));
  }

  /** The intersection, or the first if that is empty, as it can be in unreachable code. */
  static Range meet(Range a, Range b) {
    Range common = new Range(Math.max(a.low(), b.low()), Math.min(a.high(), b.high()));
    return common.size() == 0 ? a : common;
  }

  private static Range apply(Op op, Range a, Range b) {
    return StridedInterval.of(op, StridedInterval.of(a), StridedInterval.of(b)).toRange();
  }

  Range of(Expr expr) {
    return expr.accept(this);
  }

  /** What a roll can give. */
  Range of(DiceTerm term) {
    Range legal = new Range(0, Limits.DICE_IN_A_TERM);
    Range count = term.addsDice() ? legal : meet(legal, of(term.count()));
    if (!(term.reading() instanceof DiceTerm.Sum)) {
      return new Range(0, count.high());
    }
    Range face =
        term.faces().isEmpty()
            ? new Range(1, Math.max(1, of(term.sides()).high()))
            : new Range(Collections.min(term.faces()), Collections.max(term.faces()));
    for (DiceTerm.Suffix suffix : term.suffixes()) {
      if (suffix instanceof DiceTerm.KeepOrDrop) {
        count = new Range(0, count.high());
      } else if (!(suffix instanceof DiceTerm.Reroll)) {
        return Range.ALL;
      }
    }
    return apply(Op.MULTIPLY, count, face);
  }

  @Override
  public Range visitConst(Expr.Const e) {
    return Range.of(e.value());
  }

  @Override
  public Range visitLocal(Local e) {
    return variables.ofVariable(e);
  }

  @Override
  public Range visitLoad(Expr.Load e) {
    return meet(e.range(), ofCell(e.place()));
  }

  @Override
  public Range visitBinary(Expr.Binary e) {
    return apply(e.op(), of(e.left()), of(e.right()));
  }

  @Override
  public Range visitSelect(Expr.Select e) {
    return hull(of(e.whenTrue()), of(e.whenFalse()));
  }

  @Override
  public Range visitRangeCheck(Expr.RangeCheck e) {
    return meet(of(e.value()), new Range(of(e.low()).low(), of(e.high()).high()));
  }

  private Range ofCell(Place place) {
    Storage table = place.storage();
    if (table.kind() != Storage.Kind.CONSTANT || table.size() > LONGEST_TABLE) {
      return Range.ALL;
    }
    Range offsets = meet(new Range(0, table.size() - 1), of(place.offset()));
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    for (int offset = offsets.low(); offset <= offsets.high(); offset++) {
      low = Math.min(low, table.constantAt(offset));
      high = Math.max(high, table.constantAt(offset));
    }
    return new Range(low, high);
  }
}
