package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;

/** The lexicographic order that the scores after a {@code by} put items in. */
final class ScoreOrder {
  /** The order in which all items tie. */
  static final ScoreOrder NONE = new ScoreOrder();

  private final List<Expression> scores = new ArrayList<>();

  /** For each score, the comparison that holds if its left side comes first. */
  private final List<Op> ahead = new ArrayList<>();

  private ScoreOrder() {}

  /** Takes which way a score goes if it doesn't say. */
  ScoreOrder(Expression by, boolean highestFirst, RoutineContext routine) {
    for (Expression.Score score :
        by instanceof Expression.Scores several
            ? several.scores()
            : List.of(new Expression.Score("", by))) {
      String direction = score.direction();
      Expression value = score.value();
      // The parser must read `highest (a + b)` as a call, since a pack may have such a rule.
      if (direction.isEmpty()
          && value instanceof Expression.Call call
          && call.callee() instanceof Expression.Identifier word
          && List.of("highest", "lowest").contains(word.text())
          && routine.names().signatureOf(call) == null
          && !routine.isDeclared(word.text())) {
        direction = word.text();
        value = Arguments.exactly(call, direction, "score").get(0);
      }
      scores.add(value);
      boolean highest = direction.isEmpty() ? highestFirst : direction.equals("highest");
      ahead.add(highest ? Op.GREATER : Op.LESS);
    }
  }

  List<Expression> scores() {
    return scores;
  }

  /** Scores that no item comes after. */
  List<Expr> last() {
    return ahead.stream()
        .<Expr>map(op -> new Expr.Const(op == Op.GREATER ? Integer.MIN_VALUE : Integer.MAX_VALUE))
        .toList();
  }

  Expr ties(List<Expr> one, List<Expr> other, Span span) {
    Expr all = Expr.ONE;
    for (int i = 0; i < one.size(); i++) {
      all = binary(Op.AND, all, binary(Op.EQUAL, one.get(i), other.get(i), span), span);
    }
    return all;
  }

  /** Whether one item's scores put it before another's. */
  Expr precedes(List<Expr> one, List<Expr> other, Span span) {
    int last = one.size() - 1;
    Expr first = binary(ahead.get(last), one.get(last), other.get(last), span);
    for (int i = last - 1; i >= 0; i--) {
      first =
          FoldingBuilder.select(
              binary(Op.EQUAL, one.get(i), other.get(i), span),
              first,
              binary(ahead.get(i), one.get(i), other.get(i), span));
    }
    return first;
  }
}
