package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.PrecisionRule;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.Reading;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Searches a whole grid by successive elimination (Even-Dar, Mannor and Mansour, 2006): it plays
 * the points in ever longer rounds, and drops those that are surely worse than some other.
 */
final class SuccessiveElimination {
  private static final double CHANCE_OF_DROPPING_THE_BEST = 0.01;
  private static final BigFraction UNREACHED = new BigFraction(Double.MAX_VALUE);

  private final CandidatePool pool;
  private final TuningProblem problem;
  private final Preference preference;
  private final RunOptions options;
  private List<Candidate> contenders;

  /** Takes a pool in which every point of the grid has had its first round. */
  SuccessiveElimination(CandidatePool pool, Preference preference, RunOptions options) {
    this.pool = pool;
    this.problem = pool.problem();
    this.preference = preference;
    this.options = options;
    contenders = pool.known();
  }

  /** Every combination of the knobs' levels. The last knob changes fastest. */
  static List<Candidate> grid(CandidatePool pool) {
    List<List<Integer>> points = List.of(List.of());
    for (Knob knob : pool.problem().knobs()) {
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> point : points) {
        for (int level = 0; level < knob.size(); level++) {
          List<Integer> next = new ArrayList<>(point);
          next.add(level);
          longer.add(next);
        }
      }
      points = longer;
    }
    return points.stream().map(pool::at).toList();
  }

  /** The winner, and any other ways. */
  List<Candidate> run() {
    long trials = pool.allowance().first();
    dropLosers();
    while (trials < pool.allowance().most() && !isOver()) {
      long next = pool.allowance().after(trials);
      List<Candidate> playing = worthPlaying(next - trials);
      if (playing.isEmpty()) {
        break;
      }
      pool.play(playing, next);
      trials = next;
      contenders = contenders.stream().filter(Candidate::isKnown).toList();
      contenders = contenders.isEmpty() ? pool.known() : contenders;
      dropLosers();
    }
    return contenders.isEmpty() ? List.of() : ways();
  }

  private List<Candidate> ways() {
    Candidate winner = ranked(preference, problem, contenders).get(0);
    if (preference.hasGoal() || !preference.meets(winner)) {
      return List.of(winner);
    } else if (!problem.ranksByDistance()) {
      return preference.differentWays();
    }
    List<Candidate> ways = new ArrayList<>(List.of(winner));
    preference.differentWays().stream()
        .filter(one -> one.isExact() && one.moved().size() < winner.moved().size())
        .limit(2)
        .forEach(ways::add);
    return ways;
  }

  /** How many sampled points the trials couldn't tell from the winner, where the best is sought. */
  int rivals() {
    boolean seeksBest = problem.ranksByDistance() || preference.hasGoal();
    return !seeksBest || contenders.stream().allMatch(Candidate::isExact)
        ? 0
        : contenders.size() - 1;
  }

  /** The best first. */
  static List<Candidate> ranked(
      Preference preference, TuningProblem problem, List<Candidate> some) {
    if (!problem.ranksByDistance()) {
      return preference.ranked(some);
    }
    Target target = problem.targets().get(0);
    Map<Candidate, BigFraction> distances =
        some.stream()
            .collect(
                Collectors.toMap(
                    Function.identity(),
                    one ->
                        target
                            .worst(runOf(problem, one, 0))
                            .map(target::shortfall)
                            .orElse(UNREACHED)));
    return some.stream()
        .sorted(
            Comparator.<Candidate, BigFraction>comparing(distances::get)
                .thenComparing(Candidate.SMALLEST_CHANGE))
        .toList();
  }

  private static Run runOf(TuningProblem problem, Candidate one, int target) {
    return one.tracks().get(problem.caseOf(target)).run();
  }

  private boolean isOver() {
    if (problem.ranksByDistance()) {
      return contenders.size() <= 1 || contenders.stream().allMatch(this::isPrecise);
    }
    return contenders.size() <= 1 && contenders.stream().noneMatch(this::isOpen);
  }

  private boolean isOpen(Candidate one) {
    return preference.status(one) == Verdict.UNDECIDED;
  }

  private boolean isPrecise(Candidate one) {
    Run run = runOf(problem, one, 0);
    List<Reading> readings = run.read(problem.targets().get(0).measure());
    boolean precise =
        readings.isEmpty()
            ? run.trials() >= PrecisionRule.PATIENCE
            : readings.stream().allMatch(key -> key.estimate().error() <= options.precision());
    return run.isExact() || (precise && options.seeksPrecision());
  }

  /**
   * Those that more trials could tell something about, or the best of them that there is room for.
   */
  private List<Candidate> worthPlaying(long more) {
    List<Candidate> playing = new ArrayList<>(contenders);
    playing.removeIf(Candidate::isExact);
    boolean seeksChange = !problem.ranksByDistance() && !preference.hasGoal();
    if (seeksChange && contenders.stream().anyMatch(preference::meets)) {
      playing.removeIf(preference::meets);
      playing.sort(Candidate.SMALLEST_CHANGE);
    } else if (!problem.ranksByDistance()) {
      playing = new ArrayList<>(preference.ranked(playing, Long.MAX_VALUE, 0));
    } else {
      playing = new ArrayList<>(ranked(preference, problem, playing));
    }
    if (playing.isEmpty()) {
      return playing;
    }
    // The first round is played whatever it costs, so the later ones always have some room.
    long room = Math.max(pool.left() / 2, pool.allowance().budget() / 8);
    long fit = Math.max(1, room / pool.costOfOneLike(playing.get(0), more));
    return playing.subList(0, (int) Math.min(playing.size(), fit));
  }

  private void dropLosers() {
    List<Candidate> met =
        problem.ranksByDistance()
            ? contenders
            : contenders.stream().filter(preference::meets).toList();
    if (met.isEmpty()) {
      double best =
          contenders.stream()
              .mapToDouble(one -> preference.loss(one, Long.MAX_VALUE, Preference.SURE))
              .min()
              .orElse(0);
      contenders =
          contenders.stream()
              .filter(one -> preference.loss(one, Long.MAX_VALUE, -Preference.SURE) <= best)
              .toList();
    } else if (problem.ranksByDistance() || preference.hasGoal()) {
      dropWorseThan(met);
    } else {
      List<Candidate> ways = preference.differentWays(met);
      contenders =
          contenders.stream()
              .filter(one -> ways.contains(one) || (isOpen(one) && wouldBeOffered(one, ways)))
              .toList();
    }
  }

  private boolean wouldBeOffered(Candidate one, List<Candidate> ways) {
    List<Candidate> more = new ArrayList<>(ways);
    more.add(one);
    return preference.differentWays(more).contains(one);
  }

  private void dropWorseThan(List<Candidate> met) {
    double alpha = CHANCE_OF_DROPPING_THE_BEST / (pool.known().size() + pool.refused().size());
    Map<Candidate, double[]> bounds =
        contenders.stream().collect(Collectors.toMap(Function.identity(), one -> cost(one, alpha)));
    double best = met.stream().map(bounds::get).mapToDouble(ends -> ends[1]).min().orElseThrow();
    // Distances that only rounding tells apart are left for the exact comparison.
    double centre = problem.ranksByDistance() ? problem.targets().get(0).value() : 0;
    double rounding = 4 * Math.ulp(Math.abs(best) + Math.abs(centre));
    contenders =
        contenders.stream()
            .filter(one -> problem.ranksByDistance() || preference.status(one) != Verdict.FAIL)
            .filter(one -> Objects.requireNonNull(bounds.get(one))[0] <= best + rounding)
            .toList();
  }

  /** The least and the most that a point's distance, or its cost on the goals, can be. */
  private double[] cost(Candidate one, double alpha) {
    double[] ends = new double[2];
    List<Integer> counted =
        problem.movableTargets().stream()
            .filter(place -> problem.ranksByDistance() || problem.targets().get(place).isGoal())
            .toList();
    for (int place : counted) {
      IntervalEstimate bounds =
          problem
              .targets()
              .get(place)
              .shortfallBounds(runOf(problem, one, place), alpha / counted.size());
      double scale = problem.ranksByDistance() ? 1 : preference.scale(place);
      ends[0] += bounds.low() / scale;
      ends[1] += bounds.high() / scale;
    }
    return ends;
  }
}
