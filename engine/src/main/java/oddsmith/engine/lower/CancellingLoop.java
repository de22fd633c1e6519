package oddsmith.engine.lower;

import java.util.List;
import java.util.Optional;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the loop idiom {@code for x in b { if x in a { a.remove(x) } }}, and lowers it as a
 * difference of multisets. Each removal moves items that the next must search, which the exact
 * evaluator can follow for only a few dice. Counts give the same list, and go face by face.
 */
final class CancellingLoop extends NodeLowerer {
  /** The list that loses items, and what else is done when an item is and isn't found in it. */
  private record Idiom(String list, List<Statement> onHit, List<Statement> onMiss) {}

  private final Statement.For loop;
  private final Span span;
  private final PoolLowerer pools;

  CancellingLoop(RoutineContext routine, Statement.For loop) {
    super(routine);
    this.loop = loop;
    this.span = loop.span();
    this.pools = new PoolLowerer(routine, span);
  }

  /** Gives false, having done nothing, unless the loop is the idiom and its lists are short. */
  boolean lower(LoopLowerer.Source source) {
    Idiom idiom = idiom();
    Scope.Binding binding = idiom == null ? null : scope.find(idiom.list());
    Value.Cells items = source.cells();
    // Nothing else in the loop can be another name for a part of a routine's own variable.
    if (idiom == null
        || items == null
        || binding == null
        || binding.role() != Scope.Role.VARIABLE
        || !(binding.value() instanceof Value.Cells own)
        || !(own.type() instanceof Type.ListType type)
        || !source.itemType().isScalar()
        || !source.itemType().equals(Types.itemOf(type))
        || Math.max(type.capacity(), source.room()) > Limits.UNSIZED_LIST) {
      return false;
    }
    Sequence list = pools.items(own);
    Sequence against = pools.items(pools.inOrder(items));
    Local size = code.variable("", Type.INT, list.size());
    pools.eachInItsSet(
        against,
        (item, place) -> {
          Expr found = code.pin(binary(Op.AT_MOST, place, pools.matches(list, list.size(), item)));
          code.set(size, binary(Op.SAFE_SUBTRACT, size, found));
          code.branch(found, lowered(idiom.onHit()), lowered(idiom.onMiss()));
        });
    Value.Cells left = pools.empty(source.itemType(), type.capacity());
    code.count(
        Expr.ONE,
        list.size(),
        span,
        i -> {
          Expr item = code.pin(list.item(i).expr());
          Expr place = pools.matches(list, i, item);
          Expr stays = binary(Op.GREATER, place, pools.matches(against, against.size(), item));
          code.when(stays, () -> pools.append(pools.items(left), item));
        });
    code.store(own.place(), left);
    // The same size, by a count that plainly doesn't depend on the order of either list.
    code.add(new Stmt.Store(list.start(), binary(Op.MAX, size, Expr.ZERO)));
    return true;
  }

  private List<Stmt> lowered(List<Statement> statements) {
    return code.block(
        () -> routine.block(new StatementBlock(statements, span), ExpectedType.NOTHING));
  }

  private @Nullable Idiom idiom() {
    List<Statement> body = loop.body().statements();
    Expression filter = loop.each().filter();
    if (filter != null) {
      return idiom(filter, body, List.of());
    }
    return body.size() == 1
            && body.get(0) instanceof Statement.Evaluate only
            && only.value() instanceof Expression.If test
        ? idiom(
            test.condition(),
            test.then().statements(),
            Optional.ofNullable(test.otherwise()).map(StatementBlock::statements).orElse(List.of()))
        : null;
  }

  private @Nullable Idiom idiom(Expression test, List<Statement> onHit, List<Statement> onMiss) {
    if (!(test instanceof Expression.Infix search)
        || !search.operator().equals("in")
        || !isItem(search.left())
        || !(search.right() instanceof Expression.Identifier list)
        || isItem(list)) {
      return null;
    }
    List<Statement> rest = onHit.stream().filter(each -> !removesFrom(list, each)).toList();
    return rest.size() == onHit.size() - 1
            && rest.stream().allMatch(this::counts)
            && onMiss.stream().allMatch(this::counts)
        ? new Idiom(list.text(), rest, onMiss)
        : null;
  }

  private boolean removesFrom(Expression.Identifier list, Statement statement) {
    return statement instanceof Statement.Evaluate evaluate
        && evaluate.value() instanceof Expression.Call call
        && call.callee() instanceof Expression.Dot method
        && method.name().text().equals("remove")
        && method.owner() instanceof Expression.Identifier owner
        && owner.text().equals(list.text())
        && call.arguments().size() == 1
        && call.arguments().get(0).name() == null
        && isItem(call.arguments().get(0).value());
  }

  /** Such as {@code cancelled += 1}, which comes to the same in any order. */
  private boolean counts(Statement statement) {
    return statement instanceof Statement.Assign assign
        && assign.operator().equals("+=")
        && assign.target() instanceof Expression.Identifier
        && !isItem(assign.target())
        && assign.value() instanceof Expression.Literal;
  }

  private boolean isItem(Expression expression) {
    return expression instanceof Expression.Identifier word
        && word.text().equals(loop.each().name().text());
  }

  private Expr binary(Op op, Expr left, Expr right) {
    return FoldingBuilder.binary(op, left, right, span);
  }
}
