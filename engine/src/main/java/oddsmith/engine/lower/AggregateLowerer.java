package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.binary;
import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Conversions;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.types.Type;

/** Lowers the aggregates over a range, enum, array or list: any, count, sum, best and the rest. */
final class AggregateLowerer extends NodeLowerer {
  private static final List<String> IN_BRACKETS =
      List.of("count", "sum", "min", "max", "all", "any");

  private final LoopLowerer loops;

  AggregateLowerer(RoutineContext routine) {
    super(routine);
    this.loops = routine.loops();
  }

  /**
   * The short forms {@code sum(xs)} and {@code count(x in xs)}, which are about the items
   * themselves.
   */
  Value overAll(String word, Expression argument, Span span) {
    Expression.Each each =
        argument instanceof Expression.Infix in
                && in.operator().equals("in")
                && in.left() instanceof Expression.Identifier item
            ? new Expression.Each(new Name(item.text(), item.span()), in.right(), null)
            : new Expression.Each(new Name(" item", argument.span()), argument, null);
    return lower(new Expression.Aggregate(new Name(word, span), each, null, null, span));
  }

  Value lower(Expression.Aggregate aggregate) {
    String word = aggregate.word().text();
    boolean takesValue = List.of("sum", "min", "max", "best").contains(word);
    // Only the form without brackets has `weighted by`.
    boolean weighted = word.equals("pick") && !aggregate.span().text().matches("(?s)pick\\s*\\(.*");
    if (!takesValue && !List.of("count", "all", "any", "pick").contains(word)) {
      throw new DiagnosticException(
          Diagnostic.error(aggregate.word().span(), "`" + word + "` can't go through items")
              .suggestOrList(word, IN_BRACKETS));
    }
    if (!takesValue && !weighted && aggregate.value() != null) {
      throw new DiagnosticException(
          aggregate.value().span(),
          "`" + word + "` takes a condition, not a value",
          "write `where` in place of the colon");
    }
    LoopLowerer.Source source = loops.source(aggregate.each().source());
    return switch (word) {
      case "any" -> any(aggregate, source);
      case "count", "sum" -> total(aggregate, source, word.equals("count"));
      case "min", "max" -> extreme(aggregate, source, word.equals("min") ? Op.MIN : Op.MAX);
      case "all" -> all(aggregate, source);
      default -> select(aggregate, source);
    };
  }

  private Value any(Expression.Aggregate aggregate, LoopLowerer.Source source) {
    Local found = code.variable("", Type.BOOL, Expr.ZERO);
    code.breakable(
        exit ->
            loops.over(
                source,
                aggregate.each(),
                aggregate.span(),
                item -> {
                  code.set(found, Expr.ONE);
                  code.add(new Stmt.Break(exit));
                }));
    return Value.ofBool(found);
  }

  private Value total(Expression.Aggregate aggregate, LoopLowerer.Source source, boolean counts) {
    Local total = code.variable("", Type.INT, Expr.ZERO);
    loops.over(
        source,
        aggregate.each(),
        aggregate.span(),
        item ->
            code.set(
                total,
                binary(
                    counts ? Op.SAFE_ADD : Op.ADD,
                    total,
                    counts ? Expr.ONE : amount(aggregate, item),
                    aggregate.span())));
    return Value.ofInt(total);
  }

  private Value extreme(Expression.Aggregate aggregate, LoopLowerer.Source source, Op op) {
    Span span = aggregate.span();
    Local found = code.variable("", Type.BOOL, Expr.ZERO);
    Local result =
        code.variable("", Type.INT, number(op == Op.MIN ? Integer.MAX_VALUE : Integer.MIN_VALUE));
    loops.over(
        source,
        aggregate.each(),
        span,
        item -> {
          code.set(result, binary(op, result, amount(aggregate, item), span));
          code.set(found, Expr.ONE);
        });
    code.failIf(
        FoldingBuilder.not(found, span),
        v ->
            Diagnostic.error(span, "`" + op.symbol() + "` has nothing to go through here")
                .help("test first with `any`"));
    return Value.ofInt(result);
  }

  private Expr amount(Expression.Aggregate aggregate, LoopLowerer.Item item) {
    return aggregate.value() != null
        ? routine.number(aggregate.value())
        : Conversions.convert(code, item.value(), Type.INT, aggregate.each().source().span())
            .expr();
  }

  private Value all(Expression.Aggregate aggregate, LoopLowerer.Source source) {
    Span span = aggregate.span();
    long room = build.staging().fix(aggregate.each(), Long.class, source::room);
    Types.requireFits(room * source.itemType().size(), span);
    Value.Cells list =
        code.copy(
            "",
            code.initial(new Type.ListType(source.itemType(), (int) Math.max(1, room)), span),
            span);
    Sequence passed = new Sequence(list, code, span);
    loops.over(
        source,
        aggregate.each(),
        span,
        item -> new ListLowerer(routine, span).add(passed, item.value(), "all(...)"));
    return list;
  }

  private Value select(Expression.Aggregate aggregate, LoopLowerer.Source source) {
    Span span = aggregate.span();
    Selector selector =
        new Selector(routine, source, aggregate.word().text(), aggregate.otherwise(), span);
    Expression score = aggregate.value();
    Selector.Candidates candidates = work -> loops.over(source, aggregate.each(), span, work);
    boolean picks = aggregate.word().text().equals("pick");
    if (picks && score != null) {
      return selector.weighted(candidates, score);
    }
    if (picks && aggregate.each().filter() == null) {
      return selector.anyOf(position -> position, chosen -> {});
    }
    return selector.first(
        candidates,
        score == null ? ScoreOrder.NONE : new ScoreOrder(score, true, routine),
        each -> routine.scalar(each, "a score").expr(),
        chosen -> {});
  }
}
