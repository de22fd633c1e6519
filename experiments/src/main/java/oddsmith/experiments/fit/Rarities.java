package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** How rare games are: the chance of one as unlikely or more, with the same cells filled. */
final class Rarities {
  /** The log chances of a case's games in rising order, and the weight up to and with each. */
  private static final class Ladder {
    private final double[] logs;
    private final double[] weights;

    Ladder(CaseOdds odds, int[] columns) {
      JointTable table = odds.heldOut().reaching(columns);
      double[] own =
          IntStream.range(0, table.size())
              .mapToDouble(row -> odds.logChance(table.masked(row, columns), columns))
              .toArray();
      int[] rows =
          IntStream.range(0, own.length)
              .boxed()
              .sorted(Comparator.comparingDouble(row -> own[row]))
              .mapToInt(Integer::intValue)
              .toArray();
      logs = Arrays.stream(rows).mapToDouble(row -> own[row]).toArray();
      weights = new double[rows.length + 1];
      for (int place = 0; place < rows.length; place++) {
        weights[place + 1] = weights[place] + table.weight(rows[place]);
      }
    }
  }

  /**
   * The weight of the games that are as unlikely, and of all.
   *
   * @param isExact whether those are chances, and not counts of trials
   */
  record Rarity(double asUnlikely, double all, boolean isExact) {
    /** A real game counts as one more trial, so that sampling never gives zero. */
    double chance() {
      return isExact ? Math.min(1, asUnlikely / all) : (asUnlikely + 1) / (all + 1);
    }

    /** Whether it is less likely than each of many trials. */
    boolean isUnseen() {
      return !isExact && asUnlikely == 0 && all >= MANY_TRIALS;
    }
  }

  private record Key(CaseOdds odds, long columns) {}

  private static final int MANY_TRIALS = 400;

  private final Map<Key, Ladder> ladders = new ConcurrentHashMap<>();

  /** For a game that is possible. */
  Rarity of(CaseOdds odds, Observation game, int[] order) {
    int[] columns = game.recorded(order);
    if (Arrays.stream(columns).anyMatch(column -> odds.pool(column).size() == 0)) {
      // No trial even reached something that this game recorded.
      return new Rarity(0, odds.heldOut().total(), odds.isExact());
    }
    Ladder ladder =
        ladders.computeIfAbsent(
            new Key(odds, JointTable.hash(0, columns)), unused -> new Ladder(odds, columns));
    int found =
        Arrays.binarySearch(
            ladder.logs, odds.logChance(game.values, order) + LikelihoodSurface.TIE);
    return new Rarity(
        ladder.weights[found < 0 ? -found - 1 : found + 1],
        ladder.weights[ladder.logs.length],
        odds.isExact());
  }
}
