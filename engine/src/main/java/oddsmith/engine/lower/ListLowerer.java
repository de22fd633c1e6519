package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import oddsmith.engine.analysis.ShuffleLeaks;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** Lowers what changes a list or reorders an array. */
final class ListLowerer extends NodeLowerer {
  private static final List<String> REORDERING =
      List.of("shuffle", "shuffle_face_up", "sort", "reverse");
  private static final List<String> RESIZING =
      List.of("add", "remove", "remove_at", "draw", "clear");

  private final Span span;

  ListLowerer(RoutineContext routine, Span span) {
    super(routine);
    this.span = span;
  }

  Value call(Expression.Dot callee, Expression.Call call) {
    String method = callee.name().text();
    String name = callee.owner().span().text();
    if (!REORDERING.contains(method) && !RESIZING.contains(method)) {
      throw unknown(callee);
    }
    Sequence items = changeable(callee.owner());
    if (RESIZING.contains(method) && !items.isList()) {
      throw new DiagnosticException(
          callee.span(),
          "`" + name + "` is an array, whose size is fixed",
          "declare it as a list, with `[up to " + items.capacity() + "]`");
    }
    if (method.equals("draw") && !call.arguments().isEmpty()) {
      throw new DiagnosticException(
          call.span(),
          "`draw` gives one item, and takes nothing in its brackets",
          "for several, write `repeat 3 { hand.add(" + name + ".draw()) }`");
    }
    boolean takesOne = List.of("add", "remove", "remove_at").contains(method);
    List<Expression> arguments =
        takesOne ? Arguments.exactly(call, method, "item") : Arguments.exactly(call, method);
    switch (method) {
      case "add" -> add(items, routine.value(arguments.get(0), items.itemType()), name);
      case "remove" -> remove(items, routine.value(arguments.get(0), items.itemType()), name);
      case "remove_at" -> {
        return take(items, code.pin(items.checked(routine.number(arguments.get(0)), name, span)));
      }
      case "draw" -> {
        code.failIf(
            binary(Op.EQUAL, items.size(), Expr.ZERO),
            v -> Diagnostic.error(span, "`" + name + "` is empty, so there is nothing to draw"));
        Value card = take(items, code.rollDie(items.size(), true, span));
        new MessageLowerer(routine).drawn(card, name, span);
        return card;
      }
      case "clear" -> code.add(new Stmt.Clear(items.start(), plus(items.cellsOf(items.size()), 1)));
      case "shuffle" -> {
        routine
            .choices()
            .addShuffle(new ShuffleLeaks.Shuffle(name, items.start(), items.cells(), span));
        shuffle(items);
      }
      case "shuffle_face_up" -> shuffle(items);
      case "reverse" -> reverse(items);
      default -> sort(items, callee.owner().span());
    }
    return Value.Absent.NOTHING;
  }

  private RuntimeException unknown(Expression.Dot callee) {
    Name method = callee.name();
    if (callee.owner() instanceof Expression.Identifier owner
        && scope.find(owner.text()) == null
        && names.symbol(owner) == null) {
      Diagnostic error =
          Diagnostic.error(
              owner.span(),
              "there is no list, chart or library called `" + owner.text() + "` here");
      return names.unknown(
          owner.text(),
          method.text().equals("at")
              ? error.suggest(owner.text(), names.namesOf(Symbol::isChart))
              : error.help("a bundled library is loaded with `use \"std/" + owner.text() + "\"`"));
    }
    List<String> known = new ArrayList<>(RESIZING);
    known.addAll(REORDERING);
    Diagnostic error =
        Diagnostic.error(
            method.span(),
            "`" + callee.owner().span().text() + "` has nothing called `" + method + "` to call");
    String list = callee.owner().span().text();
    return new DiagnosticException(
        switch (method.text()) {
          case "size" -> error.help("write `.size` without brackets");
          case "is_empty", "empty" -> error.help("write `" + list + ".size == 0`");
          case "contains" -> error.help("write `item in " + list + "`");
          case "count" -> error.help("write `count(item in " + list + " where ...)`");
          case "add_all" -> error.help("write `for item in others { " + list + ".add(item) }`");
          default -> error.suggestOrList(method.text(), known);
        });
  }

  private Sequence changeable(Expression owner) {
    Value value = new AccessLowerer(routine).changeable(owner);
    Type type = value.type();
    if (!(value instanceof Value.Cells cells) || Types.itemOf(type) == null) {
      throw new DiagnosticException(
          owner.span(), "expected a list or an array, but this is " + TypeErrors.describe(type));
    }
    return new Sequence(cells, code, span);
  }

  void add(Sequence list, Value item, String name) {
    add(
        list,
        item,
        v ->
            Diagnostic.error(
                    span,
                    "the list `"
                        + name
                        + "` is full: it has room for "
                        + Spelling.counted(v[2], "item"))
                .help("declare it with a larger size"));
  }

  void add(Sequence list, Value item, Fault full) {
    Value held = code.pin(item);
    Expr last =
        code.pin(
            FoldingBuilder.rangeCheck(
                plus(list.size(), 1), Expr.ONE, number(list.capacity()), full));
    code.store(list.placeOf(last), held);
    code.add(new Stmt.Store(list.start(), last));
  }

  /** The number of the first item that equals the value, or 0. */
  Expr find(Sequence items, Value value) {
    Value sought = code.pin(value);
    Local found = code.variable("", Type.INT, Expr.ZERO);
    code.breakable(
        exit ->
            code.count(
                Expr.ONE,
                items.size(),
                span,
                i ->
                    code.when(
                        new OperatorLowerer(routine).equal(items.item(i), sought, span),
                        () -> {
                          code.set(found, i);
                          code.add(new Stmt.Break(exit));
                        })));
    return found;
  }

  private void remove(Sequence list, Value item, String name) {
    Expr found = find(list, item);
    code.failIf(
        binary(Op.EQUAL, found, Expr.ZERO),
        v ->
            Diagnostic.error(span, "`" + name + "` holds no such item to remove")
                .help("test first with `item in " + name + "`"));
    close(list, found);
  }

  private Value take(Sequence list, Expr number) {
    Value taken = code.newSlot("", list.itemType(), span);
    code.fill(taken, list.item(number));
    close(list, number);
    return taken;
  }

  /** Removes an item by moving the later ones up. */
  private void close(Sequence list, Expr gap) {
    Expr last = code.pin(list.size());
    code.when(
        binary(Op.LESS, gap, last),
        () ->
            code.add(
                new Stmt.Copy(
                    list.placeOf(gap),
                    list.placeOf(plus(gap, 1)),
                    list.cellsOf(binary(Op.SAFE_SUBTRACT, last, gap)))));
    code.add(new Stmt.Clear(list.placeOf(last), list.cellsOf(Expr.ONE)));
    code.add(new Stmt.Store(list.start(), plus(last, -1)));
  }

  /** The Fisher-Yates shuffle. */
  private void shuffle(Sequence items) {
    code.count(
        number(2), items.size(), span, last -> swap(items, last, code.rollDie(last, true, span)));
  }

  private void reverse(Sequence items) {
    Expr end = code.pin(plus(items.size(), 1));
    code.count(
        Expr.ONE,
        binary(Op.DIVIDE, items.size(), number(2)),
        span,
        i -> swap(items, i, position(items, binary(Op.SAFE_SUBTRACT, end, i))));
  }

  private void sort(Sequence items, Span owner) {
    if (!items.itemType().isScalar()) {
      throw new DiagnosticException(
          span,
          "these items have no order of their own",
          "write `sort x in " + owner.text() + " by ...`");
    }
    insertionSort(
        List.of(items), List.of(items), (one, other) -> binary(Op.LESS, one.get(0), other.get(0)));
  }

  /** {@code sort x in xs by score}. Each score is worked out once. */
  void sortBy(Statement.Sort sort) {
    Sequence items = changeable(sort.items());
    Value zeros = code.initial(new Type.ArrayType(Type.INT, items.capacity(), null), span);
    ScoreOrder order = new ScoreOrder(sort.score(), false, routine);
    List<Sequence> scores = new ArrayList<>();
    order
        .scores()
        .forEach(score -> scores.add(new Sequence(code.copy("", zeros, span), code, span)));
    Type type =
        items.isList()
            ? new Type.ListType(items.itemType(), items.capacity())
            : new Type.ArrayType(items.itemType(), items.capacity(), null);
    LoopLowerer.Source source =
        new LoopLowerer.Source(
            items.itemType(),
            Expr.ONE,
            code.pin(items.size()),
            new Value.Cells(type, items.start(), false));
    routine
        .loops()
        .over(
            source,
            new Expression.Each(sort.name(), sort.items(), null),
            span,
            item -> {
              for (int i = 0; i < scores.size(); i++) {
                Value score = routine.scalar(order.scores().get(i), "a score");
                code.store(scores.get(i).placeOf(item.position()), score);
              }
            });
    List<Sequence> moved = new ArrayList<>(List.of(items));
    moved.addAll(scores);
    insertionSort(scores, moved, (one, other) -> order.precedes(one, other, span));
  }

  /**
   * Moves the items of each sequence as sorting the keys would. The first sequence gives the size.
   */
  private void insertionSort(
      List<Sequence> keys,
      List<Sequence> moved,
      BiFunction<List<Expr>, List<Expr>, Expr> precedes) {
    code.count(
        number(2),
        moved.get(0).size(),
        span,
        next ->
            code.breakable(
                settled ->
                    code.count(
                        Expr.ONE,
                        plus(next, -1),
                        span,
                        back -> {
                          Expr before = position(keys.get(0), binary(Op.SAFE_SUBTRACT, next, back));
                          Expr after = position(keys.get(0), plus(before, 1));
                          Expr moves = precedes.apply(keysAt(keys, after), keysAt(keys, before));
                          code.when(
                              FoldingBuilder.not(moves, span),
                              () -> code.add(new Stmt.Break(settled)));
                          moved.forEach(sequence -> swap(sequence, before, after));
                        })));
  }

  private static List<Expr> keysAt(List<Sequence> keys, Expr position) {
    return keys.stream().map(key -> FoldingBuilder.load(key.placeOf(position))).toList();
  }

  /** A valid index, in a local whose range says so, since range analysis couldn't prove it. */
  private Expr position(Sequence items, Expr number) {
    Local position = new Local("", new Range(1, Math.max(1, items.capacity())));
    code.set(position, number);
    return position;
  }

  private void swap(Sequence items, Expr first, Expr second) {
    Value held = code.newSlot("", items.itemType(), span);
    code.fill(held, items.item(first));
    code.store(items.placeOf(first), items.item(second));
    code.store(items.placeOf(second), held);
  }

  private Expr plus(Expr number, int more) {
    return FoldingBuilder.binary(Op.SAFE_ADD, number, number(more), span);
  }

  private Expr binary(Op op, Expr left, Expr right) {
    return FoldingBuilder.binary(op, left, right, span);
  }
}
