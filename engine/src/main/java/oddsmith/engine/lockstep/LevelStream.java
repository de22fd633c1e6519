package oddsmith.engine.lockstep;

import static oddsmith.engine.runtime.TrialBlock.LANES;

import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.Mixing;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.runtime.Dice;
import org.jspecify.annotations.Nullable;

/**
 * A stream in which every lane that rolls has rolled the same dice before. So one count serves them
 * all, and their words are mixed in a loop of their own, which HotSpot vectorises.
 */
final class LevelStream implements Rolls.Stream {
  /** Each lane's word as it was mixed, and the outcomes taken from it since. */
  private static final class Held {
    final long[] words = new long[LANES];
    long used;
  }

  private final long[] keys;
  private final long streamKey;
  private final Map<Hand, Held> hands = new HashMap<>();
  private long taken;

  LevelStream(long[] keys, long streamKey) {
    this.keys = keys;
    this.streamKey = streamKey;
  }

  @Override
  public void startBlock() {
    taken = 0;
  }

  @Override
  public Runnable newHand(Hand hand, int[] mask) {
    Held held = held(hand);
    return () -> held.used = Dice.SPENT;
  }

  @Override
  public Runnable roll(Hand hand, int[] sides, int @Nullable [] faces, int[] mask, int[] out) {
    Held held = held(hand);
    return () -> roll(held, sides[0], faces, out);
  }

  private void roll(Held hand, int sides, int @Nullable [] faces, int[] out) {
    if (hand.used * sides > Dice.OUTCOMES_IN_A_WORD) {
      mix(keys, streamKey + ++taken * Mixing.GOLDEN, hand.words);
      hand.used = 1;
    }
    if (faces == null) {
      peel(hand.words, hand.used, sides, out);
    } else if (hand.used == 1) {
      peelFirst(hand.words, faces, out);
    } else {
      peel(hand.words, hand.used, faces, out);
    }
    hand.used *= sides;
  }

  private Held held(Hand hand) {
    return hands.computeIfAbsent(hand, absent -> new Held());
  }

  private static void mix(long[] keys, long offset, long[] words) {
    for (int lane = 0; lane < LANES; lane++) {
      words[lane] = Dice.word(keys[lane] + offset);
    }
  }

  private static void peel(long[] words, long used, int sides, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = Dice.peel(Dice.rest(words[lane], used), sides) + 1;
    }
  }

  private static void peel(long[] words, long used, int[] faces, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = faces[Dice.peel(Dice.rest(words[lane], used), faces.length)];
    }
  }

  private static void peelFirst(long[] words, int[] faces, int[] out) {
    for (int lane = 0; lane < LANES; lane++) {
      out[lane] = faces[Dice.peel(words[lane], faces.length)];
    }
  }
}
