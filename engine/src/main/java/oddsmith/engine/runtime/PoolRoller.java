package oddsmith.engine.runtime;

import java.util.Arrays;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Op;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Spelling;
import org.jspecify.annotations.Nullable;

/** Rolls any dice term, die by die. It is reused, and allocates only when a larger pool comes. */
public final class PoolRoller {
  private static final int SMALL_POOL = 24;

  /** After one die is rolled again this many times, it is checked for a face that would stop it. */
  private static final int REROLLS_BEFORE_A_CHECK = 1_000;

  private static final FlatDiceTerm.Test ONE_BAND = new FlatDiceTerm.Test(0, 1, false);

  private final int[] topFace = new int[2];
  private int[] dice = new int[64];
  private int size;
  private int[] operands = new int[0];
  private long first;
  private long word;
  private long used;
  private int words;
  private int thrown;
  private @Nullable TraceRecorder recorder;

  void recordTo(TraceRecorder newRecorder) {
    recorder = newRecorder;
  }

  /** How many dice the last roll threw. */
  int thrown() {
    return thrown;
  }

  /** One of the dice that the last roll left, where it was read as a sorted list. */
  public int highest(int rank) {
    return dice[size - 1 - rank];
  }

  /** Rolls a term, and gives what it reads as: a total, a count, or the size of its list. */
  public int roll(FlatDiceTerm term, long from, int[] termOperands) {
    operands = termOperands;
    first = from;
    word = from;
    used = 1;
    words = 0;
    thrown = 0;
    size = operands[0];
    if (size > dice.length) {
      dice = new int[Math.max(size, 2 * dice.length)];
    }
    for (int i = 0; i < size; i++) {
      dice[i] = throwDie(term);
    }
    for (FlatDiceTerm.Step step : term.steps) {
      apply(step, term);
    }
    return read(term);
  }

  private int throwDie(FlatDiceTerm term) {
    int sides = operands[1];
    used *= sides;
    if (used > RandomWords.OUTCOMES_IN_A_WORD) {
      word = RandomWords.furtherWord(first, ++words);
      used = sides;
    }
    int side = RandomWords.nextFace(word, sides);
    word = RandomWords.rest(word, sides);
    if (++thrown > Limits.STEPS_IN_A_TRIAL) {
      throw new DiagnosticException(Faults.tooManySteps(term.roll.span()));
    }
    int face = term.faces.length == 0 ? side + 1 : term.faces[side];
    return recorder == null ? face : recorder.die(term, sides, face);
  }

  private void apply(FlatDiceTerm.Step step, FlatDiceTerm term) {
    switch (step.action()) {
      case KEEP_HIGHEST -> keep(true, operands[step.test().first()]);
      case KEEP_LOWEST -> keep(false, operands[step.test().first()]);
      case DROP_HIGHEST -> keep(false, size - operands[step.test().first()]);
      case DROP_LOWEST -> keep(true, size - operands[step.test().first()]);
      case EXPLODE, EXPLODE_APART -> explode(step, term);
      case REROLL -> reroll(step, term);
    }
  }

  private void keep(boolean highest, int number) {
    int kept = Math.max(0, Math.min(size, number));
    sort();
    if (highest) {
      System.arraycopy(dice, size - kept, dice, 0, kept);
    }
    size = kept;
  }

  private void explode(FlatDiceTerm.Step step, FlatDiceTerm term) {
    topFace[0] = term.faces.length == 0 ? operands[1] : term.highestFace;
    topFace[1] = topFace[0];
    boolean onTop = step.test().bands() == 0;
    FlatDiceTerm.Test test = onTop ? ONE_BAND : step.test();
    int[] bounds = onTop ? topFace : operands;
    int most = step.once() ? 1 : Integer.MAX_VALUE;
    int rolled = size;
    for (int i = 0; i < rolled; i++) {
      int last = dice[i];
      long total = last;
      for (int again = 0; again < most && test.passes(last, bounds); again++) {
        if (again == REROLLS_BEFORE_A_CHECK) {
          requireAStoppingFace(term, test, bounds);
        }
        last = throwDie(term);
        if (step.action() == FlatDiceTerm.Action.EXPLODE) {
          total += last;
        } else {
          addDie(last, term);
        }
      }
      dice[i] = fitted(total, term);
    }
  }

  private void addDie(int face, FlatDiceTerm term) {
    if (size == Limits.DICE_IN_A_TERM) {
      throw new DiagnosticException(Faults.tooManyDice(term.roll.span(), size + 1));
    }
    if (size == dice.length) {
      dice = Arrays.copyOf(dice, 2 * size);
    }
    dice[size++] = face;
  }

  private void reroll(FlatDiceTerm.Step step, FlatDiceTerm term) {
    int most = step.once() ? 1 : Integer.MAX_VALUE;
    for (int i = 0; i < size; i++) {
      for (int again = 0; again < most && step.test().passes(dice[i], operands); again++) {
        if (again == REROLLS_BEFORE_A_CHECK) {
          requireAStoppingFace(term, step.test(), operands);
        }
        dice[i] = throwDie(term);
      }
    }
  }

  /** On a numbered die, a test's verdict changes only at the edge of a band. */
  private void requireAStoppingFace(FlatDiceTerm term, FlatDiceTerm.Test rollsAgain, int[] bounds) {
    for (int face : term.faces) {
      if (!rollsAgain.passes(face, bounds)) {
        return;
      }
    }
    for (int end = -1; term.faces.length == 0 && end < 2 * rollsAgain.bands(); end++) {
      long edge = end < 0 ? 1 : (long) bounds[rollsAgain.first() + end] + end % 2;
      if (edge >= 1 && edge <= operands[1] && !rollsAgain.passes((int) edge, bounds)) {
        return;
      }
    }
    throw new DiagnosticException(Faults.endlessDie(term.roll.span()));
  }

  private int read(FlatDiceTerm term) {
    if (term.sorted) {
      if (size > term.room) {
        throw new DiagnosticException(Faults.poolTooLarge(term.roll.span(), size, term.room));
      }
      sort();
      return size;
    }
    FlatDiceTerm.Test counted = term.counted;
    long total = 0;
    for (int i = 0; i < size; i++) {
      total += counted == null ? dice[i] : counted.passes(dice[i], operands) ? 1 : 0;
    }
    return fitted(total, term);
  }

  private static int fitted(long total, FlatDiceTerm term) {
    if (!Op.fits(total)) {
      throw new DiagnosticException(
          Faults.overflow(
              term.roll.span(), "the total of these dice, " + Spelling.number(total) + ","));
    }
    return (int) total;
  }

  /** Dice are in random order, so a small pool is sorted without a branch to mispredict. */
  private void sort() {
    if (size > SMALL_POOL) {
      // Sorting takes several times as long as throwing, and is charged to match.
      thrown += 3 * size;
      Arrays.sort(dice, 0, size);
      return;
    }
    for (int i = 1; i < size; i++) {
      int carried = dice[i];
      for (int j = i; j > 0; j--) {
        dice[j] = Math.max(dice[j - 1], carried);
        carried = Math.min(dice[j - 1], carried);
      }
      dice[0] = carried;
    }
  }
}
