package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;

/** What follows a {@code by}, and the key that it gives an item. The least key comes first. */
record Ranking(String text, Function<Playthrough, long[]> key) {
  static final Comparator<long[]> ORDER = Arrays::compare;

  static Ranking of(Author author, boolean highestFirst, Supplier<Term> scores) {
    StringJoiner text = new StringJoiner(" then ");
    List<Function<Playthrough, Long>> parts = new ArrayList<>();
    do {
      Term score = scores.get();
      String word = author.oneOf(List.of("", "", "highest", "lowest"));
      long sign = (word.isEmpty() ? highestFirst : word.equals("highest")) ? -1 : 1;
      String written = score.at(Term.OR);
      boolean bracketed = !word.isEmpty() && written.matches("(?s)[-(\\[].*");
      text.add((word + " " + (bracketed ? "(" + written + ")" : written)).strip());
      parts.add(play -> sign * score.number(play));
    } while (parts.size() < 3 && author.oneIn(3));
    return new Ranking(
        text.toString(), play -> parts.stream().mapToLong(part -> part.apply(play)).toArray());
  }
}
