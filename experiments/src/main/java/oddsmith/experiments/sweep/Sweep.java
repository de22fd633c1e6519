package oddsmith.experiments.sweep;

import java.util.List;
import java.util.stream.IntStream;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;

/** A run for each point of a grid, all on the same luck. With no axes it is one plain run. */
public record Sweep(List<String> axes, List<Point> points) {

  /** A value for each axis, and the results there. */
  public record Point(List<String> values, Run run) {}

  public List<Run> runs() {
    return points.stream().map(Point::run).toList();
  }

  public static Sweep of(Runner runner, ParameterGrid grid, RunOptions options) {
    return of(grid, runner.runAll(grid.setups(), options));
  }

  public static Sweep of(ParameterGrid grid, List<Run> runs) {
    return new Sweep(
        grid.targets(),
        IntStream.range(0, runs.size())
            .mapToObj(point -> new Point(grid.values(point), runs.get(point)))
            .toList());
  }
}
