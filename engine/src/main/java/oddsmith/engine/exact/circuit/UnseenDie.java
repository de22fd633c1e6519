package oddsmith.engine.exact.circuit;

/**
 * One of the dice of a source that haven't been looked at. All that is known of them is how many
 * they are and which faces they may show, so nothing else about the earlier dice is carried along.
 *
 * @param first the lowest of those faces, as an index among the source's
 * @param last the highest
 * @param place its rank among them, the highest die being 0; for a table, the column
 */
record UnseenDie(int source, int first, int last, int dice, int place) {
  static UnseenDie of(Gate gate) {
    long[] numbers = gate.numbers;
    return new UnseenDie(
        (int) numbers[0], (int) numbers[1], (int) numbers[2], (int) numbers[3], (int) numbers[4]);
  }

  /** Whether it ranks lower in the same pool, and so shows no more. */
  boolean isBelow(UnseenDie other) {
    return source == other.source && dice > 1 && place > other.place;
  }

  long[] numbers() {
    return new long[] {source, first, last, dice, place};
  }
}
