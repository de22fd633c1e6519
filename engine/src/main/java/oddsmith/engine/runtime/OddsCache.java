package oddsmith.engine.runtime;

import java.util.Arrays;
import java.util.function.LongConsumer;
import oddsmith.engine.exact.RoutineMeans;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Memoises one {@code odds} or {@code average} by its arguments, in an open-addressing hash table.
 * A hit allocates nothing, and a miss asks {@link SolvedOdds}. It belongs to one machine, and so to
 * one choice of settings.
 */
final class OddsCache {
  /** Past this many cells the cache is emptied, so that its memory is bounded. */
  private static final int MOST_CELLS = 1 << 21;

  /** A single argument this near to zero finds its answer by index. */
  private static final int NEAR_ZERO = 2_048;

  private static final int NOT_YET = Integer.MIN_VALUE;

  private final Stmt.Solve solve;
  private final ProgramImage image;
  private final LongConsumer onMiss;
  private final int[] pair = new int[2];
  private int[] byArgument = new int[0];

  /** A key is the numbers, then the contents of the places, then the scale. */
  private final int keySize;

  /** Each entry is a mark that it is in use, its answer, and its key. */
  private final int entrySize;

  private int[] entries;
  private int slots = 16;
  private int size;
  private SolvedOdds.@Nullable Subject subject;

  OddsCache(Stmt.Solve solve, ProgramImage image, LongConsumer onMiss) {
    this.image = image;
    this.onMiss = onMiss;
    this.solve = solve;
    this.keySize = keySize(solve);
    this.entrySize = keySize + 2;
    this.entries = new int[slots * entrySize];
  }

  private static int keySize(Stmt.Solve solve) {
    int size = solve.values().size() + 1;
    for (Storage storage : solve.routine().storageParameters()) {
      size += storage.size();
    }
    return size;
  }

  /** The answer for one number. The scale must be the same every time. */
  int answer(int argument, int scale) {
    int index = argument + NEAR_ZERO;
    if (index >= 0 && index < byArgument.length && byArgument[index] != NOT_YET) {
      return byArgument[index];
    }
    return answerSlowly(argument, scale);
  }

  private int answerSlowly(int argument, int scale) {
    pair[0] = argument;
    pair[1] = scale;
    int answer = answer(pair);
    if (byArgument.length == 0) {
      byArgument = new int[2 * NEAR_ZERO];
      Arrays.fill(byArgument, NOT_YET);
    }
    if (argument >= -NEAR_ZERO && argument < NEAR_ZERO) {
      byArgument[argument + NEAR_ZERO] = answer;
    }
    return answer;
  }

  int answer(int[] key) {
    int at = find(key, 0);
    return entries[at] != 0 ? entries[at + 1] : remember(key);
  }

  private int find(int[] key, int from) {
    int hash = 0;
    for (int i = 0; i < keySize; i++) {
      hash = (hash + key[from + i]) * 0x9E3779B1;
    }
    for (int slot = hash >>> 8; ; slot++) {
      int at = (slot & (slots - 1)) * entrySize;
      int same = 0;
      while (same < keySize && entries[at + 2 + same] == key[from + same]) {
        same++;
      }
      if (same == keySize || entries[at] == 0) {
        return at;
      }
    }
  }

  private int remember(int[] key) {
    if (subject == null) {
      subject = image.odds().subject(solve, image.settings());
    }
    RoutineMeans.Answer solved = image.odds().answer(subject, Arrays.copyOf(key, keySize));
    // Charged whoever solved it, so that a trial's steps don't depend on other machines.
    onMiss.accept(solved.work());
    int answer = solved.mean();
    if (++size * 2 > slots) {
      makeRoom();
    }
    int at = find(key, 0);
    entries[at] = 1;
    entries[at + 1] = answer;
    System.arraycopy(key, 0, entries, at + 2, keySize);
    return answer;
  }

  private void makeRoom() {
    int[] old = entries;
    if (old.length >= MOST_CELLS) {
      Arrays.fill(entries, 0);
      size = 1;
      return;
    }
    slots *= 2;
    entries = new int[slots * entrySize];
    for (int from = 0; from < old.length; from += entrySize) {
      if (old[from] != 0) {
        System.arraycopy(old, from, entries, find(old, from + 2), entrySize);
      }
    }
  }
}
