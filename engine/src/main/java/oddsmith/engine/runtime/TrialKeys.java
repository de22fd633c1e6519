package oddsmith.engine.runtime;

import java.util.Arrays;
import oddsmith.engine.SplitMix64;

/**
 * The keys of a block's trials, as {@link RandomWords#trialKey} gives them. They are mixed ahead in
 * a loop of their own, which HotSpot vectorises, so no trial waits for its key.
 */
final class TrialKeys {
  /** What each lane adds to the input. Java 17 doesn't vectorise a use of the loop's counter. */
  private static final long[] STEPS = new long[TrialBlock.LANES];

  static {
    Arrays.setAll(STEPS, lane -> (lane + 1) * SplitMix64.GOLDEN);
  }

  private TrialKeys() {}

  /** Fills the lanes from {@code from} up to {@code to}. Lane 0 is trial {@code firstTrial}. */
  static void mix(long[] keys, long seedKey, long firstTrial, int from, int to) {
    long first = seedKey + firstTrial * SplitMix64.GOLDEN;
    for (int lane = from; lane < to; lane++) {
      keys[lane] = SplitMix64.mix(first + STEPS[lane]);
    }
  }
}
