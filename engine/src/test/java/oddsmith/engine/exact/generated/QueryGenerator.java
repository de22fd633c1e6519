package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes up the expressions that go through a range, an enum, an array or a list. */
final class QueryGenerator {
  /** {@code x in xs where cond}. */
  record Each(
      Author.Variable item,
      String text,
      int most,
      boolean distinct,
      Function<Playthrough, List<Object>> items,
      Term filter) {
    /** Gives the item its name, and says whether it passes. */
    boolean admits(Playthrough play, Object value) {
      play.declare(item.name(), value);
      return filter == null || filter.holds(play);
    }
  }

  private final Author author;

  QueryGenerator(Author author) {
    this.author = author;
  }

  /** Something to go through, whose items are of this kind if they can be. */
  Each each(Kind wanted, boolean filtered, int depth) {
    Kind whole = wanted == Kind.UNIT ? Kind.SQUAD : author.oneOf(List.of(Kind.TRIO, Kind.BAG));
    Places.Place place =
        wanted == Kind.UNIT || author.oneIn(2) ? author.places.any(whole, false) : null;
    Kind kind =
        wanted == Kind.SUIT ? wanted : place != null && whole == Kind.SQUAD ? Kind.UNIT : Kind.INT;
    String source = "Suit";
    Function<Playthrough, List<Object>> items = play -> List.of(0, 1, 2);
    if (kind != Kind.SUIT && place != null) {
      source = place.text();
      items = play -> Slot.parts(place.in(play).get());
    } else if (kind != Kind.SUIT) {
      int low = author.between(0, 1);
      Term high =
          author.oneIn(2) ? Term.number(low + 2) : author.terms.of(Kind.INT, 0).folded(0, low + 2);
      source = low + ".." + high.at(Term.SUM);
      items =
          play -> new ArrayList<>(IntStream.rangeClosed(low, high.number(play)).boxed().toList());
    }
    Author.Variable item = new Author.Variable(author.name("x"), kind, false, false);
    Term filter =
        filtered ? author.within(3, List.of(item), () -> author.terms.of(Kind.BOOL, depth)) : null;
    String text = item.name() + " in " + source + (filtered ? " where " + filter.at(Term.OR) : "");
    return new Each(item, text, 3, kind == Kind.SUIT || place == null, items, filter);
  }

  Term giving(Kind kind, int depth) {
    return switch (kind) {
      case INT -> author.oneIn(3) ? choice(kind, depth) : author.oneIn(4) ? ofABag() : total(depth);
      case BOOL -> any(depth);
      case SUIT, UNIT -> choice(kind, depth);
      default -> null;
    };
  }

  Term all() {
    Each each = each(Kind.INT, true, 1);
    return Term.atom(
        "all(" + each.text() + ")",
        play ->
            new ArrayList<>(
                each.items().apply(play).stream().filter(x -> each.admits(play, x)).toList()));
  }

  private Term ofABag() {
    Places.Place bag = author.places.any(Kind.BAG, false);
    if (bag == null) {
      return null;
    }
    if (author.oneIn(2)) {
      return Term.atom(bag.text() + ".size", play -> bag.in(play).items().size());
    }
    int place = author.between(1, 2);
    Term item = Places.item(bag, Term.number(place), 1).read();
    if (author.takesRisk()) {
      return item;
    }
    return new Term(
        "if " + bag.text() + ".size >= " + place + " { " + item.text() + " } else { 0 }",
        Term.OPEN,
        play -> bag.in(play).items().size() >= place ? item.value(play) : 0);
  }

  private Term any(int depth) {
    Each each = each(author.anyKind(), true, depth);
    return Term.test(
        "any " + each.text(),
        Term.OPEN,
        play -> each.items().apply(play).stream().anyMatch(x -> each.admits(play, x)));
  }

  private Term total(int depth) {
    String word = author.oneOf(List.of("count", "sum", "sum", "min", "max"));
    boolean extreme = word.startsWith("m");
    Each each =
        extreme && !author.takesRisk()
            ? each(Kind.SUIT, false, depth)
            : each(author.anyKind(), word.equals("count") || author.oneIn(2), depth);
    Term amount = word.equals("count") ? Term.number(1) : score(each, depth);
    return Term.atom(
        word + "(" + each.text() + (word.equals("count") ? "" : ": " + amount.text()) + ")",
        play -> {
          Integer total = extreme ? null : (Integer) 0;
          for (Object item : each.items().apply(play)) {
            if (each.admits(play, item)) {
              int value = amount.number(play);
              int before = total == null ? value : total;
              total =
                  switch (word) {
                    case "min" -> Math.min(before, value);
                    case "max" -> Math.max(before, value);
                    default -> Term.apply("+", before, value);
                  };
            }
          }
          if (total == null) {
            throw new Playthrough.Fault("nothing to go through");
          }
          return total;
        });
  }

  private Term score(Each each, int depth) {
    return author.within(each.most(), List.of(each.item()), () -> author.terms.of(Kind.INT, depth));
  }

  private Term choice(Kind kind, int depth) {
    if (!author.affords(2.5)) {
      return null;
    }
    Each each = each(kind, author.oneIn(2), depth);
    if (each.item().kind() != kind) {
      return null;
    }
    if (author.oneIn(4)) {
      return weighted(each, depth);
    }
    Ranking order = author.oneIn(3) ? null : Ranking.of(author, true, () -> score(each, depth));
    Term otherwise = author.takesRisk() ? null : author.terms.of(kind, 0);
    return new Term(
        (order == null ? "pick " + each.text() : "best " + each.text() + " by " + order.text())
            + (otherwise == null ? "" : " else " + otherwise.at(Term.OR)),
        Term.OPEN,
        play -> {
          TreeMap<long[], List<Object>> byScore = new TreeMap<>(Ranking.ORDER);
          for (Object item : each.items().apply(play)) {
            if (each.admits(play, item)) {
              byScore
                  .computeIfAbsent(
                      order == null ? new long[0] : order.key().apply(play),
                      key -> new ArrayList<>())
                  .add(item);
            }
          }
          if (byScore.isEmpty() && otherwise == null) {
            throw new Playthrough.Fault("nothing to choose");
          }
          if (byScore.isEmpty()) {
            return otherwise.value(play);
          }
          List<Object> rivals = byScore.firstEntry().getValue();
          return rivals.get(play.choose(rivals.size()));
        });
  }

  private Term weighted(Each each, int depth) {
    Term weight = score(each, depth).folded(0, 2);
    Term otherwise = author.terms.of(each.item().kind(), 0);
    return new Term(
        "pick %s weighted by %s else %s"
            .formatted(each.text(), weight.text(), otherwise.at(Term.OR)),
        Term.OPEN,
        play -> {
          List<Object> tickets = new ArrayList<>();
          for (Object item : each.items().apply(play)) {
            if (each.admits(play, item)) {
              tickets.addAll(Collections.nCopies(weight.number(play), item));
            }
          }
          return tickets.isEmpty()
              ? otherwise.value(play)
              : tickets.get(play.choose(tickets.size()));
        });
  }
}
