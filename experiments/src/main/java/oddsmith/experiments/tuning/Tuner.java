package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.regression.CheckResult;
import oddsmith.experiments.regression.Verdict;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sweep.Sweep;
import org.jspecify.annotations.Nullable;

/** Takes one search through its stages: find, make smaller, confirm, and explain what is missed. */
final class Tuner {
  /** How many times random points are tried where the rules refuse the original values. */
  private static final int MOST_SCATTERINGS = 20;

  /** The part of the budget that is kept from the first stage, for what follows it. */
  private static final double KEPT = 0.15;

  private final TuningProblem problem;
  private final RunOptions options;
  private final CandidatePool pool;
  private final Confirmation confirmation;
  private final SearchProgress progress;
  private final Random random;
  private final List<Integer> constraints;
  private @Nullable Way original;
  private List<Candidate> finalists = List.of();

  /** The point before its change was made smaller. */
  private @Nullable Candidate reserve;

  private int rivals;
  private boolean ranOut;

  Tuner(TuningProblem problem, RunOptions options, long budget, Runner given) {
    this.problem = problem;
    this.options = options;
    progress = new SearchProgress(given.executor().progress());
    Runner runner = new Runner(given.executor().showing(progress));
    Allowance allowance = Allowance.of(problem, options, budget, runner.executor());
    pool = new CandidatePool(problem, allowance, runner.executor(), progress);
    confirmation = new Confirmation(problem, allowance, runner, options);
    random = new Random(options.seed());
    constraints =
        problem.movableTargets().stream()
            .filter(at -> !problem.targets().get(at).isGoal())
            .toList();
  }

  Tuning tune() {
    try {
      original = original();
      Preference preference = begin();
      finalists = search(preference);
      List<Way> ways = confirmed(preference);
      requireResults(ways.get(0));
      return result(ways, conflicts(preference, ways.get(0)), false);
    } catch (CancellationException stopped) {
      if (pool.known().isEmpty() || (original == null && !isAllMovable())) {
        throw stopped;
      }
      // What is left is quick, and mustn't be stopped by the same interrupt.
      Thread.interrupted();
      Tuning soFar = result(List.of(unconfirmed()), List.of(), true);
      Thread.currentThread().interrupt();
      return soFar;
    }
  }

  private @Nullable Way original() {
    try {
      return confirmation.original();
    } catch (DiagnosticException failure) {
      if (isAllMovable()) {
        // Other values may mend it. If none does, the search has the same error to show.
        return null;
      }
      throw failure;
    }
  }

  private boolean isAllMovable() {
    return problem.cases().stream().allMatch(TuningProblem.Case::movable);
  }

  /** Plays the first points, and throws the first refusal if the rules allow none of them. */
  private Preference begin() {
    List<Candidate> first =
        problem.isGrid() ? SuccessiveElimination.grid(pool) : List.of(pool.at(problem.start()));
    pool.play(first, pool.allowance().first());
    for (int round = 0;
        round < MOST_SCATTERINGS && !problem.isGrid() && pool.known().isEmpty();
        round++) {
      MultiStart.scattered(pool, random);
    }
    return preference();
  }

  private Preference preference() {
    if (pool.known().isEmpty()) {
      throw Objects.requireNonNull(pool.refused().get(0).refusal());
    }
    Candidate start = pool.at(problem.start());
    return new Preference(
        pool, problem.movableTargets(), start.isKnown() ? start : pool.known().get(0));
  }

  private boolean needsNoChange(Preference preference) {
    return original != null
        && !problem.ranksByDistance()
        && !preference.hasGoal()
        && problem.moved(problem.start()).isEmpty()
        && original.verdict(constraints) == Verdict.PASS;
  }

  private List<Candidate> search(Preference preference) {
    if (needsNoChange(preference)) {
      return List.of(pool.at(problem.start()));
    } else if (problem.isGrid()) {
      SuccessiveElimination race = new SuccessiveElimination(pool, preference, options);
      List<Candidate> ways = race.run();
      rivals = race.rivals();
      return ways;
    }
    Candidate start = preference.ranked(pool.known()).get(0);
    MultiStart search = new MultiStart(pool, preference, random);
    Candidate best = pool.onShare(1 - KEPT, () -> search.best(start));
    ranOut = !preference.meets(best) && pool.left() < 2 * KEPT * pool.allowance().budget();
    if (preference.hasGoal() || !preference.looksInside(best)) {
      return List.of(best);
    }
    reserve = best;
    List<Candidate> ways = search.smallest(best);
    ranOut &= ways.isEmpty();
    return ways.isEmpty() ? List.of(best) : ways;
  }

  /** The finalists that pass, or failing that those that might, or else the one nearest. */
  private List<Way> confirmed(Preference preference) {
    if (needsNoChange(preference)) {
      Way asItIs = Objects.requireNonNull(original);
      return List.of(new Way(problem.start(), asItIs.runs(), asItIs.results(), Map.of()));
    }
    progress.reach(-1, pool.played());
    List<Way> ways = new ArrayList<>();
    for (Candidate one : finalists) {
      // A dear game stops offering other ways once confirming them has cost as much as the search.
      if (ways.isEmpty() || confirmation.played() < pool.allowance().budget() / 4) {
        confirm(one, ways);
      }
    }
    while (ways.isEmpty()) {
      // A rare failure has ruled out every finalist.
      confirm(SuccessiveElimination.ranked(preference(), problem, pool.known()).get(0), ways);
    }
    if (!problem.ranksByDistance()
        && ways.stream().noneMatch(way -> way.verdict(constraints) == Verdict.PASS)) {
      preference
          .safest()
          .or(() -> Optional.ofNullable(reserve))
          .filter(one -> !finalists.contains(one))
          .ifPresent(one -> confirm(one, ways));
    }
    if (!problem.ranksByDistance()) {
      ways.sort(Comparator.comparing(way -> way.verdict(constraints)));
      Way winner = ways.get(0);
      ways.removeIf(way -> !way.equals(winner) && way.verdict(constraints) != Verdict.PASS);
    }
    return ways.stream().map(way -> confirmation.withGoals(way, original, constraints)).toList();
  }

  private void confirm(Candidate one, List<Way> ways) {
    try {
      ways.add(confirmation.confirm(one));
    } catch (Unsolvable outOfReach) {
      throw outOfReach;
    } catch (DiagnosticException rareFailure) {
      one.refuse(rareFailure);
    }
  }

  private void requireResults(Way winner) {
    if (winner.results().stream().allMatch(result -> result.findings().isEmpty())) {
      throw new DiagnosticException(
          "no trial reaches what `"
              + problem.targets().get(0).measure().written()
              + "` measures at the settings tried, so there is nothing to tune");
    }
  }

  private List<Conflict> conflicts(Preference preference, Way winner) {
    List<Conflict> conflicts = new ArrayList<>();
    Candidate best = pool.at(winner.levels());
    if (winner.verdict(constraints) != Verdict.PASS && !preference.meets(best)) {
      conflicts.addAll(new DeletionFilter(pool, preference, random).conflicts(best));
    }
    IntStream.range(0, problem.targets().size())
        .filter(place -> !problem.movableTargets().contains(place))
        .filter(place -> winner.results().get(place).verdict() == Verdict.FAIL)
        .forEach(
            place ->
                conflicts.add(
                    new Conflict(Conflict.Kind.UNTOUCHED, List.of(place), List.of(), null)));
    return conflicts;
  }

  /** The best point so far, as the search saw it. Only an exact figure gets a verdict. */
  private Way unconfirmed() {
    Candidate best =
        finalists.stream()
            .filter(Candidate::isKnown)
            .findFirst()
            .orElseGet(
                () -> SuccessiveElimination.ranked(preference(), problem, pool.known()).get(0));
    List<Run> runs = new ArrayList<>(best.tracks().stream().map(Candidate.Track::run).toList());
    if (original != null) {
      runs.addAll(original.runs().subList(runs.size(), original.runs().size()));
    }
    List<CheckResult> results = new ArrayList<>();
    for (int place = 0; place < problem.targets().size(); place++) {
      Run run = runs.get(problem.caseOf(place));
      CheckResult seen = problem.targets().get(place).judge(run, 0.05);
      results.add(run.isExact() ? seen : Way.judged(seen, Verdict.UNDECIDED, "unconfirmed"));
    }
    return new Way(best.levels(), List.copyOf(runs), List.copyOf(results), Map.of());
  }

  private Tuning result(List<Way> ways, List<Conflict> conflicts, boolean interrupted) {
    List<Sweep.Point> points = new ArrayList<>();
    ways.forEach(
        way -> points.add(new Sweep.Point(problem.values(way.levels()), way.runs().get(0))));
    if (problem.isGrid()) {
      List<Candidate> rest = new ArrayList<>(pool.known());
      rest.removeIf(one -> ways.stream().anyMatch(way -> way.levels().equals(one.levels())));
      for (Candidate one : SuccessiveElimination.ranked(preference(), problem, rest)) {
        points.add(new Sweep.Point(problem.values(one.levels()), one.tracks().get(0).run()));
      }
    }
    List<Candidate> refused = pool.refused();
    return new Tuning(
        problem,
        ways,
        original,
        new Sweep(problem.knobs().stream().map(Knob::name).toList(), List.copyOf(points)),
        List.copyOf(conflicts),
        new Tuning.Account(
            pool.played() + confirmation.played(),
            pool.known().size() + refused.size(),
            rivals,
            refused.size(),
            refused.isEmpty()
                ? null
                : Objects.requireNonNull(refused.get(0).refusal()).diagnostics().get(0),
            refused.isEmpty()
                ? ""
                : problem.written(refused.get(0).levels(), refused.get(0).moved()),
            pool.allowance().budget(),
            ranOut,
            interrupted));
  }
}
