package oddsmith.hexmap.board;

/** Stretches one random word of the engine's into many, by SplitMix64. It can be reseeded. */
public final class SplitMix {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private long seed;
  private long drawn;

  public void restart(long word) {
    seed = word;
    drawn = 0;
  }

  /** From 0 up to, but not including, the bound. */
  public int below(int bound) {
    return (int) Math.multiplyHigh(wordAt(seed, ++drawn) >>> 1, 2L * bound);
  }

  static long wordAt(long seed, long place) {
    long z = seed + place * GOLDEN;
    z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }
}
