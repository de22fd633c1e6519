package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes up dice terms, and rolls them one die at a time. */
final class DiceGenerator {
  private static final List<String> COMPARISONS = List.of("<", "<=", ">", ">=");

  /** A term before it is read. */
  record Dice(String text, Function<Playthrough, List<Integer>> roll) {}

  /** A suffix, which is given the dice and the faces of a plain one. */
  private record Suffix(String text, Change change) {}

  /** A reroll, and the faces that it rolls again. */
  private record Reroll(boolean once, BiPredicate<Playthrough, Integer> matches) implements Change {
    @Override
    public void apply(Playthrough play, List<Integer> dice, List<Integer> faces) {
      for (int i = 0; i < dice.size(); i++) {
        if (matches.test(play, dice.get(i))) {
          dice.set(i, roll(play, faces));
        }
        while (!once && matches.test(play, dice.get(i))) {
          play.goRoundAgain();
          dice.set(i, roll(play, faces));
        }
      }
    }
  }

  private interface Change {
    void apply(Playthrough play, List<Integer> dice, List<Integer> faces);
  }

  private final Author author;

  DiceGenerator(Author author) {
    this.author = author;
  }

  /** A total or a count; null if there are no dice left to spend. */
  Term number() {
    if (author.oneIn(30) && author.affords(36)) {
      return Term.atom("d66", play -> 10 * (play.choose(6) + 1) + play.choose(6) + 1);
    }
    if (author.oneIn(100) && author.affords(216)) {
      return Term.atom(
          "d666", play -> 111 + 100 * play.choose(6) + 10 * play.choose(6) + play.choose(6));
    }
    if (author.oneIn(60) && author.affords(100)) {
      return Term.atom("d%", play -> play.choose(100) + 1);
    }
    Dice dice = dice(true);
    if (dice == null) {
      return null;
    }
    if (!author.oneIn(4)) {
      return Term.atom(
          dice.text(), play -> dice.roll().apply(play).stream().mapToInt(die -> die).sum());
    }
    Term low = author.calmly(() -> author.terms.leaf(Kind.INT));
    int high = author.between(1, 4);
    String symbol = author.oneOf(List.of("in", "==", "!=", "<", "<=", ">", ">="));
    String against = low.at(Term.SUM) + (symbol.equals("in") ? ".." + high : "");
    return Term.atom(
        "count(" + counted(dice.text()) + " " + symbol + " " + against + ")",
        play -> {
          List<Integer> rolled = dice.roll().apply(play);
          int bound = low.number(play);
          Predicate<Integer> passes =
              die ->
                  symbol.equals("in")
                      ? bound <= die && die <= high
                      : Term.compare(symbol, die, bound);
          return (int) rolled.stream().filter(passes).count();
        });
  }

  /** The dice themselves, as a bag. */
  Term pool() {
    Dice dice = dice(false);
    if (dice == null) {
      return null;
    }
    return Term.atom(
        "pool(" + dice.text() + ")",
        play -> {
          List<Integer> rolled = dice.roll().apply(play);
          rolled.sort(Comparator.reverseOrder());
          return new ArrayList<Object>(rolled);
        });
  }

  /** A count needs to be told that an explosion adds into its die. */
  static String counted(String dice) {
    return dice.replaceAll("!+(?!=)", "!!");
  }

  /** A term; null if there are no dice left to spend. Takes whether it may end with more dice. */
  Dice dice(boolean mayGrow) {
    int most = author.oneIn(2) ? 1 : author.between(2, 4);
    int sides = most == 1 ? author.between(2, 6) : author.between(2, 3);
    if (!author.affords(Math.pow(sides, most))) {
      return null;
    }
    Term count = author.oneIn(5) ? variable(author.takesRisk() ? -1 : 0, most) : Term.number(most);
    int form = author.between(0, 7);
    Term size = form == 0 ? variable(2, sides) : Term.number(sides);
    List<Integer> listed =
        form == 1 ? listed(sides) : form == 2 && sides == 3 ? List.of(-1, 0, 1) : null;
    String die = form == 3 ? "D" + sides : "d" + size.at(Term.ATOM);
    if (listed != null) {
      die = form == 2 ? "dF" : "d" + listed.toString().replace('[', '{').replace(']', '}');
    }
    List<Suffix> suffixes = new ArrayList<>();
    int lowest = listed == null ? 1 : Collections.min(listed);
    int high = form == 0 || listed != null ? (die.equals("dF") ? 1 : 2) : Math.max(2, sides - 1);
    boolean grows = false;
    while (suffixes.size() < 3 && author.oneIn(most > 1 ? 2 : 3)) {
      Suffix suffix =
          grows
              ? keepOrDrop(most + 1)
              : author.oneIn(4)
                  ? explosion(most, sides, high, mayGrow)
                  : suffix(most, sides, lowest);
      // `!!` is one explosion, not two.
      if (suffix != null
          && (!suffix.text().startsWith("!")
              || suffixes.isEmpty()
              || !suffixes.get(suffixes.size() - 1).text().equals("!"))) {
        suffixes.add(suffix);
        grows |= suffix.text().startsWith("e");
      }
    }
    String prefix =
        count.text().equals("1") && !grows && author.oneIn(2) ? "" : count.at(Term.ATOM);
    return new Dice(
        prefix + die + suffixes.stream().map(Suffix::text).collect(Collectors.joining()),
        play -> {
          int number = count.number(play);
          if (number < 0) {
            throw new Playthrough.Fault("negative number of dice");
          }
          List<Integer> faces =
              listed != null
                  ? listed
                  : IntStream.rangeClosed(1, size.number(play)).boxed().toList();
          List<Integer> dice = new ArrayList<>();
          for (int i = 0; i < number; i++) {
            dice.add(roll(play, faces));
          }
          changes(suffixes).forEach(change -> change.apply(play, dice, faces));
          return dice;
        });
  }

  Term variable(int low, int high) {
    return author.calmly(() -> author.terms.leaf(Kind.INT)).folded(low, high);
  }

  /** Faces that may repeat, of which at least two differ. */
  private List<Integer> listed(int sides) {
    List<Integer> faces = new ArrayList<>(List.of(author.between(-2, 1), author.between(2, 5)));
    while (faces.size() < sides) {
      faces.add(author.between(-2, 5));
    }
    return faces;
  }

  private Suffix suffix(int dice, int sides, int lowest) {
    int form = author.between(1, 5);
    if (form == 1 && author.affordsEndless()) {
      return reroll(
          lowest < 0 ? "r<0" : "r" + lowest,
          false,
          (play, die) -> lowest < 0 ? die < 0 : die == lowest);
    }
    if (form <= 2 && author.affords(Math.pow(sides, dice * 0.7))) {
      String symbol = author.oneIn(2) ? "" : author.oneOf(COMPARISONS);
      Term bound = author.oneIn(4) ? variable(1, sides) : Term.number(author.between(1, sides));
      return reroll(
          "ro" + symbol + bound.at(Term.ATOM),
          true,
          (play, die) -> Term.compare(symbol.isEmpty() ? "==" : symbol, die, bound.number(play)));
    }
    return keepOrDrop(dice);
  }

  private Suffix keepOrDrop(int dice) {
    String action = author.oneOf(dice == 1 ? List.of("kh", "kl") : List.of("kh", "kl", "dh", "dl"));
    Term number =
        author.oneIn(4)
            ? variable(0, dice + 1)
            : Term.number(author.between(1, Math.max(1, dice - 1)));
    return new Suffix(
        action + number.at(Term.ATOM),
        (play, pool, faces) -> keep(action, number.number(play), pool));
  }

  static void keep(String action, int number, List<Integer> pool) {
    pool.sort(action.endsWith("h") ? Comparator.reverseOrder() : Comparator.naturalOrder());
    int chosen = Math.min(number, pool.size());
    (action.startsWith("k") ? pool.subList(chosen, pool.size()) : pool.subList(0, chosen)).clear();
  }

  private static Suffix reroll(
      String text, boolean once, BiPredicate<Playthrough, Integer> matches) {
    return new Suffix(text, new Reroll(once, matches));
  }

  /** Different rerolls side by side are one, and what an {@code r} rules out stays out. */
  private static List<Change> changes(List<Suffix> suffixes) {
    List<Change> changes = new ArrayList<>();
    BiPredicate<Playthrough, Integer> ruledOut = (play, die) -> false;
    for (int at = 0; at < suffixes.size(); at++) {
      if (!(suffixes.get(at).change() instanceof Reroll first)) {
        changes.add(suffixes.get(at).change());
        continue;
      }
      BiPredicate<Playthrough, Integer> matches = first.matches();
      Set<String> run = new HashSet<>(List.of(suffixes.get(at).text()));
      while (at + 1 < suffixes.size()
          && suffixes.get(at + 1).change() instanceof Reroll next
          && next.once() == first.once()
          && run.add(suffixes.get(at + 1).text())) {
        matches = matches.or(next.matches());
        at++;
      }
      if (first.once()) {
        changes.add(new Reroll(true, matches));
      } else {
        ruledOut = ruledOut.or(matches);
      }
      changes.add(new Reroll(false, ruledOut));
    }
    return changes;
  }

  /** On the top face, or on one side of a number that has faces on both. */
  private Suffix explosion(int count, int sides, int cut, boolean mayGrow) {
    boolean once = author.oneIn(2) || !author.affordsEndless();
    if (once && !author.affords(Math.pow(sides, count * 0.7))) {
      return null;
    }
    boolean apart = mayGrow && author.oneIn(2);
    String symbol = author.oneOf(List.of("", "", ">=", "<"));
    int bound = symbol.equals("<") ? Math.min(cut, 2) : cut;
    String test = (once || apart ? "%s%d" : "(%s%d)").formatted(symbol, bound);
    return new Suffix(
        (apart ? "e" : "!") + (once ? "o" : "") + (symbol.isEmpty() ? "" : test),
        (play, dice, faces) -> {
          Predicate<Integer> again =
              die ->
                  symbol.isEmpty()
                      ? die.equals(Collections.max(faces))
                      : Term.compare(symbol, die, bound);
          for (int i = dice.size() - 1; i >= 0; i--) {
            for (boolean more = again.test(dice.get(i)); more; ) {
              if (!once) {
                play.goRoundAgain();
              }
              int shown = roll(play, faces);
              if (apart) {
                dice.add(shown);
              } else {
                dice.set(i, dice.get(i) + shown);
              }
              more = !once && again.test(shown);
            }
          }
        });
  }

  private static int roll(Playthrough play, List<Integer> faces) {
    return faces.get(play.choose(faces.size()));
  }
}
