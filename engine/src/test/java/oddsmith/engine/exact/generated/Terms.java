package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Makes up expressions of each type. */
final class Terms {
  private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=");

  private final Author author;

  Terms(Author author) {
    this.author = author;
  }

  Term of(Kind kind, int depth) {
    Term term = null;
    if (depth <= 0) {
      term = author.oneIn(3) ? rolled(kind) : null;
    } else if (author.oneIn(5)) {
      term = author.invocations.giving(kind, depth - 1);
    } else if (author.oneIn(10)) {
      term = author.oneIn(2) ? conditional(kind, depth - 1) : match(kind, depth - 1);
    } else if (author.oneIn(6)) {
      term = author.queries.giving(kind, depth - 1);
    } else if (!author.oneIn(6)) {
      term = compound(kind, depth - 1);
    }
    return term != null ? term : leaf(kind);
  }

  /** A variable, or failing that something written out. */
  Term leaf(Kind kind) {
    Places.Place place = author.oneIn(4) ? null : author.places.any(kind, false);
    if (place != null) {
      return place.read();
    }
    Places.Place number =
        kind == Kind.BOOL && !author.oneIn(8) ? author.places.any(Kind.INT, false) : null;
    if (number != null) {
      Term read = number.read();
      return Term.test(read.text() + " > 1", Term.COMPARISON, play -> read.number(play) > 1);
    }
    int small = author.between(0, 2);
    return switch (kind) {
      case INT ->
          Term.number(
              author.takesRisk() && author.oneIn(3) ? 1_500_000_000 : author.between(-2, 5));
      case BOOL -> Term.atom(small == 0 ? "false" : "true", play -> Math.min(small, 1));
      case SUIT ->
          Term.atom((author.oneIn(2) ? "Suit." : "") + Kind.SUITS.get(small), play -> small);
      default -> built(kind, -1);
    };
  }

  private Term rolled(Kind kind) {
    if (kind == Kind.INT) {
      return author.oneIn(3) ? author.pools.number() : author.dice.number();
    }
    if (kind == Kind.SUIT && author.affords(3)) {
      return Term.atom("d{red, blue, blue}", play -> play.choose(3) == 0 ? 0 : 2);
    }
    int sides = author.between(2, 4);
    if (kind != Kind.BOOL || !author.affords(sides)) {
      return null;
    }
    Term wins = author.calmly(() -> leaf(Kind.INT)).folded(0, sides);
    return Term.test(
        "chance(" + wins.text() + ", " + sides + ")",
        Term.ATOM,
        play -> wins.number(play) > play.choose(sides));
  }

  private Term compound(Kind kind, int depth) {
    return switch (kind) {
      case INT -> author.oneIn(3) ? builtIn(depth) : arithmetic(depth);
      case BOOL -> author.oneIn(3) ? logic(depth) : comparison(depth);
      case SUIT -> {
        Term place = of(Kind.INT, depth).folded(1, 3);
        yield Term.atom("Suit(" + place.text() + ")", play -> place.number(play) - 1);
      }
      default -> built(kind, depth);
    };
  }

  private Term built(Kind kind, int depth) {
    int size = kind == Kind.BAG ? author.between(1, 3) : Slot.parts(kind.start()).size();
    List<Term> parts = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Kind part = kind == Kind.SQUAD ? Kind.UNIT : Kind.INT;
      parts.add(
          depth < 0 && part == Kind.INT ? Term.number(author.between(0, 4)) : of(part, depth));
    }
    String text = parts.stream().map(Term::text).collect(Collectors.joining(", ", "[", "]"));
    if (kind == Kind.UNIT) {
      boolean withGold = author.oneIn(2);
      text =
          "Unit(hp: "
              + parts.get(0).text()
              + (withGold ? ", gold: " + parts.get(1).text() : "")
              + ")";
      parts.set(1, withGold ? parts.get(1) : Term.number(2));
    }
    return Term.atom(
        text, play -> new ArrayList<>(parts.stream().map(part -> part.value(play)).toList()));
  }

  private Term arithmetic(int depth) {
    String symbol = author.oneOf(List.of("+", "+", "+", "-", "-", "*", "/", "mod"));
    Term left = of(Kind.INT, depth);
    if (symbol.equals("*") && !author.takesRisk()) {
      return left.folded(-2, 4).op(symbol, of(Kind.INT, depth).folded(0, 3));
    }
    return left.op(
        symbol, symbol.equals("/") || symbol.equals("mod") ? divisor(depth) : of(Kind.INT, depth));
  }

  private Term divisor(int depth) {
    if (author.takesRisk()) {
      return of(Kind.INT, depth);
    }
    return author.oneIn(2)
        ? Term.number(author.oneOf(List.of(-3, -1, 2, 3)))
        : of(Kind.INT, depth).folded(1, 3);
  }

  private Term builtIn(int depth) {
    int form = author.between(0, 8);
    Term a = of(form == 0 ? Kind.BOOL : form == 1 ? Kind.SUIT : Kind.INT, depth);
    Term b =
        form == 2 || form == 7 ? divisor(depth) : form == 3 || form == 4 ? of(Kind.INT, depth) : a;
    String both = "(" + a.text() + ", " + b.text() + ")";
    return switch (form) {
      case 0, 1 -> Term.atom("number(" + a.text() + ")", play -> a.number(play) + form);
      case 2 ->
          Term.atom("divide_up" + both, play -> -Term.apply("/", -a.number(play), b.number(play)));
      case 3 -> Term.atom("min" + both, play -> Math.min(a.number(play), b.number(play)));
      case 4 -> Term.atom("max" + both, play -> Math.max(a.number(play), b.number(play)));
      case 5 -> Term.atom("abs(" + a.text() + ")", play -> Math.abs(a.number(play)));
      case 6 ->
          Term.atom(
              "clamp(" + a.text() + ", -1, 3)", play -> Math.max(-1, Math.min(3, a.number(play))));
      case 7 ->
          Term.atom(
              "divide_nearest" + both,
              play -> {
                long top = a.number(play);
                long bottom = b.number(play);
                return Term.apply("/", 2 * top + bottom, 2 * bottom);
              });
      default ->
          new Term("-" + a.at(Term.ATOM), Term.MINUS, play -> Term.apply("-", 0, a.number(play)));
    };
  }

  private Term logic(int depth) {
    Term a = of(Kind.BOOL, depth);
    if (author.oneIn(3)) {
      return Term.test("not " + a.at(Term.NOT), Term.NOT, play -> !a.holds(play));
    }
    Term b = of(Kind.BOOL, depth);
    return author.oneIn(2)
        ? Term.test(
            a.at(Term.AND) + " and " + b.at(Term.NOT),
            Term.AND,
            play -> a.holds(play) && b.holds(play))
        : Term.test(
            a.at(Term.OR) + " or " + b.at(Term.AND),
            Term.OR,
            play -> a.holds(play) || b.holds(play));
  }

  private Term comparison(int depth) {
    if (author.oneIn(4)) {
      return membership(depth);
    }
    Kind kind = author.oneIn(4) ? author.oneOf(List.of(Kind.SUIT, Kind.UNIT, Kind.BAG)) : Kind.INT;
    Places.Place named = kind == Kind.BAG ? author.places.any(kind, false) : null;
    if (kind == Kind.BAG && named == null) {
      return null;
    }
    Term a = named != null ? named.read() : of(kind, depth);
    Term b = of(kind, depth);
    String symbol = author.oneOf(kind.isScalar() ? COMPARISONS : COMPARISONS.subList(0, 2));
    return Term.test(
        a.at(Term.SUM) + " " + symbol + " " + b.at(Term.SUM),
        Term.COMPARISON,
        play ->
            kind.isScalar()
                ? Term.compare(symbol, a.number(play), b.number(play))
                : a.value(play).equals(b.value(play)) == symbol.equals("=="));
  }

  private Term membership(int depth) {
    Term sought = of(Kind.INT, depth);
    Term other = author.calmly(() -> leaf(Kind.INT));
    Places.Place items = author.places.any(author.oneIn(2) ? Kind.BAG : Kind.TRIO, false);
    String start = sought.at(Term.SUM) + " in ";
    if (items != null && author.oneIn(2)) {
      return Term.test(
          start + items.text(),
          Term.COMPARISON,
          play -> {
            Object value = sought.value(play);
            return items.in(play).items().contains(value);
          });
    }
    boolean range = author.oneIn(2);
    return Term.test(
        start + (range ? "1.." + other.at(Term.SUM) : "(" + other.text() + ", 2)"),
        Term.COMPARISON,
        play -> {
          int value = sought.number(play);
          int bound = other.number(play);
          return range ? 1 <= value && value <= bound : value == bound || value == 2;
        });
  }

  private Term conditional(Kind kind, int depth) {
    Term condition = of(Kind.BOOL, depth);
    Term a = of(kind, depth);
    Term b = of(kind, depth);
    return new Term(
        "if " + condition.at(Term.OR) + " { " + a.text() + " } else { " + b.text() + " }",
        Term.OPEN,
        play -> (condition.holds(play) ? a : b).value(play));
  }

  private Term match(Kind kind, int depth) {
    Heads heads = author.oneIn(3) ? Heads.ofSuits(author) : Heads.ofNumbers(author);
    Term subject = of(heads.kind(), depth);
    List<Term> rows = heads.texts().stream().map(head -> of(kind, depth)).toList();
    return new Term(
        "match "
            + subject.at(Term.OR)
            + " { "
            + heads.rows(row -> rows.get(row).text(), "; ")
            + " }",
        Term.OPEN,
        play -> rows.get(heads.row(subject.number(play))).value(play));
  }
}
