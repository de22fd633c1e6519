package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.program.Figure;
import oddsmith.engine.types.Type;

/** The log likelihood of any games, real or simulated, at every point of a grid. */
final class LikelihoodSurface {
  /** Log likelihoods this close are taken for equal. */
  static final double TIE = 1e-7;

  private static final int NUMBERS_CACHED = 8_000_000;

  private final FitGrid grid;
  private final List<CaseOdds> cases;
  private final int groups;

  /** For each group, the columns in the order of the chain. It is the same at every point. */
  private final int[][] orders;

  /** For each group and column, the mean chance over the grid that a trial reaches it. */
  private final double[][] shares;

  private final Map<Long, double[]> scores = new ConcurrentHashMap<>();

  LikelihoodSurface(FitGrid grid, List<CaseOdds> cases, List<Figure> figures) {
    this.grid = grid;
    this.cases = cases;
    this.groups = cases.size() / grid.size();
    this.shares = new double[groups][figures.size()];
    for (int number = 0; number < cases.size(); number++) {
      JointTable table = cases.get(number).known();
      for (int column = 0; column < figures.size(); column++) {
        shares[number % groups][column] += table.reaching(column).total() / table.total();
      }
    }
    this.orders = Arrays.stream(shares).map(own -> orderOf(own, figures)).toArray(int[][]::new);
  }

  /** What is more often reached comes first, and then what has few values. */
  private static int[] orderOf(double[] shares, List<Figure> figures) {
    return IntStream.range(0, figures.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(column -> -shares[column])
                .thenComparing(column -> figures.get(column).report().type().equals(Type.INT))
                .thenComparing(figures::get))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  FitGrid grid() {
    return grid;
  }

  List<CaseOdds> cases() {
    return cases;
  }

  int groups() {
    return groups;
  }

  CaseOdds odds(int point, int group) {
    return cases.get(point * groups + group);
  }

  int[] order(int group) {
    return orders[group];
  }

  boolean isAlwaysReached(int group, int column) {
    return shares[group][column] == grid.size();
  }

  /** The log chance of one such game at each point. The caller leaves the array as it is. */
  double[] scores(Observation game) {
    long key = JointTable.hash(SplitMix64.fold(0, game.group), game.values);
    double[] found = scores.get(key);
    if (found == null) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      found = new double[grid.size()];
      for (int point = 0; point < found.length; point++) {
        found[point] = odds(point, game.group).logChance(game.values, orders[game.group]);
      }
      if (scores.size() * (found.length + 10L) > NUMBERS_CACHED) {
        scores.clear();
      }
      scores.put(key, found);
    }
    return found;
  }

  /** The log likelihood of these games at each point. */
  double[] of(List<Observation> games) {
    double[] sums = new double[grid.size()];
    for (Observation game : games) {
      double[] own = scores(game);
      double count = game.count;
      for (int point = 0; point < sums.length; point++) {
        sums[point] += count * own[point];
      }
    }
    return sums;
  }

  /** The likeliest point. Among equals, it is the one nearest to the pack's own values. */
  int best(double[] logs) {
    return bestOf(logs, IntStream.range(0, logs.length));
  }

  /** The likeliest point at which one setting has this step. */
  int best(double[] logs, int axis, int step) {
    return bestOf(
        logs, IntStream.range(0, logs.length).filter(one -> grid.step(one, axis) == step));
  }

  private int bestOf(double[] logs, IntStream points) {
    return points
        .reduce(
            (best, other) ->
                logs[other] > logs[best] + TIE
                        || (logs[other] >= logs[best] - TIE
                            && grid.distanceFromUsual(other) < grid.distanceFromUsual(best))
                    ? other
                    : best)
        .orElseThrow();
  }

  /**
   * For each step of one setting, how far the best that it allows falls short of the best of all.
   */
  double[] profile(double[] logs, int axis) {
    double[] bests = new double[grid.dimensions().get(axis).tried().size()];
    Arrays.fill(bests, Double.NEGATIVE_INFINITY);
    double top = Double.NEGATIVE_INFINITY;
    for (int point = 0; point < logs.length; point++) {
      int step = grid.step(point, axis);
      bests[step] = Math.max(bests[step], logs[point]);
      top = Math.max(top, logs[point]);
    }
    for (int step = 0; step < bests.length; step++) {
      bests[step] = bests[step] == top ? 0 : top - bests[step];
    }
    return bests;
  }
}
