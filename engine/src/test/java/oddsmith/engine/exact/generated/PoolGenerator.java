package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Makes up packs that fill two lists with dice, change them and read them. What lets a circuit take
 * a short cut is mixed with what forbids it: a list is counted and then read in order, a pool is
 * changed, or a die is compared with a constant and then with another.
 */
public final class PoolGenerator {
  private static final int ROOM = 7;
  private static final String RULES =
      """
      rule hits(dice: int[up to 7], least: int) = count(v in dice where v >= least)
      rule again(face: int) = if face == 2 { d2 } else { face }
      """;

  /** One trial's variables. */
  private static final class Tray {
    private final Playthrough play;
    private final List<List<Integer>> lists = List.of(new ArrayList<>(), new ArrayList<>());
    private int x;
    private int total;

    private Tray(Playthrough play) {
      this.play = play;
    }

    private int die(int sides) {
      return play.choose(sides) + 1;
    }
  }

  /** One of the two lists. */
  private record Named(String name, int index) {
    List<Integer> in(Tray tray) {
      return tray.lists.get(index);
    }

    IntStream items(Tray tray) {
      return List.copyOf(in(tray)).stream().mapToInt(item -> item);
    }

    void add(Tray tray, int item) {
      require(in(tray).size() < ROOM, "is full");
      in(tray).add(item);
    }

    int at(Tray tray, int place) {
      require(place >= 1 && place <= in(tray).size(), "out of range");
      return in(tray).get(place - 1);
    }

    int count(Tray tray, IntPredicate test) {
      return (int) items(tray).filter(test).count();
    }
  }

  private record Reading(String text, ToIntFunction<Tray> value) {}

  private record Change(String text, Consumer<Tray> effect) {}

  private final Random random;
  private final int sides;
  private Named one = new Named("a", 0);
  private Named other = new Named("b", 1);

  private PoolGenerator(long seed) {
    random = new Random(seed);
    sides = 2 + random.nextInt(3);
  }

  /** The text of a pack, for tests that need no brute force. */
  public static String text(long seed) {
    return pack(seed).text();
  }

  static GeneratedPack pack(long seed) {
    return new PoolGenerator(seed).make(seed);
  }

  private GeneratedPack make(long seed) {
    boolean loops = random.nextInt(4) == 0;
    int dice = (sides == 2 ? 8 : sides == 3 ? 6 : 5) / (loops ? 2 : 1);
    int first = Math.min(5, dice - random.nextInt(dice / 2 + 1));
    List<Change> turn = new ArrayList<>(List.of(fill(first)));
    swap();
    turn.add(fill(dice - first));
    for (int more = random.nextInt(4); more > 0; more--) {
      turn.add(change());
    }
    Reading gain = reading();
    turn.add(
        new Change(
            "total += " + gain.text, t -> t.total = plus(t.total, gain.value.applyAsInt(t))));
    Reading stop = reading();
    Reading last = reading();
    int start = random.nextInt(12) == 0 ? Integer.MAX_VALUE - 6 : random.nextInt(3);
    StringBuilder body = new StringBuilder("var a: int[up to 7]\nvar b: int[up to 7]\nvar x = 1\n");
    turn.forEach(change -> body.append(change.text).append('\n'));
    String ending =
        loops
            ? "if %s == 1 { break }\ntotal -= %s\n}"
            : "if %s == 1 { report rare = x }\nreport last = %s";
    String text =
        "%sscenario trial {\nvar total = %d\n%s%s%s\nreport total\n}\n"
            .formatted(
                RULES,
                start,
                loops ? "repeat 2 {\n" : "",
                body,
                ending.formatted(stop.text, last.text));
    return new GeneratedPack(
        seed, text, true, play -> play(new Tray(play), start, loops, turn, stop, last));
  }

  private static void play(
      Tray tray, int start, boolean loops, List<Change> turn, Reading stop, Reading last) {
    tray.total = start;
    for (int round = 0; round < (loops ? 2 : 1); round++) {
      tray.lists.forEach(List::clear);
      tray.x = 1;
      turn.forEach(change -> change.effect.accept(tray));
      boolean stops = stop.value.applyAsInt(tray) == 1;
      if (stops && loops) {
        break;
      } else if (stops) {
        tray.play.report("rare", tray.x);
      }
      int value = last.value.applyAsInt(tray);
      if (loops) {
        tray.total = plus(tray.total, -value);
      } else {
        tray.play.report("last", value);
      }
    }
    tray.play.report("total", tray.total);
  }

  private void swap() {
    Named first = one;
    one = other;
    other = first;
  }

  /** Puts in the lists' names for A and B, and the die's sides for S. */
  private String written(String text, Object... values) {
    return text.replace("A", one.name)
        .replace("B", other.name)
        .replace("S", "" + sides)
        .formatted(values);
  }

  private Change fill(int dice) {
    Named a = one;
    Named b = other;
    return switch (random.nextInt(9)) {
      case 0, 1 -> new Change(written("repeat %d { A.add(dS) }", dice), t -> roll(t, a, dice));
      case 2 ->
          new Change(
              written("for i in 1..%d { A.add(d(2 + i mod 2)) }", dice),
              t -> IntStream.rangeClosed(1, dice).forEach(i -> a.add(t, t.die(2 + i % 2))));
      case 3 ->
          new Change(
              written("repeat %d { let v = dS; if v > 1 { A.add(v) } }", dice),
              t -> {
                roll(t, a, dice);
                a.in(t).removeIf(v -> v == 1);
              });
      case 4 ->
          new Change(
              written("A = pool((min(%d, count(v in B where v > 1)))dS)", dice),
              t -> pool(t, a, Math.min(dice, b.count(t, v -> v > 1))));
      case 5 -> {
        boolean highest = random.nextBoolean();
        yield new Change(
            written("A = pool(%ddSd%s1)", dice, highest ? "h" : "l"),
            t -> {
              pool(t, a, dice);
              if (dice > 0) {
                a.in(t).remove(highest ? 0 : dice - 1);
              }
            });
      }
      default -> new Change(written("A = pool(%ddS)", dice), t -> pool(t, a, dice));
    };
  }

  private void roll(Tray tray, Named list, int dice) {
    for (int i = 0; i < dice; i++) {
      list.add(tray, tray.die(sides));
    }
  }

  private void pool(Tray tray, Named list, int dice) {
    roll(tray, list, dice);
    list.in(tray).sort(Comparator.reverseOrder());
  }

  private Change change() {
    if (random.nextBoolean()) {
      swap();
    }
    Named a = one;
    Named b = other;
    int face = 1 + random.nextInt(sides);
    return switch (random.nextInt(17)) {
      case 0, 1 -> new Change(written("A.sort()"), t -> Collections.sort(a.in(t)));
      case 2 -> new Change(written("A.reverse()"), t -> Collections.reverse(a.in(t)));
      case 3 ->
          new Change(written("sort v in A by -v"), t -> a.in(t).sort(Comparator.reverseOrder()));
      case 4 ->
          new Change(
              written("sort v in A by v mod 2"),
              t -> a.in(t).sort(Comparator.comparing(v -> v % 2)));
      case 5, 6, 12, 13 -> cancelling(a, b);
      case 7 ->
          new Change(
              written("for v in B where v >= %d { A.add(v) }", face),
              t -> b.items(t).filter(v -> v >= face).forEach(v -> a.add(t, v)));
      case 8 ->
          new Change(
              written("for i in 1..min(2, A.size) { if A[i] == %d { A[i] = d2 } }", face),
              t ->
                  IntStream.range(0, Math.min(2, a.in(t).size()))
                      .filter(i -> a.in(t).get(i) == face)
                      .forEach(i -> a.in(t).set(i, t.die(2))));
      case 9 ->
          new Change(
              written("if A.size > 0 { x = A.draw() }"),
              t -> t.x = a.in(t).isEmpty() ? t.x : a.in(t).remove(t.play.choose(a.in(t).size())));
      case 10 ->
          new Change(
              written("while A.size > 0 and A[1] >= %d { A.remove_at(1) }", face),
              t -> {
                while (!a.in(t).isEmpty() && a.at(t, 1) >= face) {
                  a.in(t).remove(0);
                }
              });
      case 11 ->
          new Change(
              written("if x <= A.size and x > 0 { A[x] += 1 }"),
              t -> {
                if (t.x <= a.in(t).size() && t.x > 0) {
                  a.in(t).set(t.x - 1, a.at(t, t.x) + 1);
                }
              });
      default -> {
        Reading value = reading();
        yield new Change("x = " + value.text, t -> t.x = value.value.applyAsInt(t));
      }
    };
  }

  private Change cancelling(Named a, Named b) {
    return switch (random.nextInt(4)) {
      case 0, 1 ->
          new Change(
              written(
                  random.nextBoolean()
                      ? "for v in B where v in A { A.remove(v) }"
                      : "for v in B { let w = v; if w in A { A.remove(w) } }"),
              t -> b.in(t).forEach(v -> a.in(t).remove(v)));
      case 2 ->
          new Change(
              written("for v in B { if v in A { x += 1; A.remove(v) } else { x += 3 } }"),
              t -> b.in(t).forEach(v -> t.x += a.in(t).remove(v) ? 1 : 3));
      default ->
          new Change(
              written("A = cancel(A, B)"),
              t -> {
                List<Integer> left = PoolTerms.cancelled(a.in(t), b.in(t));
                a.in(t).clear();
                a.in(t).addAll(left);
              });
    };
  }

  private Reading reading() {
    if (random.nextInt(3) > 0) {
      return simpleReading();
    }
    Reading left = simpleReading();
    Reading right = simpleReading();
    List<String> forms =
        List.of(
            "(%s - %s)",
            "(%s * %s)",
            "min(%s, %s)",
            "number(%s > %s)",
            "(%s / (%s + 1))",
            "(%s mod (%s - 5))",
            "divide_up(%s, 2 * %s - 3)");
    List<IntBinaryOperator> meanings =
        List.of(
            (l, r) -> l - r,
            (l, r) -> l * r,
            Math::min,
            (l, r) -> l > r ? 1 : 0,
            (l, r) -> Math.floorDiv(l, divisor(r + 1)),
            (l, r) -> Math.floorMod(l, divisor(r - 5)),
            (l, r) -> -Math.floorDiv(-l, 2 * r - 3));
    int form = random.nextInt(forms.size());
    return new Reading(
        forms.get(form).formatted(left.text, right.text),
        t -> meanings.get(form).applyAsInt(left.value.applyAsInt(t), right.value.applyAsInt(t)));
  }

  private Reading simpleReading() {
    if (random.nextBoolean()) {
      swap();
    }
    return random.nextBoolean() ? ignoringOrder(one, other) : inOrder(one, other);
  }

  private Reading ignoringOrder(Named a, Named b) {
    int face = 1 + random.nextInt(sides);
    return switch (random.nextInt(12)) {
      case 8 -> new Reading(written("largest_set(A)"), t -> PoolTerms.largestSet(a.in(t)));
      case 9 -> new Reading(written("longest_run(A)"), t -> PoolTerms.longestRun(a.in(t)));
      case 10 -> new Reading(written("pairs_won(A, B)"), t -> PoolTerms.pairsWon(a.in(t), b.in(t)));
      case 0 -> new Reading(written("hits(A, %d)", face), t -> a.count(t, v -> v >= face));
      case 1 -> new Reading(written("count(v in A where v == x)"), t -> a.count(t, v -> v == t.x));
      case 2 ->
          new Reading(
              written("number(%d in A)", face), t -> Math.min(1, a.count(t, v -> v == face)));
      case 3 ->
          new Reading(
              written("sum(v in A where v != %d: v)", face),
              t -> a.items(t).filter(v -> v != face).sum());
      case 4 ->
          new Reading(
              written("max(f in 1..S: count(v in A where v == f))"),
              t ->
                  IntStream.rangeClosed(1, sides)
                      .map(f -> a.count(t, v -> v == f))
                      .max()
                      .orElseThrow());
      case 5 ->
          new Reading(
              written("(if A.size == 0 { 0 } else { max(v in A: v * count(w in B where w < v)) })"),
              t -> a.items(t).map(v -> v * b.count(t, w -> w < v)).max().orElse(0));
      case 6 ->
          new Reading(
              written("sum(v in A: match v { ..1 -> -1; 2 -> 0; 4+ -> 2; else -> 1 })"),
              t -> a.items(t).map(v -> Math.max(-1, Math.min(2, v - 2))).sum());
      case 7 -> new Reading(written("A.size"), t -> a.in(t).size());
      default -> new Reading("x", t -> t.x);
    };
  }

  private Reading inOrder(Named a, Named b) {
    int place = 1 + random.nextInt(3);
    return switch (random.nextInt(8)) {
      case 0 -> new Reading(written("A[A.size]"), t -> a.at(t, a.in(t).size()));
      case 1, 2 ->
          new Reading(
              written("(if A.size < %d { 0 } else { A[%<d] })", place),
              t -> a.in(t).size() < place ? 0 : a.at(t, place));
      case 3 ->
          new Reading(
              written("count(i in 1..min(A.size, B.size) where A[i] > B[i])"),
              t -> upTo(Math.min(a.in(t).size(), b.in(t).size()), i -> a.at(t, i) > b.at(t, i)));
      case 4 ->
          new Reading(
              written("count(i in 2..A.size where A[i] == A[i - 1])"),
              t -> upTo(a.in(t).size(), i -> i > 1 && a.at(t, i) == a.at(t, i - 1)));
      case 5 ->
          new Reading(
              written("sum(i in 1..A.size where i <= 2: A[A.size + 1 - i])"),
              t -> a.items(t).skip(Math.max(0, a.in(t).size() - 2)).sum());
      case 6 ->
          new Reading(
              written("(if A.size == 0 { 0 } else { again(A[1]) })"),
              t -> a.in(t).isEmpty() ? 0 : a.at(t, 1) == 2 ? t.die(2) : a.at(t, 1));
      default ->
          new Reading(
              written("count(i in 1..A.size where A[i] >= i)"),
              t -> upTo(a.in(t).size(), i -> a.at(t, i) >= i));
    };
  }

  private static int upTo(int last, IntPredicate test) {
    return (int) IntStream.rangeClosed(1, last).filter(test).count();
  }

  private static int divisor(int value) {
    require(value != 0, "division by zero");
    return value;
  }

  private static int plus(int total, int amount) {
    require((long) total + amount == total + amount, "overflow");
    return total + amount;
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new Playthrough.Fault(fault);
    }
  }
}
