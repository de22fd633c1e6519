package oddsmith.engine.lower;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.syntax.StatementBlock;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Lowers loops, and the walk over a range, enum, array or list that aggregates share with them. */
final class LoopLowerer extends NodeLowerer {
  /** What is gone through: the numbers from one to another, or the items of some cells. */
  record Source(Type itemType, Expr from, Expr to, Value.@Nullable Cells cells) {
    /** How long a list of its items must be. */
    long room() {
      if (cells != null) {
        return Types.capacityOf(cells.type());
      }
      return from instanceof Expr.Const low && to instanceof Expr.Const high
          ? new Range(low.value(), high.value()).size()
          : Limits.UNSIZED_LIST;
    }
  }

  /** One turn's item, and its place in the source. */
  record Item(Value value, Expr position) {}

  /** What is done for the item at a position. */
  private record Turn(Local position, List<Stmt> body) {}

  private record Exits(Label loop, Label turn) {}

  private final Deque<Exits> enclosing = new ArrayDeque<>();

  LoopLowerer(RoutineContext routine) {
    super(routine);
  }

  void forLoop(Statement.For loop) {
    Optional<Source> source = build.attemptValue(() -> source(loop.each().source()));
    if (source.isEmpty()) {
      scope.inner(
          () -> {
            scope.declare(loop.each().name(), null, Scope.Role.ITEM);
            return turn(new Label(), loop.body());
          });
      return;
    }
    if (new CancellingLoop(routine, loop).lower(source.get())) {
      return;
    }
    code.breakable(
        exit ->
            over(
                source.get(),
                loop.each(),
                loop.span(),
                item -> code.addAll(turn(exit, loop.body()))));
  }

  void repeat(Statement.Repeat loop) {
    Expr times = build.attemptValue(() -> routine.number(loop.times())).orElse(Expr.ZERO);
    code.breakable(
        exit ->
            code.count(
                Expr.ONE, times, loop.span(), counter -> code.addAll(turn(exit, loop.body()))));
  }

  void whileLoop(Statement.While loop) {
    code.breakable(
        exit ->
            code.add(
                new Stmt.Loop(
                    code.block(
                        () -> {
                          code.branch(
                              routine.condition(loop.condition()),
                              List.of(),
                              List.of(new Stmt.Break(exit)));
                          code.addAll(turn(exit, loop.body()));
                        }),
                    loop.span())));
  }

  void leave(boolean wholeLoop, Span span) {
    Exits exits = enclosing.peek();
    if (exits == null) {
      throw new DiagnosticException(
          span, "`" + span.text() + "` isn't inside a loop", "`return` leaves a rule");
    }
    code.add(new Stmt.Break(wholeLoop ? exits.loop() : exits.turn()));
  }

  private List<Stmt> turn(Label exit, StatementBlock block) {
    Exits exits = new Exits(exit, new Label());
    enclosing.push(exits);
    try {
      return ControlFlow.labelled(
          exits.turn(), code.block(() -> routine.block(block, ExpectedType.NOTHING)));
    } finally {
      enclosing.pop();
    }
  }

  Source source(Expression written) {
    Span span = written.span();
    if (written instanceof Expression.RangeLiteral range) {
      List<Value> ends = new OperatorLowerer(routine).alike(range.low(), range.high(), span);
      Type type = ends.get(0).type();
      if (!type.isScalar() || type.equals(Type.BOOL)) {
        throw new DiagnosticException(TypeErrors.mismatch(range.low().span(), Type.INT, type));
      }
      List<Expr> bounds = Value.exprs(ends);
      return new Source(type, code.pin(bounds.get(0)), code.pin(bounds.get(1)), null);
    }
    Type.EnumType members = names.enumNamed(written);
    if (members != null) {
      return new Source(
          members, Expr.ZERO, FoldingBuilder.number(members.members().size() - 1), null);
    }
    Value value =
        written instanceof Expression.Tuple several
            ? new ConstructorLowerer(routine).sequence(several.items(), null, span)
            : written instanceof Expression.Kept
                ? new PoolLowerer(routine, span).sorted(written, null, "in")
                : routine.value(written, null);
    Type type = value.type();
    if (!(value instanceof Value.Cells cells) || Types.itemOf(type) == null) {
      throw new DiagnosticException(
          span,
          "expected a range, an enum, an array or a list to go through, but this is "
              + TypeErrors.describe(type),
          "to count, write a range such as `1.."
              + (type.equals(Type.INT) ? span.text() : "6")
              + "`");
    }
    Sequence items = new Sequence(cells, code, span);
    return new Source(
        items.itemType(),
        Expr.ONE,
        code.pin(items.size()),
        new Value.Cells(type, items.start(), cells.fresh()));
  }

  /** Goes through the source, doing the work for each item that passes the filter. */
  void over(Source source, Expression.Each each, Span span, Consumer<Item> work) {
    Expression filter = each.filter();
    over(
        source,
        each.name(),
        () -> filter == null ? Expr.ONE : routine.condition(filter),
        span,
        work);
  }

  void over(Source source, Name name, Supplier<Expr> filter, Span span, Consumer<Item> work) {
    Turn turn = turnOver(source, name, filter, span, work);
    code.add(new Stmt.For(turn.position(), source.from(), source.to(), turn.body(), span));
  }

  /** Goes through only those items whose positions are listed. */
  void overPositions(Source source, Sequence positions, Name name, Span span, Consumer<Item> work) {
    Turn turn = turnOver(source, name, () -> Expr.ONE, span, work);
    code.count(
        Expr.ONE,
        positions.size(),
        span,
        next -> {
          code.set(turn.position(), positions.item(next).expr());
          code.addAll(turn.body());
        });
  }

  private Turn turnOver(
      Source source, Name itemName, Supplier<Expr> filter, Span span, Consumer<Item> work) {
    Value.Cells cells = source.cells();
    String name = itemName.text();
    Local counter =
        new Local(
            cells == null ? name : "",
            cells == null
                ? Types.rangeOf(source.itemType())
                : new Range(1, Types.capacityOf(cells.type())),
            cells == null ? source.itemType() : Type.INT);
    Value item =
        cells == null
            ? new Value.Scalar(source.itemType(), counter)
            : code.newSlot(name, source.itemType(), span);
    Value named =
        item instanceof Value.Cells slot ? new Value.Cells(slot.type(), slot.place(), false) : item;
    List<Stmt> turn =
        scope.inner(
            () ->
                code.block(
                    () -> {
                      scope.declare(itemName, named, Scope.Role.ITEM);
                      code.when(filter.get(), () -> work.accept(new Item(named, counter)));
                    }));
    if (cells != null) {
      Sequence items = new Sequence(code.safeFrom(turn, cells, span), code, span);
      turn.addAll(0, code.block(() -> code.fill(item, items.item(counter))));
    }
    return new Turn(counter, turn);
  }
}
