package oddsmith.experiments.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import oddsmith.engine.exact.Effort;
import oddsmith.engine.exact.ExactSolver;
import oddsmith.engine.exact.Solution;
import oddsmith.engine.exact.Unsolvable;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Query;
import oddsmith.engine.program.Question;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.SamplerCache;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.results.Run;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.InterimResults;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.StoppingRule;
import oddsmith.experiments.sampling.Tallies;
import oddsmith.experiments.sampling.TrialExecutor;
import oddsmith.experiments.sampling.TrialSink;
import oddsmith.experiments.stats.Reading;
import org.jspecify.annotations.Nullable;

/** Turns setups into runs. Its results never depend on how many threads it has. */
public final class Runner {
  /** Exact attempts are hungry: quick ones share the heap, and a full one has it alone. */
  private static final int QUICK_ATTEMPTS_AT_ONCE =
      (int) Math.max(1, Math.min(1024, Runtime.getRuntime().maxMemory() / (300L << 20)));

  private static final Semaphore HEAP = new Semaphore(QUICK_ATTEMPTS_AT_ONCE, true);

  private final TrialExecutor executor;

  public Runner(int threads, Progress progress) {
    this(new TrialExecutor(threads, progress));
  }

  public Runner(TrialExecutor executor) {
    this.executor = executor;
  }

  /** On all cores, with no word of progress. */
  public Runner() {
    this(Runtime.getRuntime().availableProcessors(), Progress.SILENT);
  }

  public TrialExecutor executor() {
    return executor;
  }

  public Run run(Setup setup, RunOptions options) {
    return runAll(List.of(setup), options).get(0);
  }

  /** A run of the options' full number of trials, which can be watched as it goes. */
  public Run watch(Setup setup, Program program, RunOptions options, InterimResults<Run> interim) {
    Run[] result = new Run[1];
    executor.run(
        1,
        unused -> {
          Optional<Run> exact = solve(setup, program, options);
          if (exact.isPresent()) {
            result[0] = exact.get();
            return null;
          }
          Arm arm = Arm.compile(setup, program);
          Function<Tallies, Run> read = tallies -> arm.run(tallies, 0, options.seed());
          return new SamplingJob(
              List.of(arm),
              options.seed(),
              InterimResults.stoppingRule(
                  options.trials(), soFar -> interim.offer(() -> read.apply(soFar))),
              tallies -> result[0] = read.apply(tallies));
        });
    return result[0];
  }

  /** Runs many setups at once, on shared luck. Each gives what it would give alone. */
  public List<Run> runAll(List<Setup> setups, RunOptions options) {
    return runAll(setups, options, 0);
  }

  /** As {@link #runAll(List, RunOptions)}, with trials that start after those skipped. */
  public List<Run> runAll(List<Setup> setups, RunOptions options, long skipped) {
    return runEach(setups, setup -> options, skipped);
  }

  /** As {@link #runAll(List, RunOptions, long)}, with options for each setup. */
  public List<Run> runEach(
      List<Setup> setups, Function<Setup, RunOptions> optionsOf, long skipped) {
    SamplerCache.expect(setups);
    Run[] runs = new Run[setups.size()];
    executor.run(
        runs.length,
        number -> {
          Setup setup = setups.get(number);
          RunOptions options = optionsOf.apply(setup);
          Arm arm = solveOrCompile(setup, options, run -> runs[number] = run);
          return arm == null ? null : job(arm, options, skipped, run -> runs[number] = run);
        });
    return List.of(runs);
  }

  /** Samples a setup, whatever the options' choice, and hands its trials to a sink in order. */
  public Run sample(Setup setup, RunOptions options, TrialSink sink) {
    Run[] result = new Run[1];
    executor.run(
        1,
        unused ->
            job(Arm.compile(setup, setup.program()), options, 0, run -> result[0] = run)
                .alsoTo(sink));
    return result[0];
  }

  private static SamplingJob job(Arm arm, RunOptions options, long skipped, Consumer<Run> done) {
    return new SamplingJob(
        List.of(arm),
        options.seed(),
        skipped,
        new Tallies(1),
        options.seeksPrecision()
            ? soFar ->
                soFar.trials() == 0
                    ? new PrecisionRule(options, 0).nextLook()
                    : PrecisionRule.of(options, arm.run(soFar, 0, options.seed())).nextLook()
            : StoppingRule.fixed(options.suitedTo(arm.program()).trials()),
        tallies -> done.accept(withUnsettled(arm.run(tallies, 0, options.seed()), options)));
  }

  /** Hands on the exact run and gives null, if the options allow. Otherwise it is ready to play. */
  public static @Nullable Arm solveOrCompile(
      Setup setup, RunOptions options, Consumer<Run> solved) {
    Program program = setup.program();
    Optional<Run> exact = solve(setup, program, options);
    exact.ifPresent(solved);
    return exact.isPresent() ? null : Arm.compile(setup, program);
  }

  private static Run withUnsettled(Run run, RunOptions options) {
    return options.seeksPrecision()
        ? run.withUnsettled(PrecisionRule.of(options, run).unsettled())
        : run;
  }

  /** The exact run, if the options call for one and, where it has the choice, that is quick. */
  public static Optional<Run> solve(Setup setup, Program program, RunOptions options) {
    if (options.choice() == RunOptions.Choice.SAMPLED) {
      return Optional.empty();
    }
    Query query = setup.query(program);
    Run run;
    try {
      run = ExactQuery.solve(setup, program, query, options.seed(), one -> solution(one, options));
    } catch (Unsolvable tooHard) {
      if (options.choice() == RunOptions.Choice.AUTOMATIC) {
        return Optional.empty();
      }
      throw tooHard;
    } catch (DiagnosticException refused) {
      // Best play may be in reach for the game, but not with its reports in the state.
      if (options.choice() == RunOptions.Choice.AUTOMATIC
          && program.players().lookAhead()
          && !query.isEmpty()) {
        return Optional.empty();
      }
      throw refused;
    }
    List<Measure> measures = query.questions().stream().map(Question::measure).toList();
    Supplier<Run> deep =
        () ->
            ExactQuery.solve(
                setup,
                program,
                query,
                options.seed(),
                one -> attempt(1, () -> ExactSolver.solveDeep(one)));
    return Optional.of(
        run.unresolved() == 0 || run.rounded() ? run : deepened(run, setup, measures, deep));
  }

  private static Solution solution(Program program, RunOptions options) {
    return withEffort(options, effort -> StoredSolutions.solve(program, effort));
  }

  /** Solves quickly, and failing that in full if the options insist, within a share of the heap. */
  public static <T> T withEffort(RunOptions options, Function<Effort, T> solver) {
    try {
      return attempt(1, () -> solver.apply(Effort.QUICK));
    } catch (Unsolvable tooHard) {
      if (options.choice() == RunOptions.Choice.AUTOMATIC) {
        throw tooHard;
      }
      return attempt(QUICK_ATTEMPTS_AT_ONCE, () -> solver.apply(Effort.FULL));
    }
  }

  /**
   * Solves again where a figure may lie in the tail that was cut off, and keeps that if one does.
   */
  private static Run deepened(Run run, Setup setup, List<Measure> asked, Supplier<Run> solver) {
    List<Measure> measures = new ArrayList<>(asked);
    Metric.allOf(run).stream()
        .filter(metric -> metric.reading().hidesInTail())
        .forEach(metric -> measures.add(metric.measure()));
    setup.game().outline().expectations().stream()
        .filter(one -> one.scenario().equals(setup.scenario()) && !one.measure().isCompound())
        .forEach(one -> measures.add(one.measure()));
    measures.removeIf(measure -> hidden(run, measure) == 0);
    boolean keptNothing = run.answers().keptNothing();
    if (measures.isEmpty() && !keptNothing) {
      return run;
    }
    try {
      Run deep = solver.get();
      return keptNothing || measures.stream().anyMatch(one -> hidden(deep, one) < hidden(run, one))
          ? deep
          : run;
    } catch (DiagnosticException tooHardOrFaulty) {
      // A number that overflows only so far out is no fault of the rules.
      return run;
    }
  }

  private static long hidden(Run run, Measure measure) {
    return run.readings(measure).stream().filter(Reading::hidesInTail).count();
  }

  private static <T> T attempt(int shares, Supplier<T> solver) {
    HEAP.acquireUninterruptibly(shares);
    try {
      return solver.get();
    } finally {
      HEAP.release(shares);
    }
  }
}
