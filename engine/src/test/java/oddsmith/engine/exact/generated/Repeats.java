package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes up loops, and the statements that rearrange a list. */
final class Repeats {
  private final Author author;

  Repeats(Author author) {
    this.author = author;
  }

  Action loop(int depth) {
    if (author.times > 4) {
      return null;
    }
    if (author.oneIn(2) && author.affordsEndless()) {
      return endless(depth);
    }
    return switch (author.between(0, 3)) {
      case 0 -> repeat(depth);
      case 1 -> bounded(depth);
      default -> forEach(depth);
    };
  }

  private Action body(int turns, Author.Variable item, boolean distinct, int depth) {
    Actions actions = author.actions;
    boolean inLoop = actions.inLoop;
    Author.Variable key = actions.key;
    actions.inLoop = true;
    actions.key = distinct && author.times == 1 ? item : null;
    Action body =
        author.within(turns, item == null ? List.of() : List.of(item), () -> actions.block(depth));
    actions.inLoop = inLoop;
    actions.key = key;
    return body;
  }

  private static Action.Exit whileHolds(BooleanSupplier condition, Supplier<Action.Exit> turn) {
    while (condition.getAsBoolean()) {
      Action.Exit exit = turn.get();
      if (exit == Action.Exit.BREAK || exit == Action.Exit.RETURN) {
        return exit == Action.Exit.BREAK ? Action.Exit.NEXT : exit;
      }
    }
    return Action.Exit.NEXT;
  }

  private Action repeat(int depth) {
    Term count = author.oneIn(2) ? Term.number(2) : author.terms.of(Kind.INT, 0).folded(0, 2);
    Action body = body(2, null, false, depth);
    return new Action(
        "repeat " + count.at(Term.OR) + " " + body.braced(),
        play -> {
          int[] left = {count.number(play)};
          return whileHolds(() -> left[0]-- > 0, () -> body.run(play));
        });
  }

  private Action forEach(int depth) {
    QueryGenerator.Each each = author.queries.each(author.anyKind(), author.oneIn(3), 1);
    Action body = body(each.most(), each.item(), each.distinct(), depth);
    return new Action(
        "for " + each.text() + " " + body.braced(),
        play -> {
          Iterator<Object> items = each.items().apply(play).iterator();
          return whileHolds(
              items::hasNext,
              () -> each.admits(play, items.next()) ? body.run(play) : Action.Exit.NEXT);
        });
  }

  private Action bounded(int depth) {
    Author.Variable turn = new Author.Variable(author.name("t"), Kind.INT, false, false);
    Term condition = author.within(3, List.of(), () -> author.terms.of(Kind.BOOL, 1));
    return counting(turn, 3, condition, Term.number(1), body(3, turn, true, depth));
  }

  /** A loop that may stand still, and so comes back to its states, or that only chance ends. */
  private Action endless(int depth) {
    Author.Variable turn = new Author.Variable(author.name("t"), Kind.INT, false, false);
    Term always = Term.atom("true", play -> 1);
    return switch (author.between(0, 2)) {
      case 0 ->
          counting(
              turn, 2, always, unbounded("d{0, 1, 2, 2}", 0, 1, 2, 2), body(3, turn, false, depth));
      case 1 ->
          counting(
              turn,
              1,
              always,
              unbounded("d{-1, 2, 3, 3}", -1, 2, 3, 3),
              body(3, turn, false, depth));
      default ->
          counting(
              turn,
              1_000_000,
              unbounded("chance(1, 3)", 1, 0, 0),
              Term.number(1),
              body(2, turn, true, depth));
    };
  }

  static Term unbounded(String text, int... faces) {
    return Term.atom(
        text,
        play -> {
          play.goRoundAgain();
          return faces[play.choose(faces.length)];
        });
  }

  private Action counting(Author.Variable turn, int limit, Term condition, Term step, Action body) {
    String name = turn.name();
    author.scope.add(turn);
    Action turnText = new Action(name + " += " + step.text() + "\n" + body.text(), body.meaning());
    return new Action(
        "var "
            + name
            + " = 0\nwhile "
            + name
            + " < "
            + limit
            + " and "
            + condition.at(Term.NOT)
            + " "
            + turnText.braced(),
        play -> {
          play.declare(name, 0);
          Slot counter = play.variable(name);
          return whileHolds(
              () -> (Integer) counter.get() < limit && condition.holds(play),
              () -> {
                counter.set((Integer) counter.get() + step.number(play));
                return body.run(play);
              });
        });
  }

  Action listChange() {
    boolean bag = !author.oneIn(3);
    Places.Place list = author.places.any(bag ? Kind.BAG : Kind.TRIO, true);
    if (list == null) {
      return null;
    }
    int form = author.between(0, bag ? 10 : 3);
    return switch (form) {
      case 0 ->
          method(
              list, "sort()", (play, items) -> items.sort(Comparator.comparing(x -> (Integer) x)));
      case 1 -> method(list, "reverse()", (play, items) -> Collections.reverse(items));
      case 2 -> author.affords(bag ? 12 : 6) ? method(list, "shuffle()", Repeats::shuffle) : null;
      case 3 -> sortBy(list);
      case 4 -> method(list, "clear()", (play, items) -> items.clear());
      case 5 -> remove(list);
      case 6, 7 -> take(list, form == 6 && author.affords(3));
      default -> add(list);
    };
  }

  private static Action method(
      Places.Place list, String call, BiConsumer<Playthrough, List<Object>> change) {
    return Action.simple(
        list.text() + "." + call, play -> change.accept(play, list.in(play).items()));
  }

  private static void shuffle(Playthrough play, List<Object> items) {
    List<Object> deck = new ArrayList<>(items);
    items.clear();
    while (!deck.isEmpty()) {
      items.add(deck.remove(play.choose(deck.size())));
    }
  }

  private Action sortBy(Places.Place list) {
    Author.Variable item = new Author.Variable(author.name("x"), Kind.INT, false, false);
    Ranking order =
        Ranking.of(
            author,
            false,
            () ->
                author.within(
                    3, List.of(item), () -> author.gently(() -> author.terms.of(Kind.INT, 1))));
    return Action.simple(
        "sort " + item.name() + " in " + list.text() + " by " + order.text(),
        play -> {
          List<Object> items = list.in(play).items();
          List<Map.Entry<long[], Object>> scored = new ArrayList<>();
          for (Object value : items) {
            play.declare(item.name(), value);
            scored.add(Map.entry(order.key().apply(play), value));
          }
          scored.sort(Map.Entry.comparingByKey(Ranking.ORDER));
          for (int i = 0; i < items.size(); i++) {
            items.set(i, scored.get(i).getValue());
          }
        });
  }

  private Action add(Places.Place list) {
    Term value = author.gently(() -> author.terms.of(Kind.INT, 1));
    Action add =
        method(
            list,
            "add(" + value.text() + ")",
            (play, items) -> {
              items.add(value.value(play));
              if (items.size() > Kind.BAG_SIZE) {
                throw new Playthrough.Fault("is full");
              }
            });
    return guarded(list, ".size < 4", items -> items.size() < Kind.BAG_SIZE, add);
  }

  private Action remove(Places.Place list) {
    Integer value = author.between(0, 3);
    Action remove =
        method(
            list,
            "remove(" + value + ")",
            (play, items) -> {
              if (!items.remove(value)) {
                throw new Playthrough.Fault("no such item");
              }
            });
    Term present =
        Term.test(
            value + " in " + list.text(),
            Term.COMPARISON,
            play -> list.in(play).items().contains(value));
    return author.takesRisk() ? remove : Action.when(present, remove);
  }

  private Action take(Places.Place list, boolean atRandom) {
    Places.Place target = author.calmly(() -> author.places.any(Kind.INT, true));
    if (target == null) {
      return null;
    }
    Action take =
        Action.simple(
            target.text() + " = " + list.text() + (atRandom ? ".draw()" : ".remove_at(1)"),
            play -> {
              Slot slot = target.in(play);
              List<Object> items = list.in(play).items();
              if (items.isEmpty()) {
                throw new Playthrough.Fault("is empty");
              }
              slot.set(items.remove(atRandom ? play.choose(items.size()) : 0));
            });
    return guarded(list, ".size > 0", items -> !items.isEmpty(), take);
  }

  private Action guarded(
      Places.Place list, String test, Predicate<List<Object>> passes, Action action) {
    Term guard =
        Term.test(list.text() + test, Term.COMPARISON, play -> passes.test(list.in(play).items()));
    return author.takesRisk() ? action : Action.when(guard, action);
  }
}
