package oddsmith.experiments.fit;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks the part of a coarse grid that a finer one must cover. */
final class GridFocus {
  /** Every point stays whose log likelihood falls no shorter than this, and a step's own loss. */
  private static final double WITHIN_REACH = 8;

  private GridFocus() {}

  static int[] pointsToKeep(Screening screening, List<Observation> games) {
    LikelihoodSurface surface = screening.surface();
    int used = screening.used().size();
    // The few values at which all the games are possible may lie between the points.
    return IntStream.concat(
            2 * used > games.size() ? nearTheBest(surface, screening.logs()) : IntStream.empty(),
            used < games.size()
                ? nearTheBest(surface, nearness(surface, games))
                : IntStream.empty())
        .toArray();
  }

  private static IntStream nearTheBest(LikelihoodSurface surface, double[] logs) {
    int best = surface.best(logs);
    double least = logs[best] - WITHIN_REACH - lossOfAStep(surface.grid(), logs, best) / 2;
    return IntStream.range(0, logs.length).filter(point -> logs[point] >= least);
  }

  /** With several settings, a narrow ridge may run between the points, and hide its length. */
  private static double lossOfAStep(FitGrid grid, double[] logs, int best) {
    double most = 0;
    for (int axis = 0; axis < grid.dimensions().size() && grid.dimensions().size() > 1; axis++) {
      FitGrid.Dimension dimension = grid.dimensions().get(axis);
      for (int step : new int[] {grid.step(best, axis) - 1, grid.step(best, axis) + 1}) {
        if (dimension.isStepped() && step >= 0 && step < dimension.tried().size()) {
          double loss = logs[best] - logs[grid.moved(best, axis, step)];
          most = Double.isFinite(loss) ? Math.max(most, loss) : most;
        }
      }
    }
    return most;
  }

  /** For each point, minus the total distance of the games' values from the model's means. */
  private static double[] nearness(LikelihoodSurface surface, List<Observation> games) {
    Map<Integer, List<Observation>> byGroup =
        games.stream().collect(Collectors.groupingBy(game -> game.group));
    double[] sums = new double[surface.grid().size()];
    for (int point = 0; point < sums.length; point++) {
      int at = point;
      for (int group = 0; group < surface.groups(); group++) {
        JointTable table = surface.odds(point, group).known();
        List<Observation> own = byGroup.getOrDefault(group, List.of());
        for (int column : surface.order(group)) {
          double mean = table.mean(column);
          own.stream()
              .mapToInt(game -> game.values[column])
              .filter(value -> value != JointTable.BLANK)
              .forEach(value -> sums[at] -= Math.abs(value - mean));
        }
      }
    }
    return sums;
  }
}
