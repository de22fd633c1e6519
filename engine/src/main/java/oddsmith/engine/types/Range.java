package oddsmith.engine.types;

/** The whole numbers from {@code low} to {@code high}, both included. */
public record Range(int low, int high) {
  public static final Range ALL = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);

  public static Range of(int only) {
    return new Range(only, only);
  }

  public boolean contains(long value) {
    return low <= value && value <= high;
  }

  public long size() {
    return Math.max(0, (long) high - low + 1);
  }

  /** As a chart's row would have it: {@code 3}, {@code 3-4}, {@code -2..1}, {@code 7+}. */
  @Override
  public String toString() {
    if (low == high) {
      return Integer.toString(low);
    }
    if (low == Integer.MIN_VALUE) {
      return ".." + high;
    }
    return high == Integer.MAX_VALUE ? low + "+" : low + (low < 0 ? ".." : "-") + high;
  }
}
