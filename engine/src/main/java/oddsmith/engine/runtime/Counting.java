package oddsmith.engine.runtime;

/**
 * Counts the dice of a pool that show certain faces, a whole word of them at once and with no
 * branch on the dice. The result is the one that {@link Pool} reaches die by die.
 *
 * <p>Each die gets a field of bits, for its face from 0 and a spare bit on top. Subtracting a
 * number from every field leaves that bit set only where the face is at least as high.
 *
 * @param handfuls the fields of each way that a handful can fall; a word holds at most four
 * @param ones a 1 in every field
 */
@SuppressWarnings("ArrayRecordComponent") // HotSpot folds the fields of a constant record.
record Counting(
    int sides, int diceInAWord, int fieldBits, int handfulBits, int[] handfuls, long ones) {
  static final Counting D6 = of(6);

  static Counting of(int sides) {
    int inAWord = Handfuls.diceWithin(sides, Dice.OUTCOMES_IN_A_WORD);
    int inAHandful = Handfuls.diceWithin(sides, Handfuls.MOST_OUTCOMES);
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(sides - 1) + 1;
    int[] handfuls = new int[(int) Dice.outcomes(inAHandful, sides)];
    for (int outcome = 0; outcome < handfuls.length; outcome++) {
      for (int die = 0, rest = outcome; die < inAHandful; die++, rest /= sides) {
        handfuls[outcome] = handfuls[outcome] << bits | rest % sides;
      }
    }
    long ones = 0;
    for (int die = 0; die < inAWord; die++) {
      ones = ones << bits | 1;
    }
    return new Counting(sides, inAWord, bits, inAHandful * bits, handfuls, ones);
  }

  int count(long first, int count, int low, int high) {
    int total = inOneWord(first, Math.min(count, diceInAWord), low, high);
    return count <= diceInAWord ? total : total + inFurtherWords(first, count, low, high);
  }

  private int inFurtherWords(long first, int count, int low, int high) {
    int total = 0;
    for (int left = count - diceInAWord, words = 1; left > 0; left -= diceInAWord) {
      total += inOneWord(Dice.furtherWord(first, words++), Math.min(left, diceInAWord), low, high);
    }
    return total;
  }

  private int inOneWord(long word, int count, int low, int high) {
    long tops = ones << (fieldBits - 1);
    long fields = tops | handful(word, 0, 1) | handful(word, 1, handfuls.length);
    long twoHandfuls = (long) handfuls.length * handfuls.length;
    fields |= handful(word, 2, twoHandfuls) | handful(word, 3, twoHandfuls * handfuls.length);
    long within = fields - ones * (Math.min(Math.max(low, 1), sides + 1) - 1);
    if (high < sides) {
      within &= ~(fields - ones * Math.max(high, 0));
    }
    return Long.bitCount(within & tops & ((1L << (count * fieldBits)) - 1));
  }

  private long handful(long word, int number, long outcomesBefore) {
    int shift = number * handfulBits;
    return shift >= diceInAWord * fieldBits
        ? 0
        : (long) handfuls[Dice.peel(Dice.rest(word, outcomesBefore), handfuls.length)] << shift;
  }
}
