package oddsmith.experiments.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import oddsmith.engine.SplitMix64;

/**
 * A parametric bootstrap: sheets like the real one, with the same settings and the same cells
 * filled, as the model would play them.
 *
 * <p>Sampled games are drawn from a Pólya urn of held-out trials. That is the predictive
 * distribution given those trials (Rubin's Bayesian bootstrap), so the fewer they are, the more the
 * sheets vary.
 */
final class Bootstrap {
  /** Games that are drawn from one pool: a group's trials that reach a column. */
  private record Urn(int group, int column) {}

  private final LikelihoodSurface surface;
  private final long seed;

  /** For each urn, how many games have each list of columns filled. */
  private final Map<Urn, Map<List<Integer>, Integer>> plan = new LinkedHashMap<>();

  Bootstrap(LikelihoodSurface surface, List<Observation> games, long seed) {
    this.surface = surface;
    this.seed = seed;
    for (Observation game : games) {
      int[] order = surface.order(game.group);
      int first = game.recorded(order)[0];
      // A cell that this game may not have reached would have been filled in a game that did.
      List<Integer> filled =
          Arrays.stream(order)
              .dropWhile(column -> column != first)
              .filter(
                  column ->
                      game.values[column] != JointTable.BLANK
                          || !surface.isAlwaysReached(game.group, column))
              .boxed()
              .toList();
      plan.computeIfAbsent(new Urn(game.group, first), unused -> new LinkedHashMap<>())
          .merge(filled, game.count, Integer::sum);
    }
  }

  /** How many games a sheet has. */
  int games() {
    return plan.values().stream()
        .flatMap(counts -> counts.values().stream())
        .reduce(0, Integer::sum);
  }

  /** The sheet of this number, played at a point. All points share the luck of each number. */
  List<Observation> sheet(int point, int number) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    Random random = new Random(SplitMix64.fold(SplitMix64.mix(seed), number));
    List<Observation> games = new ArrayList<>();
    plan.forEach((urn, counts) -> draw(surface.odds(point, urn.group), urn, counts, random, games));
    return games;
  }

  private static void draw(
      CaseOdds odds,
      Urn urn,
      Map<List<Integer>, Integer> counts,
      Random random,
      List<Observation> games) {
    JointTable pool = odds.pool(urn.column);
    if (pool.size() == 0) {
      return;
    }
    int[] drawn = new int[counts.values().stream().mapToInt(Integer::intValue).sum()];
    for (int i = 0; i < drawn.length; i++) {
      double at = random.nextDouble() * (pool.total() + (odds.isExact() ? 0 : i));
      drawn[i] =
          at < pool.total()
              ? pool.rowAt(at)
              : drawn[Math.max(0, Math.min(i - 1, (int) (at - pool.total())))];
    }
    int next = 0;
    for (Map.Entry<List<Integer>, Integer> kind : counts.entrySet()) {
      KeyWeights rows = new KeyWeights();
      for (int i = 0; i < kind.getValue(); i++) {
        rows.add(drawn[next++], 1);
      }
      int[] columns = kind.getKey().stream().mapToInt(Integer::intValue).toArray();
      for (int place = 0; place < rows.size(); place++) {
        int[] values = pool.masked((int) rows.keyAt(place), columns);
        games.add(new Observation(urn.group, values, (int) rows.at(place)));
      }
    }
  }
}
