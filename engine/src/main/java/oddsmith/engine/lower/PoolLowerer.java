package oddsmith.engine.lower;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.lower.build.Arguments;
import oddsmith.engine.lower.build.Sequence;
import oddsmith.engine.lower.build.TypeErrors;
import oddsmith.engine.lower.build.Types;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * Lowers what makes one list of dice from others: mixing, keeping and cancelling. Each list is new,
 * and highest first. They are built of minima, maxima and counts, which a sampled trial needn't
 * branch on, and which the exact evaluator settles face by face.
 */
final class PoolLowerer extends NodeLowerer {
  private final Span span;

  PoolLowerer(RoutineContext routine, Span span) {
    super(routine);
    this.span = span;
  }

  /** The dice of a term or a list, in any order; null if the expression is neither. */
  Value.@Nullable Cells unsorted(Expression written, @Nullable Type expected) {
    if (written instanceof Expression.Dice dice) {
      return new DiceLowerer(routine).pool(dice, expected);
    }
    if (written instanceof Expression.Kept kept) {
      return keptDice(kept);
    }
    Value value = routine.value(written, null);
    Type item = Types.itemOf(value.type());
    return item != null && item.isScalar() ? (Value.Cells) value : null;
  }

  private Value.Cells required(Expression written, @Nullable Type expected, String word) {
    Value.Cells dice = unsorted(written, expected);
    if (dice == null) {
      throw new DiagnosticException(
          written.span(),
          "`" + word + "` needs a dice term or a list of dice",
          "write `3d6` or `pool(d8, 2d6)`, say; a number counts as a die in square brackets, as in `[d8 + 1]`");
    }
    return dice;
  }

  /** The dice of a term or a list, highest first, in a list that nothing else can change. */
  Value.Cells sorted(Expression written, @Nullable Type expected, String word) {
    Value.Cells dice = required(written, expected, word);
    boolean isSorted =
        written instanceof Expression.Dice
            || written instanceof Expression.Kept
            || callOf("pool", written) != null
            || callOf("cancel", written) != null;
    return isSorted ? dice : inOrder(dice);
  }

  /** Null unless the expression calls the built-in of that name. */
  Expression.@Nullable Call callOf(String builtin, Expression written) {
    return written instanceof Expression.Call call
            && call.callee() instanceof Expression.Identifier name
            && name.text().equals(builtin)
            && !routine.isDeclared(builtin)
        ? call
        : null;
  }

  /** A copy, highest first. */
  Value.Cells inOrder(Value.Cells dice) {
    Sequence items = items(dice);
    Value.Cells list = empty(items.itemType(), items.capacity());
    each(items, die -> insert(items(list), die));
    return list;
  }

  /** {@code pool(d8, 2d6)}: all the dice of a call's arguments. */
  Value.Cells mixed(Expression.Call call, @Nullable Type expected, String word) {
    List<Expression> written = Arguments.unnamed(call, word);
    if (written.isEmpty()) {
      throw new DiagnosticException(Arguments.wrongCount(call, word, List.of("3d6")));
    }
    Value.Cells first = sorted(written.get(0), expected, word);
    List<Sequence> others = new ArrayList<>();
    long room = Types.capacityOf(first.type());
    for (Expression part : written.subList(1, written.size())) {
      others.add(like(first, part, word));
      room += others.get(others.size() - 1).capacity();
    }
    if (others.isEmpty()) {
      return first;
    }
    Types.requireFits(room, span);
    Value.Cells all = empty(items(first).itemType(), (int) room);
    each(items(first), die -> append(items(all), die));
    others.forEach(part -> each(part, die -> insert(items(all), die)));
    return all;
  }

  /** Sorted dice, which must have the same kind of face as some others. */
  Sequence like(Value.Cells others, Expression written, String word) {
    Sequence dice = items(sorted(written, others.type(), word));
    Type wanted = items(others).itemType();
    if (!dice.itemType().equals(wanted)) {
      throw new DiagnosticException(TypeErrors.mismatch(written.span(), wanted, dice.itemType()));
    }
    return dice;
  }

  /** {@code cancel(a, b)}: a die is left if it is further into its set than b has matches. */
  Value.Cells cancel(Expression.Call call) {
    List<Expression> written = Arguments.exactly(call, "cancel", "dice", "against");
    Value.Cells own = sorted(written.get(0), null, "cancel");
    Sequence against = like(own, written.get(1), "cancel");
    Value.Cells left = empty(against.itemType(), Types.capacityOf(own.type()));
    eachInItsSet(
        items(own),
        (die, place) -> {
          Expr matches = matches(against, against.size(), die);
          code.when(binary(Op.GREATER, place, matches), () -> append(items(left), die));
        });
    new MessageLowerer(routine).reading(left, span);
    return left;
  }

  /** {@code pool(d8, 2d6)kh2}, which is a total like any dice term unless a list is wanted. */
  Value kept(Expression.Kept kept, @Nullable Type expected) {
    Value.Cells dice = keptDice(kept);
    if (expected instanceof Type.ListType) {
      return dice;
    }
    if (!items(dice).itemType().equals(Type.INT)) {
      throw new DiagnosticException(
          span,
          "these faces aren't numbers, so they can't be added up",
          "for the dice themselves, write `pool(" + span.text() + ")`");
    }
    Local total = code.variable("", Type.INT, Expr.ZERO);
    each(items(dice), die -> code.set(total, binary(Op.ADD, total, die)));
    return Value.ofInt(total);
  }

  private Value.Cells keptDice(Expression.Kept kept) {
    Sequence dice = items(sorted(thinned(kept), null, kept.suffix().action()));
    DiceTerm.KeepOrDrop select =
        new SuffixLowerer(routine, dice.itemType()).keepOrDrop(kept.suffix(), kept.span());
    int most = select.keep() ? DiceLowerer.atMost(select.number()) : Integer.MAX_VALUE;
    int room = build.staging().fix(kept, Integer.class, () -> Math.min(dice.capacity(), most));
    Value.Cells list = empty(dice.itemType(), room);
    Expr above =
        select.highest()
            ? select.number()
            : code.pin(binary(Op.SAFE_SUBTRACT, dice.size(), select.number()));
    Op side = select.keep() == select.highest() ? Op.AT_MOST : Op.GREATER;
    code.count(
        Expr.ONE,
        dice.size(),
        span,
        rank ->
            code.when(
                binary(side, rank, above), () -> append(items(list), dice.item(rank).expr())));
    new MessageLowerer(routine).reading(list, kept.span());
    return list;
  }

  /**
   * The best two of a mixed pool are among the best two of each term, so each keeps no more. An
   * exploding term's hands could otherwise not be counted.
   */
  private Expression thinned(Expression.Kept kept) {
    Expression.Call pool = callOf("pool", kept.dice());
    Expression.Suffix keep = kept.suffix();
    if (pool == null
        || !keep.action().startsWith("k")
        || !(keep.number() instanceof Expression.Literal number)) {
      return kept.dice();
    }
    List<Expression.Argument> parts = new ArrayList<>();
    for (Expression.Argument part : pool.arguments()) {
      if (part.value() instanceof Expression.Dice dice
          && dice.suffixes().stream().anyMatch(Expression.Suffix::explodes)
          && (dice.suffixes().stream().anyMatch(Expression.Suffix::addsDice)
              || !(dice.count() instanceof Expression.Literal count)
              || count.value() > number.value())) {
        List<Expression.Suffix> suffixes = new ArrayList<>(dice.suffixes());
        suffixes.add(keep);
        Expression fewer =
            new Expression.Dice(dice.count(), dice.die(), dice.sides(), suffixes, dice.span());
        parts.add(new Expression.Argument(part.name(), fewer));
      } else {
        parts.add(part);
      }
    }
    return new Expression.Call(pool.callee(), parts, pool.span());
  }

  Value.Cells empty(Type itemType, int room) {
    return code.copy("", code.initial(new Type.ListType(itemType, Math.max(1, room)), span), span);
  }

  Sequence items(Value.Cells cells) {
    return new Sequence(cells, code, span);
  }

  void each(Sequence dice, Consumer<Expr> work) {
    code.count(Expr.ONE, dice.size(), span, i -> work.accept(code.pin(dice.item(i).expr())));
  }

  /** Goes through sorted dice, giving each with its place, from 1, among those that match it. */
  void eachInItsSet(Sequence dice, BiConsumer<Expr, Expr> work) {
    Local place = code.variable("", Type.INT, Expr.ZERO);
    Local last = code.variable("", Type.INT, Expr.ZERO);
    each(
        dice,
        die -> {
          Expr next = binary(Op.SAFE_ADD, place, Expr.ONE);
          code.set(place, FoldingBuilder.select(binary(Op.EQUAL, die, last), next, Expr.ONE));
          code.set(last, die);
          work.accept(die, place);
        });
  }

  Expr count(Sequence dice, Function<Expr, Expr> test) {
    Local passed = code.variable("", Type.INT, Expr.ZERO);
    each(dice, die -> code.set(passed, binary(Op.SAFE_ADD, passed, test.apply(die))));
    return passed;
  }

  /** How many of a list's first so many dice show a face. */
  Expr matches(Sequence dice, Expr first, Expr face) {
    Local found = code.variable("", Type.INT, Expr.ZERO);
    code.count(
        Expr.ONE,
        first,
        span,
        i -> {
          Expr same = binary(Op.EQUAL, dice.item(i).expr(), face);
          code.set(found, binary(Op.SAFE_ADD, found, same));
        });
    return found;
  }

  /**
   * Puts a die in its place in a sorted list that has room for it. Each place takes the die, kept
   * between two old neighbours, which is the form that the exact evaluator knows for a sort.
   */
  void insert(Sequence list, Expr die) {
    Local carried = code.variable("", list.itemType(), die);
    code.count(
        Expr.ONE,
        list.size(),
        span,
        i -> {
          Expr there = code.pin(list.item(i).expr());
          code.add(new Stmt.Store(list.placeOf(i), binary(Op.MAX, there, carried)));
          code.set(carried, binary(Op.MIN, there, die));
        });
    append(list, carried);
  }

  /** The list is known to have room, so this needs no check. */
  void append(Sequence list, Expr die) {
    Local last = new Local("", new Range(1, list.capacity()));
    code.set(
        last, binary(Op.MIN, binary(Op.SAFE_ADD, list.size(), Expr.ONE), number(list.capacity())));
    code.add(new Stmt.Store(list.placeOf(last), die));
    code.add(new Stmt.Store(list.start(), last));
  }

  private Expr binary(Op op, Expr left, Expr right) {
    return FoldingBuilder.binary(op, left, right, span);
  }
}
