package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.select;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers the numbers that are read off a list of dice. */
final class PoolReadings extends NodeLowerer {
  private final PoolLowerer pools;
  private final Span span;

  PoolReadings(RoutineContext routine, Span span) {
    super(routine);
    this.pools = new PoolLowerer(routine, span);
    this.span = span;
  }

  /** {@code count(dice >= 4)}; null if what is tested isn't a list. */
  @Nullable Value count(Expression.Infix written, boolean negated) {
    Expression.Call pool = pools.callOf("pool", written.left());
    List<Expression> parts = pool == null ? List.of() : Arguments.unnamed(pool, "pool");
    if (!parts.isEmpty() && parts.stream().allMatch(Expression.Dice.class::isInstance)) {
      // Counting each term needs no list, whose length an explosion would leave open.
      List<Expression.Dice> terms = parts.stream().map(Expression.Dice.class::cast).toList();
      Value passed =
          new DiceLowerer(routine).count(terms, written.operator(), written.right(), negated);
      return shown(code.pin(passed.expr()));
    }
    Value.Cells dice = pools.unsorted(written.left(), null);
    if (dice == null) {
      return null;
    }
    SuffixLowerer faces = new SuffixLowerer(routine, pools.items(dice).itemType());
    List<DiceTerm.Test> tests = new ArrayList<>();
    List<Stmt> working =
        code.block(() -> tests.add(faces.test(written.operator(), written.right())));
    Sequence items = pools.items(code.safeFrom(working, dice, span));
    code.addAll(working);
    DiceTerm.Test test = tests.get(0);
    return shown(
        pools.count(
            items,
            die -> {
              Expr within = Expr.ZERO;
              for (DiceTerm.Band band : test.bands()) {
                Expr inBand =
                    band.low().equals(band.high())
                        ? binary(Op.EQUAL, die, band.low())
                        : FoldingBuilder.within(die, band.low(), band.high(), span);
                within = code.small(binary(Op.OR, within, inBand));
              }
              return test.negated() == negated ? within : FoldingBuilder.not(within, span);
            }));
  }

  Value largestSet(Expression.Call call) {
    Sequence dice = pools.items(pools.mixed(call, null, "largest_set"));
    Local largest = code.variable("", Type.INT, Expr.ZERO);
    pools.eachInItsSet(dice, (die, place) -> code.set(largest, binary(Op.MAX, largest, place)));
    return shown(largest);
  }

  Value longestRun(Expression.Call call) {
    Sequence dice = pools.items(pools.mixed(call, null, "longest_run"));
    Local longest = code.variable("", Type.INT, Expr.ZERO);
    Local run = code.variable("", Type.INT, Expr.ZERO);
    Local last = code.variable("", Type.INT, Expr.ZERO);
    pools.each(
        dice,
        die -> {
          Expr follows = binary(Op.EQUAL, die, binary(Op.SAFE_SUBTRACT, last, Expr.ONE));
          Expr moved = select(follows, binary(Op.SAFE_ADD, run, Expr.ONE), Expr.ONE);
          code.set(run, select(binary(Op.EQUAL, die, last), binary(Op.MAX, run, Expr.ONE), moved));
          code.set(last, die);
          code.set(longest, binary(Op.MAX, longest, run));
        });
    return shown(longest);
  }

  /** {@code pairs_won(a, b)}: highest against highest, until either runs out. */
  Value pairsWon(Expression.Call call) {
    List<Expression> written = Arguments.exactly(call, "pairs_won", "dice", "against");
    Value.Cells first = pools.sorted(written.get(0), null, "pairs_won");
    Sequence own = pools.items(first);
    Sequence against = pools.like(first, written.get(1), "pairs_won");
    Local won = code.variable("", Type.INT, Expr.ZERO);
    code.count(
        Expr.ONE,
        binary(Op.MIN, own.size(), against.size()),
        span,
        pair -> {
          Expr wins = binary(Op.GREATER, own.item(pair).expr(), against.item(pair).expr());
          code.set(won, binary(Op.SAFE_ADD, won, wins));
        });
    return shown(won);
  }

  private Value shown(Expr number) {
    new MessageLowerer(routine).reading(Value.ofInt(number), span);
    return Value.ofInt(number);
  }

  private Expr binary(Op op, Expr left, Expr right) {
    return FoldingBuilder.binary(op, left, right, span);
  }
}
