package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.run.RunOptions;
import oddsmith.experiments.run.Runner;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.tuning.TuningProblem.Case;
import org.jspecify.annotations.Nullable;

/**
 * Every point that a search has asked about. It solves or plays them, all on one seed and one
 * compiled program, never plays a trial twice, and keeps the accounts.
 */
final class CandidatePool {
  /** How many points' checked rules are kept, for when they are played further. */
  private static final int ARMS_KEPT = 32;

  private final TuningProblem problem;
  private final Allowance allowance;
  private final TrialExecutor executor;
  private final SearchProgress progress;
  private final Map<List<Integer>, Candidate> candidates = new LinkedHashMap<>();
  private final Map<Task, Arm> arms = Collections.synchronizedMap(new LinkedHashMap<>());
  private long played;
  private long spent;
  private long limit;

  private record Task(Candidate candidate, int place) {
    Candidate.Track track() {
      return candidate.tracks().get(place);
    }
  }

  CandidatePool(
      TuningProblem problem, Allowance allowance, TrialExecutor executor, SearchProgress progress) {
    this.problem = problem;
    this.allowance = allowance;
    this.executor = executor;
    this.progress = progress;
    limit = allowance.budget();
    List<String> names = problem.knobs().stream().map(knob -> knob.setting().name()).toList();
    problem.cases().stream()
        .filter(Case::movable)
        .forEach(one -> problem.game().samplers().vary(one.base().scenario(), names));
  }

  TuningProblem problem() {
    return problem;
  }

  Allowance allowance() {
    return allowance;
  }

  Candidate at(List<Integer> levels) {
    return candidates.computeIfAbsent(List.copyOf(levels), key -> new Candidate(problem, key));
  }

  /** Those with results, in the order that they were first asked about. */
  List<Candidate> known() {
    return candidates.values().stream().filter(Candidate::isKnown).toList();
  }

  List<Candidate> refused() {
    return candidates.values().stream().filter(one -> one.refusal() != null).toList();
  }

  /** The trials that were really played. */
  long played() {
    return played;
  }

  /** The same, with each point's charge. */
  long spent() {
    return spent;
  }

  /** What the present stage may still spend. */
  long left() {
    return limit - spent;
  }

  /** Does a stage of the search on a share of what is left. */
  <T> T onShare(double share, Supplier<T> stage) {
    long whole = limit;
    limit = spent + (long) (share * Math.max(0, left()));
    try {
      return stage.get();
    } finally {
      limit = whole;
    }
  }

  /** What it would cost to bring a new point like this one to so many trials. */
  long costOfOneLike(Candidate like, long trials) {
    return allowance.charge()
        + 1
        + trials * like.tracks().stream().filter(track -> track.trials() > 0).count();
  }

  /** Solves these points, or brings them to this many trials. One that fails is marked refused. */
  void play(Collection<Candidate> wanted, long trials) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    Map<Task, Long> before = new LinkedHashMap<>();
    for (Candidate one : wanted.stream().distinct().toList()) {
      if (one.refusal() == null && !one.has(trials)) {
        spent += one.has(1) ? 0 : allowance.charge() + 1;
        for (int place = 0; place < one.tracks().size(); place++) {
          before.put(new Task(one, place), one.tracks().get(place).trials());
        }
      }
    }
    List<Task> left = new ArrayList<>(before.keySet());
    left.removeIf(task -> task.track().has(trials));
    while (!left.isEmpty()) {
      attempt(left, trials);
    }
    before.forEach(
        (task, earlier) -> {
          long more = task.candidate().refusal() == null ? task.track().trials() - earlier : 0;
          played += more;
          spent += more;
        });
    progress.reach(problem.isGrid() ? -1 : (double) spent / allowance.budget(), played);
  }

  /** Does the tasks up to the first that fails, and takes those that are settled off the list. */
  private void attempt(List<Task> tasks, long trials) {
    List<Task> batch = List.copyOf(tasks);
    DiagnosticException failure = null;
    try {
      executor.run(batch.size(), number -> open(batch.get(number), trials));
    } catch (Unsolvable outOfReach) {
      throw outOfReach;
    } catch (DiagnosticException refused) {
      failure = refused;
    }
    tasks.removeIf(task -> task.track().has(trials));
    if (failure != null) {
      Candidate failed = tasks.get(0).candidate();
      failed.refuse(failure);
      tasks.removeIf(task -> task.candidate().equals(failed));
    }
  }

  private @Nullable SamplingJob open(Task task, long trials) {
    Case one = problem.cases().get(task.place());
    RunOptions options = allowance.options().get(task.place());
    Candidate.Track track = task.track();
    Arm kept = arms.get(task);
    Setup setup = problem.setup(one, task.candidate().levels());
    Program program = kept != null ? kept.program() : setup.program();
    Optional<Run> exact = track.has(1) ? Optional.empty() : Runner.solve(setup, program, options);
    if (exact.isPresent()) {
      track.record(Map.of(0L, keys(one, exact.get())), exact.get(), null);
      return null;
    }
    Arm arm = kept != null ? kept : Arm.compile(setup, program);
    keep(task, arm);
    Map<Long, List<KeyValue>> looks = new HashMap<>();
    return new SamplingJob(
        List.of(arm),
        options.seed(),
        0,
        track.tallies(),
        soFar -> {
          if (soFar.trials() > track.trials()) {
            looks.put(soFar.trials(), keys(one, arm.run(soFar, 0, options.seed())));
          }
          return Math.min(trials, allowance.after(soFar.trials()));
        },
        total -> track.record(looks, arm.run(total, 0, options.seed()), total));
  }

  private void keep(Task task, Arm arm) {
    synchronized (arms) {
      arms.remove(task);
      arms.put(task, arm);
      if (arms.size() > ARMS_KEPT) {
        arms.remove(arms.keySet().iterator().next());
      }
    }
  }

  private List<KeyValue> keys(Case one, Run run) {
    return one.targets().stream()
        .flatMap(place -> KeyValue.of(place, problem.targets().get(place), run).stream())
        .toList();
  }
}
