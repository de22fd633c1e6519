package oddsmith.engine.runtime;

import java.util.function.IntUnaryOperator;

/**
 * Totals or counts a large pool of small dice a handful at a time, by table. The result is the one
 * that {@link Pool} reaches die by die.
 */
final class Handfuls {
  static final int MOST_SIDES = 20;

  private static final int MOST_OUTCOMES = 2_048;

  private final int sides;
  private final int diceInAWord;
  private final int diceInAHandful;

  /** For each size of handful, its outcomes, and where its part of a table starts. */
  private final int[] outcomes;

  private final int[] starts;
  private final byte[] totals;

  /** For each band of faces, made when it is first asked for. */
  private final byte[][] counts;

  Handfuls(int sides) {
    this.sides = sides;
    diceInAWord = diceWithin(Dice.OUTCOMES_IN_A_WORD);
    diceInAHandful = diceWithin(MOST_OUTCOMES);
    outcomes = new int[diceInAHandful + 1];
    starts = new int[diceInAHandful + 2];
    for (int dice = 0; dice <= diceInAHandful; dice++) {
      outcomes[dice] = (int) Dice.outcomes(dice, sides);
      starts[dice + 1] = starts[dice] + outcomes[dice];
    }
    totals = table(face -> face);
    counts = new byte[(sides + 2) * (sides + 2)][];
  }

  int sum(long first, int count) {
    return add(totals, first, count);
  }

  int count(long first, int count, int low, int high) {
    int band =
        Math.max(1, Math.min(sides + 1, low)) * (sides + 2) + Math.max(0, Math.min(sides, high));
    if (counts[band] == null) {
      counts[band] = bandTable(low, high);
    }
    return add(counts[band], first, count);
  }

  private int add(byte[] table, long first, int count) {
    int total = 0;
    long word = first;
    for (int left = count, words = 1; ; word = Dice.furtherWord(first, words++)) {
      // Always a whole word's handfuls, empty ones too, so that the loop's length is predictable.
      int inWord = Math.min(left, diceInAWord);
      for (int done = 0; done < diceInAWord; done += diceInAHandful) {
        int dice = Math.max(0, Math.min(diceInAHandful, inWord - done));
        total += table[starts[dice] + Dice.peel(word, outcomes[dice])];
        word = Dice.rest(word, outcomes[dice]);
      }
      left -= inWord;
      if (left == 0) {
        return total;
      }
    }
  }

  private byte[] bandTable(int low, int high) {
    return table(face -> low <= face && face <= high ? 1 : 0);
  }

  private byte[] table(IntUnaryOperator score) {
    byte[] table = new byte[starts[diceInAHandful + 1]];
    for (int dice = 1; dice <= diceInAHandful; dice++) {
      for (int outcome = 0; outcome < outcomes[dice]; outcome++) {
        table[starts[dice] + outcome] =
            (byte)
                (table[starts[dice - 1] + outcome / sides] + score.applyAsInt(outcome % sides + 1));
      }
    }
    return table;
  }

  private int diceWithin(long most) {
    int dice = 1;
    while (Dice.outcomes(dice + 1, sides) <= most) {
      dice++;
    }
    return dice;
  }
}
