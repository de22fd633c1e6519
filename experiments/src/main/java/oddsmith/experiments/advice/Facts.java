package oddsmith.experiments.advice;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.PartNames;
import oddsmith.engine.types.Type;

/** The single values in view at a choice, by their names in the pack. A game may have millions. */
final class Facts {
  /** Stands for a fact that isn't in view. */
  static final long UNSEEN = Long.MIN_VALUE;

  /** The names and types, which many positions share. */
  private record Layout(Map<String, Integer> places, List<Type> types) {}

  /** Makes facts that share their layouts. */
  static final class Pool {
    private final Map<List<String>, Layout> layouts = new HashMap<>();

    Facts of(Map<String, Datum> variables) {
      Layout layout =
          layouts.computeIfAbsent(
              List.copyOf(variables.keySet()),
              names -> {
                Map<String, Integer> places = new LinkedHashMap<>();
                names.forEach(name -> places.put(name, places.size()));
                return new Layout(places, variables.values().stream().map(Datum::type).toList());
              });
      int[] cells = new int[variables.size()];
      int place = 0;
      for (Datum value : variables.values()) {
        cells[place++] = value.scalar();
      }
      return new Facts(layout, cells);
    }
  }

  private final Layout layout;
  private final int[] cells;

  private Facts(Layout layout, int[] cells) {
    this.layout = layout;
    this.cells = cells;
  }

  long get(String name) {
    Integer place = layout.places().get(name);
    return place == null ? UNSEEN : cells[place];
  }

  /** The values that each fact takes in these situations, the nearest rule's facts first. */
  static Map<String, SortedSet<Datum>> valuesIn(List<Situation> situations) {
    Map<String, SortedSet<Datum>> seen = new LinkedHashMap<>();
    for (Situation situation : situations) {
      Facts facts = situation.facts;
      facts
          .layout
          .places()
          .forEach(
              (name, place) ->
                  seen.computeIfAbsent(
                          name, n -> new TreeSet<>(Comparator.comparing(Datum::scalar)))
                      .add(new Datum(facts.layout.types().get(place), facts.cells[place])));
    }
    dropListItems(seen);
    dropCopies(seen, situations);
    return seen;
  }

  /** A list may be a deck, whose first card no player at the table could test. */
  private static void dropListItems(Map<String, ?> facts) {
    for (String name : List.copyOf(facts.keySet())) {
      facts.keySet().removeIf(part -> PartNames.isSizeOver(name, part));
    }
  }

  /** A rule's `banked` beside a table's `banked[2]` would puzzle, if it is only `banked[1]`. */
  private static void dropCopies(Map<String, ?> facts, List<Situation> situations) {
    List<String> names = List.copyOf(facts.keySet());
    for (String name : names) {
      for (String entry : names) {
        if (entry.startsWith(name + "[")
            && situations.stream().allMatch(one -> one.facts.get(name) == one.facts.get(entry))) {
          facts.remove(name);
        }
      }
    }
  }
}
