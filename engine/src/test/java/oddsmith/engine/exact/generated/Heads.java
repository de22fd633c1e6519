package oddsmith.engine.exact.generated;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The heads of the rows of a chart, table or match, and which row each value leads to. */
record Heads(Kind kind, List<String> texts, IntUnaryOperator rowOf) {
  static Heads ofSuits(Author author) {
    return switch (author.between(0, 2)) {
      case 0 -> new Heads(Kind.SUIT, Kind.SUITS, suit -> suit);
      case 1 -> new Heads(Kind.SUIT, List.of("blue, red", "green"), suit -> suit % 2);
      default -> new Heads(Kind.SUIT, List.of("green", "else"), suit -> suit == 1 ? 0 : 1);
    };
  }

  /** A row for every number. */
  static Heads ofNumbers(Author author) {
    int low = author.between(0, 2);
    int high = low + author.between(1, 2);
    return switch (author.between(0, 2)) {
      case 0 ->
          new Heads(
              Kind.INT,
              List.of(".." + (low - 1), low + "-" + high, (high + 1) + "+"),
              roll -> roll < low ? 0 : roll <= high ? 1 : 2);
      case 1 ->
          new Heads(
              Kind.INT,
              List.of("-2.." + low, high + ", 6", "else"),
              roll -> -2 <= roll && roll <= low ? 0 : roll == high || roll == 6 ? 1 : 2);
      default -> new Heads(Kind.INT, List.of("" + high, "else"), roll -> roll == high ? 0 : 1);
    };
  }

  static Heads ofD66() {
    return new Heads(
        Kind.INT, List.of("11-34", "35-43", "44-66"), roll -> roll < 35 ? 0 : roll < 44 ? 1 : 2);
  }

  static Heads withGaps() {
    return new Heads(Kind.INT, List.of("..2", "4+"), roll -> roll < 3 ? 0 : roll > 3 ? 1 : -1);
  }

  int row(int value) {
    int row = rowOf.applyAsInt(value);
    if (row < 0) {
      throw new Playthrough.Fault("no row");
    }
    return row;
  }

  String rows(IntFunction<String> results, String separator) {
    return IntStream.range(0, texts.size())
        .mapToObj(row -> texts.get(row) + " -> " + results.apply(row))
        .collect(Collectors.joining(separator));
  }
}
