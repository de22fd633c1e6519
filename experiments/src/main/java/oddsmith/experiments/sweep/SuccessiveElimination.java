package oddsmith.experiments.sweep;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import oddsmith.engine.program.Program;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.FigureEstimate;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.stats.IntervalEstimate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the point nearest a target by successive elimination (Even-Dar, Mannor and Mansour, 2006):
 * it plays the points in ever longer rounds, and drops those surely farther off than some other.
 */
final class SuccessiveElimination {
  private static final long FIRST_ROUND = 2_000;
  private static final int GROWTH = 3;
  private static final double CHANCE_OF_DROPPING_THE_BEST = 0.01;

  /** With no more contenders than this, their compiled rules are kept between rounds. */
  private static final int FEW = 32;

  private final TrialExecutor executor;
  private final List<Setup> setups;
  private final Target target;
  private final RunOptions options;
  private final Run[] runs;
  private final Map<Integer, Tallies> tallies = new ConcurrentHashMap<>();
  private final Map<Integer, Arm> compiled = new ConcurrentHashMap<>();
  private List<Integer> contenders;

  SuccessiveElimination(
      TrialExecutor executor, List<Setup> setups, Target target, RunOptions options) {
    this.executor = executor;
    this.setups = setups;
    this.target = target;
    this.options = options;
    SamplerCache.expect(setups);
    runs = new Run[setups.size()];
    contenders = IntStream.range(0, runs.length).boxed().toList();
  }

  /** Each point's run, as it stood when the point dropped out. */
  List<Run> run() {
    long trials = 0;
    do {
      trials = Math.min(options.trials(), Math.max(FIRST_ROUND, trials * GROWTH));
      long wanted = trials;
      executor.run(contenders.size(), place -> enter(contenders.get(place), wanted));
      dropLosers();
    } while (contenders.size() > 1 && trials < options.trials() && !allPrecise());
    return List.of(runs);
  }

  int winner() {
    return Collections.min(contenders, Comparator.comparing(point -> target.distance(runs[point])));
  }

  /** How many points are left that sampling couldn't separate. */
  int contenders() {
    return contenders.stream().allMatch(point -> runs[point].isExact()) ? 1 : contenders.size();
  }

  private @Nullable SamplingJob enter(int point, long trials) {
    if (runs[point] != null && runs[point].isExact()) {
      return null;
    }
    Arm kept = compiled.get(point);
    Setup setup = setups.get(point);
    Program program = kept != null ? kept.program() : setup.program();
    Optional<Run> exact =
        runs[point] == null
            ? Runner.solve(setup, program, options, List.of(target.measure()))
            : Optional.empty();
    if (exact.isPresent()) {
      runs[point] = exact.get();
      return null;
    }
    Arm arm = kept != null ? kept : Arm.compile(setup, program);
    if (contenders.size() <= FEW) {
      compiled.put(point, arm);
    }
    return new SamplingJob(
        List.of(arm),
        options.seed(),
        0,
        tallies.getOrDefault(point, new Tallies(1)),
        StoppingRule.fixed(trials),
        total -> {
          tallies.put(point, total);
          runs[point] = arm.run(total, 0, options.seed());
        });
  }

  private void dropLosers() {
    double alpha = CHANCE_OF_DROPPING_THE_BEST / runs.length;
    List<IntervalEstimate> bounds =
        contenders.stream().map(point -> target.distanceBounds(runs[point], alpha)).toList();
    double best = bounds.stream().mapToDouble(IntervalEstimate::high).min().orElseThrow();
    // Distances that only rounding tells apart are left for the exact comparison.
    double rounding = 4 * Math.ulp(best + Math.abs(target.value()));
    contenders =
        IntStream.range(0, bounds.size())
            .filter(place -> bounds.get(place).low() <= best + rounding)
            .mapToObj(contenders::get)
            .toList();
    Set<Integer> left = Set.copyOf(contenders);
    tallies.keySet().retainAll(left);
    compiled.keySet().retainAll(left);
  }

  private boolean allPrecise() {
    for (int point : contenders) {
      List<FigureEstimate> readings = runs[point].measure(target.measure());
      boolean precise =
          readings.isEmpty()
              ? runs[point].trials() >= PrecisionRule.PATIENCE
              : readings.stream().allMatch(one -> one.estimate().error() <= options.precision());
      if (!runs[point].isExact() && !(precise && options.seeksPrecision())) {
        return false;
      }
    }
    return true;
  }
}
