package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;
import static oddsmith.engine.ir.FoldingBuilder.rangeCheck;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Type;

/** The die of a weighted {@code pick}, which is read by inverting the cumulative weights. */
final class WeightedPick extends NodeLowerer {
  private static final int MOST_UNROLLED = 64;

  private final LoopLowerer.Source source;
  private final Expression weight;
  private final Span span;
  private final Sequence weights;
  private final Local total;

  WeightedPick(RoutineContext routine, LoopLowerer.Source source, Expression weight, Span span) {
    super(routine);
    this.source = source;
    this.weight = weight;
    this.span = span;
    long room = Math.max(1, build.staging().fix(span, Long.class, source::room));
    Types.requireFits(room, span);
    Value zeros = code.initial(new Type.ArrayType(Type.INT, (int) room, null), span);
    weights = new Sequence(code.copy("", zeros, span), code, span);
    total = code.variable("", Type.INT, Expr.ZERO);
  }

  Expr hasFaces() {
    return binary(Op.GREATER, total, Expr.ZERO, span);
  }

  /** Gives an item its faces. One that is never weighed has none. */
  void weigh(LoopLowerer.Item item) {
    Span where = weight.span();
    Expr own = code.pin(routine.number(weight));
    Expr spare = binary(Op.SAFE_SUBTRACT, number(Integer.MAX_VALUE), total, span);
    Expr legal =
        code.pin(
            rangeCheck(
                own,
                Expr.ZERO,
                spare,
                v ->
                    v[0] < 0
                        ? Diagnostic.error(where, "a weight can't be negative: " + v[0])
                            .help("keep it at 0 or more with `max(0, ...)`")
                        : Diagnostic.error(
                                where,
                                "these weights add up to more than 2,147,483,647, which is an overflow")
                            .help("only their proportions matter, so divide them all")));
    Expr steps = binary(Op.SUBTRACT, item.position(), source.from(), span);
    Expr place =
        rangeCheck(
            binary(Op.ADD, steps, Expr.ONE, span),
            Expr.ONE,
            number(weights.capacity()),
            v ->
                Diagnostic.error(
                        where, "a range whose ends can change has room for " + v[2] + " weights")
                    .help("give it fixed ends, and leave items out with `where`"));
    code.add(new Stmt.Store(weights.placeOf(code.pin(place)), legal));
    code.set(total, binary(Op.SAFE_ADD, total, legal, span));
  }

  /** Rolls the die, and gives how many items' faces lie below the roll. */
  Expr roll() {
    int most = weights.capacity() - 1;
    Local passed = code.variable("", Type.INT, Expr.ZERO);
    Local upTo = code.variable("", Type.INT, Expr.ZERO);
    Function<Expr, Expr> through =
        place -> {
          code.set(upTo, binary(Op.SAFE_ADD, upTo, weights.item(place).expr(), span));
          return code.pin(upTo);
        };
    // With its thresholds in variables, the exact evaluator needn't list the die's faces.
    List<Expr> thresholds = new ArrayList<>();
    for (int place = 1; place <= most && most <= MOST_UNROLLED; place++) {
      thresholds.add(through.apply(number(place)));
    }
    Local ticket = code.rollDie(total, false, span);
    Consumer<Expr> pass =
        threshold ->
            code.set(
                passed,
                binary(Op.SAFE_ADD, passed, binary(Op.GREATER, ticket, threshold, span), span));
    thresholds.forEach(pass);
    if (most > MOST_UNROLLED) {
      Expr last = binary(Op.SUBTRACT, source.to(), source.from(), span);
      code.count(
          Expr.ONE,
          binary(Op.MIN, last, number(most), span),
          span,
          place -> pass.accept(through.apply(place)));
    }
    return passed;
  }
}
