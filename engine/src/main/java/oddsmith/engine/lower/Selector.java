package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Hand;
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
import org.jspecify.annotations.Nullable;

/** Selects one item of a source, for {@code best}, {@code pick} and {@code choose}. */
final class Selector extends NodeLowerer {
  /** The items that may be selected. */
  @FunctionalInterface
  interface Candidates {
    /** Emits a loop that does the work for each, with the item's name in scope. */
    void each(Consumer<LoopLowerer.Item> work);
  }

  private final LoopLowerer.Source source;
  private final String word;
  private final @Nullable Expression otherwise;
  private final Span span;

  Selector(
      RoutineContext routine,
      LoopLowerer.Source source,
      String word,
      @Nullable Expression otherwise,
      Span span) {
    super(routine);
    this.source = source;
    this.word = word;
    this.otherwise = otherwise;
    this.span = span;
  }

  /**
   * Any item, by one die.
   *
   * @param revise may put another position in place of the one rolled
   * @param after emits what follows a selection, but not an {@code else}
   */
  Value anyOf(Function<Expr, Expr> revise, Consumer<Value> after) {
    Value chosen = code.newSlot("", source.itemType(), span);
    List<Stmt> pick =
        code.block(
            () -> {
              Expr choices =
                  binary(
                      Op.ADD,
                      binary(Op.SUBTRACT, source.to(), source.from(), span),
                      Expr.ONE,
                      span);
              Expr steps = binary(Op.SAFE_ADD, code.rollDie(choices, true, span), number(-1), span);
              Expr position = revise.apply(binary(Op.SAFE_ADD, source.from(), steps, span));
              code.fill(chosen, itemAt(source.cells(), position));
              after.accept(chosen);
            });
    code.branch(binary(Op.AT_MOST, source.from(), source.to(), span), pick, ifNone(chosen));
    return chosen;
  }

  /**
   * An item by one die, on which each has as many faces as its weight. Nearly the same weights then
   * give nearly always the same item.
   */
  Value weighted(Candidates candidates, Expression weight) {
    WeightedPick die = new WeightedPick(routine, source, weight, span);
    List<Stmt> weighing = code.block(() -> candidates.each(die::weigh));
    Value.Cells cells = source.cells();
    Value.Cells items = cells == null ? null : code.safeFrom(weighing, cells, span);
    code.addAll(weighing);
    Value chosen = code.newSlot("", source.itemType(), span);
    Runnable pick =
        () -> {
          Expr position = binary(Op.SAFE_ADD, source.from(), die.roll(), span);
          code.fill(chosen, itemAt(items, position));
          new MessageLowerer(routine).reading(chosen, span);
        };
    code.branch(die.hasFaces(), code.block(pick), ifNone(chosen));
    return chosen;
  }

  private Value itemAt(Value.@Nullable Cells items, Expr position) {
    if (items == null) {
      return new Value.Scalar(source.itemType(), position);
    }
    return new Sequence(items, code, span).item(position);
  }

  /** The candidate that comes first in an order, with ties drawn by lot. */
  Value first(
      Candidates candidates,
      ScoreOrder order,
      Function<Expression, Expr> scoring,
      Consumer<Value> after) {
    Hand lots = new Hand(routine.name());
    code.add(new Stmt.NewLots(lots, code.hand()));
    Value chosen = code.newSlot("", source.itemType(), span);
    code.fill(chosen, code.initial(source.itemType(), span));
    Local rivals = code.variable("", Type.INT, Expr.ZERO);
    List<Expr> top = new ArrayList<>();
    order.last().forEach(score -> top.add(code.variable("", Type.INT, score)));
    Local leader =
        source.cells() == null ? (Local) chosen.expr() : code.variable("", Type.INT, Expr.ZERO);
    candidates.each(
        item -> {
          List<Expr> scores = new ArrayList<>();
          order.scores().forEach(score -> scores.add(code.pin(scoring.apply(score))));
          Runnable lead =
              () -> {
                code.fill(chosen, item.value());
                if (source.cells() != null) {
                  code.set(leader, item.position());
                }
              };
          Runnable tie =
              () -> {
                code.set(rivals, binary(Op.SAFE_ADD, rivals, Expr.ONE, span));
                Local wins = new Local("", Types.rangeOf(Type.BOOL));
                code.add(new Stmt.DrawLot(wins, lots, item.position(), leader, rivals));
                code.when(wins, lead);
              };
          Runnable overtake =
              () -> {
                for (int i = 0; i < top.size(); i++) {
                  code.set((Local) top.get(i), scores.get(i));
                }
                code.set(rivals, Expr.ONE);
                lead.run();
              };
          code.branch(
              order.ties(scores, top, span),
              code.block(tie),
              scores.isEmpty()
                  ? List.of()
                  : code.block(() -> code.when(order.precedes(scores, top, span), overtake)));
        });
    code.branch(
        binary(Op.EQUAL, rivals, Expr.ZERO, span),
        ifNone(chosen),
        code.block(() -> after.accept(chosen)));
    return chosen;
  }

  private List<Stmt> ifNone(Value chosen) {
    // The fault outlives the lowering, so it mustn't hold on to this object.
    Diagnostic empty =
        Diagnostic.error(span, "`" + word + "` has nothing to choose from: the choice is empty")
            .help("add `else` and a value for that case");
    return code.block(
        () -> {
          if (otherwise != null) {
            code.fill(chosen, routine.value(otherwise, Value.typeOf(chosen)));
          } else {
            code.fail(v -> empty);
          }
        });
  }
}
