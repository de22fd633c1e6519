package oddsmith.engine.rollout;

import java.util.Arrays;
import oddsmith.engine.runtime.OptionList;

/**
 * What each choice of a trial was narrowed to. With the seed and the trial's number, it is all that
 * a replay needs.
 */
final class ChoiceLog {
  /** For each choice, how many options were left and then those; or 0 if none was removed. */
  private int[] entries = new int[256];

  private int end;
  private int choices;

  void clear() {
    end = 0;
    choices = 0;
  }

  int choices() {
    return choices;
  }

  /** Adds a choice that had so many options before it was narrowed. */
  void add(int before, OptionList options) {
    int left = options.size() == before ? 0 : options.size();
    if (end + left >= entries.length) {
      entries = Arrays.copyOf(entries, 2 * (end + left));
    }
    choices++;
    entries[end++] = left;
    for (int i = 0; i < left; i++) {
      entries[end++] = options.get(i);
    }
  }

  boolean hasEntryAt(int cursor) {
    return cursor < end;
  }

  /**
   * Narrows the list as the entry at the cursor says, and gives the next cursor. The first is 0.
   */
  int replay(int cursor, OptionList options) {
    int left = entries[cursor];
    if (left > 0) {
      options.keep(entries, cursor + 1, left);
    }
    return cursor + 1 + left;
  }
}
