package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * A random game for two seats that always ends, with an interpreter of its own. That searches the
 * whole tree of rolls and options, and merges and remembers nothing.
 */
final class GeneratedContest {
  private static final int MOST_PATHS = 2_500;
  private static final int CELLS = 200;
  private static final int TOTAL = 0;
  private static final int SCORES = 1;
  private static final int PAIR = 3;

  /** The chance of each figure and value, such as {@code points[1]} and 3. */
  private static final class Ending extends HashMap<Map.Entry<String, Integer>, BigFraction> {
    private static final long serialVersionUID = 1;

    BigFraction mean(String figure) {
      return entrySet().stream()
          .filter(each -> each.getKey().getKey().equals(figure))
          .map(each -> each.getValue().multiply(each.getKey().getValue()))
          .reduce(BigFraction.ZERO, BigFraction::add);
    }
  }

  private interface Step {
    Ending play(int[] memory, Function<int[], Ending> rest);
  }

  private record Code(String text, Step step, long paths) {}

  private record Term(String text, ToIntFunction<int[]> value) {
    int of(int[] memory) {
      return value.applyAsInt(memory);
    }
  }

  /** What can be read, and what can be set, where a term gives the address. */
  private record Names(List<Term> readable, List<Term> settable) {
    Names inner() {
      return new Names(new ArrayList<>(readable), new ArrayList<>(settable));
    }
  }

  private final Random random;
  private final boolean keyed;
  private final int sign;
  private final String secondSeat;
  private final StringBuilder rules = new StringBuilder();
  private final Code body;
  private final Term extra;
  private final Term test;
  private int cells = PAIR + 2;

  GeneratedContest(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    keyed = random.nextBoolean();
    sign = random.nextBoolean() ? 1 : -1;
    secondSeat = List.of("best", "best", "habit", "random").get(random.nextInt(4));
    rules.append("state total = 0\nstate scores: int[2]\nstate pair: int[2]\n");
    Names names = shared();
    Code start = sequence(List.of(variable(names), variable(names), choice(names, 1, true)));
    Code first = sequence(List.of(start, choice(names, 2, true)));
    body = sequence(List.of(first, block(names, 5, MOST_PATHS / first.paths(), 2)));
    extra = number(names);
    test = condition(names);
  }

  String settings() {
    return "plays=best,plays[2]=" + secondSeat;
  }

  String text() {
    String points =
        keyed
            ? "for each in 1..2 { report points[each] = scores[each] + (3 - 2 * each) * total + %s }"
            : "report points = scores[1] - scores[2] + 2 * total + %s";
    return rules
        + "scenario game {\n"
        + body.text()
        + points.formatted(extra.text())
        + "\nreport total\nif %s { report sometimes = total - pair[1] }\n".formatted(test.text())
        + (sign > 0 ? "goal highest" : "goal lowest")
        + " points\n}\n";
  }

  Map<Map.Entry<String, Integer>, BigFraction> bruteForce() {
    return body.step().play(new int[CELLS], this::reports);
  }

  private Ending reports(int[] m) {
    Map<String, Integer> figures = new HashMap<>(Map.of("total", m[TOTAL]));
    if (keyed) {
      figures.put("points[1]", m[SCORES] + m[TOTAL] + extra.of(m));
      figures.put("points[2]", m[SCORES + 1] - m[TOTAL] + extra.of(m));
    } else {
      figures.put("points", m[SCORES] - m[SCORES + 1] + 2 * m[TOTAL] + extra.of(m));
    }
    if (test.of(m) != 0) {
      figures.put("sometimes", m[TOTAL] - m[PAIR]);
    }
    Ending ending = new Ending();
    figures.forEach((name, value) -> ending.put(Map.entry(name, value), BigFraction.ONE));
    return ending;
  }

  private Names shared() {
    Names names = new Names(new ArrayList<>(), new ArrayList<>());
    for (int i : new int[] {0, 1}) {
      names.readable().add(new Term("pair[" + (i + 1) + "]", m -> m[PAIR + i]));
      names.settable().add(new Term("pair[" + (i + 1) + "]", m -> PAIR + i));
    }
    if (random.nextInt(6) == 0) {
      names.readable().add(new Term("total", m -> m[TOTAL]));
      names.settable().add(new Term("total", m -> TOTAL));
    }
    return names;
  }

  private <T> T any(List<T> items) {
    // The latest names are the likeliest, so that most rolls and choices matter.
    return items.get(Math.max(random.nextInt(items.size()), random.nextInt(items.size())));
  }

  private Term number(Names names) {
    Term a = any(names.readable());
    Term b = any(names.readable());
    return switch (random.nextInt(5)) {
      case 0 -> new Term("(%s + %s)".formatted(a.text(), b.text()), m -> a.of(m) + b.of(m));
      case 1 -> new Term("(%s - 2 * %s)".formatted(a.text(), b.text()), m -> a.of(m) - 2 * b.of(m));
      case 2 ->
          new Term(
              "((%s * %s + 1) mod 3)".formatted(a.text(), b.text()),
              m -> Math.floorMod(a.of(m) * b.of(m) + 1, 3));
      default -> a;
    };
  }

  private Term oneOrTwo(Names names) {
    Term a = number(names);
    return new Term("(1 + %s mod 2)".formatted(a.text()), m -> 1 + Math.floorMod(a.of(m), 2));
  }

  private Term condition(Names names) {
    Term a = number(names);
    int bound = 1 + random.nextInt(2);
    return new Term(a.text() + " < " + bound, m -> a.of(m) < bound ? 1 : 0);
  }

  private static int[] with(int[] memory, int cell, int value) {
    int[] changed = memory.clone();
    changed[cell] = value;
    return changed;
  }

  private static Code sequence(List<Code> parts) {
    Code all = new Code("", (m, rest) -> rest.apply(m), 1);
    for (Code part : parts) {
      Step first = all.step();
      Step both = (m, rest) -> first.play(m, next -> part.step().play(next, rest));
      all = new Code(all.text() + part.text(), both, all.paths() * part.paths());
    }
    return all;
  }

  private Code block(Names names, int length, long room, int depth) {
    List<Code> parts = new ArrayList<>();
    long left = room;
    for (int i = 0; i < length; i++) {
      Code next = left < 6 ? change(names) : statement(names, left, depth);
      parts.add(next);
      left /= next.paths();
    }
    parts.add(change(names));
    return sequence(parts);
  }

  private Code statement(Names names, long room, int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 5)) {
      case 0 -> change(names);
      case 1, 2 -> roll(names);
      case 3, 4 -> choice(names, 1 + random.nextInt(2), random.nextBoolean());
      case 5 -> branch(names, room, depth - 1);
      case 6 -> loop(names, room, depth - 1);
      default -> call(names, room, depth - 1);
    };
  }

  private Code variable(Names names) {
    int cell = cells++;
    int start = random.nextInt(3);
    names.readable().add(new Term("v" + cell, m -> m[cell]));
    names.settable().add(new Term("v" + cell, m -> cell));
    return new Code(
        "var v" + cell + " = " + start + "\n", (m, rest) -> rest.apply(with(m, cell, start)), 1);
  }

  private Code change(Names names) {
    Term value = number(names);
    Term seat = oneOrTwo(names);
    int kind = random.nextInt(4);
    Term target =
        switch (kind) {
          case 0 -> new Term("total", m -> TOTAL);
          case 1 -> new Term("scores[" + seat.text() + "]", m -> SCORES + seat.of(m) - 1);
          default -> any(names.settable());
        };
    boolean adds = kind < 3;
    return new Code(
        target.text() + (adds ? " += " : " = ") + value.text() + "\n",
        (m, rest) -> rest.apply(with(m, target.of(m), (adds ? m[target.of(m)] : 0) + value.of(m))),
        1);
  }

  /** A roll that is only compared is one that the solver may lump. */
  private Code roll(Names names) {
    int cell = cells++;
    int sides = 2 + random.nextInt(3);
    names
        .readable()
        .add(
            random.nextBoolean()
                ? new Term("v" + cell, m -> m[cell])
                : new Term("number(v" + cell + " > 2)", m -> m[cell] > 2 ? 1 : 0));
    return new Code(
        "let v" + cell + " = d" + sides + "\n",
        (m, rest) ->
            mix(
                IntStream.rangeClosed(1, sides)
                    .mapToObj(n -> rest.apply(with(m, cell, n)))
                    .toList()),
        sides);
  }

  private static Ending mix(List<Ending> endings) {
    Ending all = new Ending();
    for (Ending each : endings) {
      each.forEach((key, p) -> all.merge(key, p.divide(endings.size()), BigFraction::add));
    }
    return all;
  }

  private Code choice(Names names, int fixedSeat, boolean isFixed) {
    Term seat = isFixed ? new Term("" + fixedSeat, m -> fixedSeat) : oneOrTwo(names);
    Term liked = number(names);
    Term barred = number(names);
    boolean hasHabit = random.nextBoolean();
    int cell = cells++;
    int kind = random.nextInt(4);
    Function<int[], int[]> options =
        m -> {
          IntPredicate allowed = option -> kind != 2 || option != barred.of(m);
          return switch (kind) {
            case 0 -> new int[] {0, 1};
            case 1 -> new int[] {m[PAIR], m[PAIR + 1]};
            default -> IntStream.rangeClosed(1, 3).filter(allowed).toArray();
          };
        };
    ToIntBiFunction<int[], Integer> score =
        (m, option) -> hasHabit ? Math.floorMod(option + liked.of(m), 2) : 0;
    String source =
        List.of("\"Yes?\"", "x in pair", "x in 1..3 where x != " + barred.text(), "x in 1..3")
            .get(kind);
    String habit = kind == 0 ? " by %s mod 2 == 0" : " by (x + %s) mod 2";
    names
        .readable()
        .add(new Term((kind == 0 ? "number(v%d)" : "v%d").formatted(cell), m -> m[cell]));
    return new Code(
        "let v%d = choose %s for %s%s\n"
            .formatted(cell, source, seat.text(), hasHabit ? habit.formatted(liked.text()) : ""),
        (m, rest) -> {
          List<Map.Entry<Integer, Ending>> left = new ArrayList<>();
          for (int option : options.apply(m)) {
            left.add(Map.entry(score.applyAsInt(m, option), rest.apply(with(m, cell, option))));
          }
          return decide(seat.of(m), left);
        },
        kind < 2 ? 2 : 3);
  }

  /** Each option has its score by the habit, and what follows it. */
  private Ending decide(int seat, List<Map.Entry<Integer, Ending>> options) {
    String plays = seat == 1 ? "best" : secondSeat;
    String goal = keyed ? "points[" + seat + "]" : "points";
    if (plays.equals("best")) {
      keepHighest(options, option -> option.getValue().mean(goal).multiply(sign));
    }
    if (!plays.equals("random")) {
      keepHighest(options, option -> new BigFraction(option.getKey()));
    }
    return mix(options.stream().map(Map.Entry::getValue).toList());
  }

  private static <T> void keepHighest(List<T> options, Function<T, BigFraction> worth) {
    BigFraction most = Collections.max(options.stream().map(worth).toList());
    options.removeIf(option -> worth.apply(option).compareTo(most) < 0);
  }

  private Code branch(Names names, long room, int depth) {
    Term when = condition(names);
    Code then = block(names.inner(), 2, room, depth);
    Code otherwise = block(names.inner(), 1, room, depth);
    return new Code(
        "if %s {\n%s} else {\n%s}\n".formatted(when.text(), then.text(), otherwise.text()),
        (m, rest) -> (when.of(m) != 0 ? then : otherwise).step().play(m, rest),
        Math.max(then.paths(), otherwise.paths()));
  }

  private Code loop(Names names, long room, int depth) {
    Term times = random.nextBoolean() ? new Term("2", m -> 2) : oneOrTwo(names);
    int counter = cells++;
    Names inside = names.inner();
    boolean named = random.nextBoolean();
    if (named) {
      inside.readable().add(new Term("v" + counter, m -> m[counter]));
    }
    Code turn = block(inside, 2, (long) Math.sqrt((double) room), depth);
    Step step = turn.step();
    return new Code(
        (named ? "for v" + counter + " in 1.." : "repeat ")
            + times.text()
            + " {\n"
            + turn.text()
            + "}\n",
        (m, rest) ->
            step.play(
                with(m, counter, 1),
                next ->
                    times.of(m) == 1 ? rest.apply(next) : step.play(with(next, counter, 2), rest)),
        turn.paths() * turn.paths());
  }

  /** A new rule with a number and a reference, called from one place or from two. */
  private Code call(Names names, long room, int depth) {
    int parameter = cells++;
    int address = cells++;
    Names inside = shared();
    inside
        .readable()
        .addAll(List.of(new Term("p", m -> m[parameter]), new Term("r", m -> m[m[address]])));
    inside.settable().add(new Term("r", m -> m[address]));
    int calls = 1 + random.nextInt(2);
    long each = calls == 1 ? room : (long) Math.sqrt((double) room);
    Code rule = sequence(List.of(variable(inside), block(inside, 2, each, depth)));
    Term result = number(inside);
    rules.append(
        "rule f%d(p: int, ref r: int) -> int {\n%sreturn %s\n}\n"
            .formatted(parameter, rule.text(), result.text()));
    List<Code> sites = new ArrayList<>();
    for (int site = 0; site < calls; site++) {
      Term value = number(names);
      Term index = oneOrTwo(names);
      Term place =
          random.nextBoolean()
              ? new Term("pair[" + index.text() + "]", m -> PAIR + index.of(m) - 1)
              : any(names.settable());
      int target = cells++;
      names.readable().add(new Term("v" + target, m -> m[target]));
      Step step =
          (m, rest) ->
              rule.step()
                  .play(
                      with(with(m, parameter, value.of(m)), address, place.of(m)),
                      after -> rest.apply(with(after, target, result.of(after))));
      String text =
          "let v%d = f%d(%s, %s)\n".formatted(target, parameter, value.text(), place.text());
      sites.add(new Code(text, step, rule.paths()));
    }
    return sequence(sites);
  }
}
