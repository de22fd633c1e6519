package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import oddsmith.engine.exact.generated.DiceGenerator.Dice;

/** Makes up numbers that are read off mixed, kept, cancelled and different dice. */
final class PoolTerms {
  /** A chart for {@code different}. One row is in two pieces, and one reads its roll. */
  static final String CHART =
      "chart omen(bonus: int) on d6 { 1, 6 -> bonus mod 3; 2-4 -> roll * 4; else -> 3 }\n";

  private static final List<Integer> ROW_OF_ROLL = List.of(0, 1, 1, 1, 2, 0);

  private final Author author;

  PoolTerms(Author author) {
    this.author = author;
  }

  /** Null if there are no dice left to spend. */
  Term number() {
    if (author.oneIn(6)) {
      return different();
    }
    Dice dice = list(2);
    if (dice == null) {
      return null;
    }
    int face = author.between(0, 3);
    return switch (author.between(0, 5)) {
      case 0 -> read("largest_set(%s)", dice, PoolTerms::largestSet);
      case 1 -> read("longest_run(%s)", dice, PoolTerms::longestRun);
      case 2 ->
          read(
              "count(pool(%s) >= " + face + ")",
              new Dice(DiceGenerator.counted(dice.text()), dice.roll()),
              all -> (int) all.stream().filter(die -> die >= face).count());
      case 3 -> pairsWon(dice, list(1));
      case 4 -> read("%s", kept(dice), all -> all.stream().reduce(0, PoolTerms::plus));
      default -> read("pool(%s).size", dice, List::size);
    };
  }

  static int largestSet(List<Integer> dice) {
    return dice.stream().mapToInt(die -> Collections.frequency(dice, die)).max().orElse(0);
  }

  static int longestRun(List<Integer> dice) {
    return dice.stream()
        .mapToInt(die -> (int) IntStream.iterate(die, dice::contains, next -> next + 1).count())
        .max()
        .orElse(0);
  }

  static int pairsWon(List<Integer> own, List<Integer> against) {
    List<Integer> one = highestFirst(own);
    List<Integer> other = highestFirst(against);
    return (int)
        IntStream.range(0, Math.min(one.size(), other.size()))
            .filter(pair -> one.get(pair) > other.get(pair))
            .count();
  }

  private static Term pairsWon(Dice own, Dice against) {
    return against == null
        ? null
        : Term.atom(
            "pairs_won(" + own.text() + ", " + against.text() + ")",
            play -> pairsWon(own.roll().apply(play), against.roll().apply(play)));
  }

  static List<Integer> cancelled(List<Integer> own, List<Integer> against) {
    List<Integer> left = highestFirst(own);
    against.forEach(left::remove);
    return left;
  }

  private static List<Integer> highestFirst(List<Integer> dice) {
    return new ArrayList<>(dice.stream().sorted(Comparator.reverseOrder()).toList());
  }

  private static int plus(int total, int die) {
    return Term.apply("+", total, die);
  }

  private static Term read(String form, Dice dice, Function<List<Integer>, Integer> reading) {
    return Term.atom(form.formatted(dice.text()), dice.roll().andThen(reading)::apply);
  }

  private Dice list(int depth) {
    if (depth == 0 || author.oneIn(4)) {
      Places.Place bag = author.oneIn(3) ? author.calmly(this::variable) : null;
      return bag == null
          ? author.dice.dice(true)
          : new Dice(
              bag.text(),
              play -> Slot.parts(bag.in(play).get()).stream().map(x -> (Integer) x).toList());
    }
    Dice one = list(depth - 1);
    Dice other = list(0);
    if (one == null || other == null) {
      return one;
    }
    String both = "(" + one.text() + ", " + other.text() + ")";
    if (author.oneIn(3)) {
      return new Dice(
          "cancel" + both, play -> cancelled(one.roll().apply(play), other.roll().apply(play)));
    }
    Dice mixed =
        new Dice(
            "pool" + both,
            play -> {
              List<Integer> all = new ArrayList<>(one.roll().apply(play));
              all.addAll(other.roll().apply(play));
              return all;
            });
    return author.oneIn(4) ? kept(mixed) : mixed;
  }

  private Places.Place variable() {
    return author.places.any(author.oneIn(2) ? Kind.BAG : Kind.TRIO, false);
  }

  private Dice kept(Dice dice) {
    String action = author.oneOf(List.of("kh", "kh", "kl", "dh", "dl"));
    Term number = author.oneIn(4) ? author.dice.variable(0, 3) : Term.number(author.between(1, 2));
    String list = dice.text().matches("(pool|cancel)\\(.*") ? "%s" : "pool(%s)";
    return new Dice(
        list.formatted(dice.text()) + action + number.at(Term.ATOM),
        play -> {
          List<Integer> all = new ArrayList<>(dice.roll().apply(play));
          DiceGenerator.keep(action, number.number(play), all);
          return all;
        });
  }

  /** Rolling again on a repeat is choosing among the faces that are left. */
  private Term different() {
    if (!author.affords(24)) {
      return null;
    }
    Term count = author.oneIn(2) ? author.dice.variable(0, 3) : Term.number(2);
    Term bonus = author.oneIn(2) ? null : author.dice.variable(-4, 4);
    return Term.atom(
        "sum(different(%s, %s))"
            .formatted(
                count.text(), bonus == null ? "d{1, 1, 2, 5}" : "omen(" + bonus.text() + ")"),
        play -> {
          List<Integer> left =
              new ArrayList<>(bonus == null ? List.of(1, 1, 2, 5) : List.of(1, 2, 3, 4, 5, 6));
          int total = 0;
          for (int more = count.number(play); more > 0; more--) {
            int roll = left.get(play.choose(left.size()));
            if (bonus == null) {
              total += roll;
              left.removeIf(face -> face == roll);
            } else {
              int row = ROW_OF_ROLL.get(roll - 1);
              total += List.of(Math.floorMod(bonus.number(play), 3), roll * 4, 3).get(row);
              left.removeIf(face -> ROW_OF_ROLL.get(face - 1) == row);
            }
          }
          return total;
        });
  }
}
