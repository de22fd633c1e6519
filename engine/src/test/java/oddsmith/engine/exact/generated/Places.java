package oddsmith.engine.exact.generated;

import java.util.List;
import java.util.function.Function;

/** Makes up variables, fields and items to read or change. */
final class Places {
  /** Something that can be read, and where it lives. */
  record Place(String text, Function<Playthrough, Slot> slot) {
    Term read() {
      return Term.atom(text, play -> slot.apply(play).get());
    }

    Slot in(Playthrough play) {
      return slot.apply(play);
    }
  }

  private final Author author;

  Places(Author author) {
    this.author = author;
  }

  static Place of(String name) {
    return new Place(name, play -> play.variable(name));
  }

  /** Null if nothing in scope holds such a value. */
  Place any(Kind kind, boolean changeable) {
    List<Author.Variable> fitting =
        author.scope.stream()
            .filter(each -> holds(each.kind(), kind) && (each.changeable() || !changeable))
            .filter(each -> author.mayTouchState || !each.state())
            .toList();
    if (fitting.isEmpty()) {
      return null;
    }
    // The newest names are the likeliest to depend on the dice.
    int last = fitting.size() - 1;
    Author.Variable variable =
        fitting.get(Math.max(author.between(0, last), author.between(0, last)));
    if (variable.state()) {
      author.traits.add(Rule.Trait.INVOLVED);
    }
    return inside(of(variable.name()), variable.kind(), kind);
  }

  private static boolean holds(Kind whole, Kind part) {
    return whole == part
        || (part == Kind.INT && !whole.isScalar() && whole != Kind.BAG)
        || (part == Kind.UNIT && whole == Kind.SQUAD);
  }

  private Place inside(Place place, Kind whole, Kind part) {
    if (whole == part) {
      return place;
    }
    if (whole == Kind.UNIT) {
      int field = author.between(0, 1);
      return new Place(
          place.text() + (field == 0 ? ".hp" : ".gold"), play -> place.in(play).part(field));
    }
    if (whole == Kind.PURSE) {
      return item(place, author.gently(() -> author.terms.of(Kind.SUIT, 0)), 0);
    }
    Place item = item(place, index(whole == Kind.TRIO ? 3 : 2), 1);
    return whole == Kind.TRIO ? item : inside(item, Kind.UNIT, part);
  }

  static Place item(Place place, Term index, int first) {
    return new Place(
        place.text() + "[" + index.text() + "]",
        play -> place.in(play).part(index.number(play) - first));
  }

  private Term index(int size) {
    if (author.oneIn(2)) {
      return Term.number(author.between(1, size));
    }
    Term number = author.gently(() -> author.terms.of(Kind.INT, 0));
    return number.folded(1, author.takesRisk() ? size + 1 : size);
  }
}
