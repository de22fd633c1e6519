package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import oddsmith.experiments.Games;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.TrialExecutor;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.CMAESOptimizer;
import org.apache.commons.math3.random.Well19937c;

/**
 * The textbook searches that the real one is held against. Each gives every point the same trials
 * on shared luck, pays nothing for a point seen before, and minimises the sum of the squared
 * distances from the middle of the bands.
 */
final class PlainSearch {
  private static final double REFUSED = 1e6;
  private static final int MOST_RESTARTS = 200;

  /** Which search. */
  enum Kind {
    RANDOM,
    COORDINATE_DESCENT,
    CMA_ES
  }

  private final TuningProblem problem;
  private final CandidatePool pool;
  private final long each;
  private final Random random;
  private List<Integer> best;
  private double least = Double.POSITIVE_INFINITY;

  private PlainSearch(TuningProblem problem, long budget, long each, long seed) {
    this.problem = problem;
    this.each = each;
    TrialExecutor executor = Games.RUNNER.executor();
    Allowance allowance =
        new Allowance(budget, each, each, each, 0, List.of(RunOptions.trials(each, seed)));
    pool = new CandidatePool(problem, allowance, executor, new SearchProgress(Progress.SILENT));
    random = new Random(seed);
    best = problem.start();
  }

  /** The levels of the best point that it sees within the budget. */
  static List<Integer> best(Kind kind, TuningProblem problem, long budget, long each, long seed) {
    PlainSearch search = new PlainSearch(problem, budget, each, seed);
    List<Integer> from = problem.start();
    for (int start = 0;
        search.pool.left() > 0 && (kind == Kind.RANDOM || start < MOST_RESTARTS);
        start++) {
      switch (kind) {
        case RANDOM -> search.loss(from);
        case COORDINATE_DESCENT -> search.descend(from);
        case CMA_ES -> search.evolve(from);
      }
      from = problem.knobs().stream().map(knob -> search.random.nextInt(knob.size())).toList();
    }
    return search.best;
  }

  private double loss(List<Integer> levels) {
    Candidate one = pool.at(levels);
    if (pool.left() > 0) {
      pool.play(List.of(one), each);
    }
    if (!one.isKnown()) {
      return REFUSED;
    }
    double loss = 0;
    for (KeyValue key : one.latest()) {
      double middle = (key.low() + key.high()) / 2;
      loss += Double.isFinite(middle) ? Math.pow(key.value() - middle, 2) : -key.value();
    }
    if (loss < least) {
      least = loss;
      best = levels;
    }
    return loss;
  }

  /** A step each way on each knob in turn, with the step halved when none helps. */
  private void descend(List<Integer> from) {
    List<Integer> at = from;
    double here = loss(at);
    for (int step = problem.knobs().get(0).size() / 4; step >= 1 && pool.left() > 0; ) {
      boolean moved = false;
      for (int place = 0; place < at.size(); place++) {
        for (int direction : new int[] {-step, step}) {
          List<Integer> next = new ArrayList<>(at);
          next.set(place, problem.knobs().get(place).clamp(at.get(place) + (long) direction));
          double there = loss(next);
          if (there < here) {
            at = next;
            here = there;
            moved = true;
          }
        }
      }
      step = moved ? step : step / 2;
    }
  }

  private void evolve(List<Integer> from) {
    double[] highest = problem.knobs().stream().mapToDouble(knob -> knob.size() - 1).toArray();
    int size = highest.length;
    new CMAESOptimizer(
            300,
            Double.NEGATIVE_INFINITY,
            true,
            0,
            10,
            new Well19937c(random.nextLong()),
            false,
            (iteration, before, after) -> pool.left() <= 0)
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(
                point ->
                    loss(
                        IntStream.range(0, size)
                            .mapToObj(at -> (int) Math.round(point[at]))
                            .toList())),
            GoalType.MINIMIZE,
            new InitialGuess(from.stream().mapToDouble(level -> level).toArray()),
            new SimpleBounds(new double[size], highest),
            new CMAESOptimizer.Sigma(Arrays.stream(highest).map(span -> span / 6).toArray()),
            new CMAESOptimizer.PopulationSize(4 + (int) (3 * Math.log(size))));
  }
}
