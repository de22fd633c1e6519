package oddsmith.benchmarks.plain;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A hand-written scenario. */
public abstract class PlainRule {
  private static final int VALUES = 1_024;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<String> figures;
  private final long[][] counts;

  PlainRule(List<String> figures) {
    this.figures = figures;
    this.counts = new long[figures.size()][VALUES];
  }

  /** Plays and counts one trial. */
  public abstract void play();

  /** The names that the pack gives to the figures that this counts. */
  public final List<String> figures() {
    return figures;
  }

  /** How many trials gave each value of a figure. */
  public final long[] countsOf(String figure) {
    return counts[figures.indexOf(figure)].clone();
  }

  final int die(int sides) {
    return random.nextInt(sides) + 1;
  }

  final void count(int figure, int value) {
    counts[figure][value]++;
  }

  final void count(int figure, boolean value) {
    counts[figure][value ? 1 : 0]++;
  }

  /** The names of a keyed report's figures, from key 1, after some others. */
  static List<String> withKeyed(String report, int keys, String... others) {
    List<String> names = new ArrayList<>(List.of(others));
    IntStream.rangeClosed(1, keys).forEach(key -> names.add(report + "[" + key + "]"));
    return names;
  }
}
