package oddsmith.engine.exact;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.cfg.Assumptions;
import oddsmith.engine.exact.cfg.CfgOptions;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.exact.cfg.RoutineEffects;
import oddsmith.engine.exact.solve.CfgCache;
import oddsmith.engine.exact.solve.ProductTooLarge;
import oddsmith.engine.exact.solve.RoutineSummary;
import oddsmith.engine.exact.solve.SolverContext;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Works out odds exactly. Each method fails with {@link Unsolvable} where that is out of reach,
 * with a plain {@link DiagnosticException} for a fault in the rules, and with a {@link
 * CancellationException} if its thread is interrupted.
 */
public final class ExactSolver {
  /** Each tail is first cut off at one part in 2 to this power. */
  private static final int TAIL_BITS = 48;

  /** The same, when something that was asked for may lie in the tail: about 1e-96. */
  private static final int DEEP_TAIL_BITS = 320;

  /** What is left out in all must be below 1e-12, which this is with a bit to spare. */
  private static final int MISSING_BITS = 41;

  /** A rare report's figures must also be right to about one part in 2 to this power. */
  private static final int CONDITIONAL_BITS = 32;

  /** With more states than this within a list's life, a circuit is tried in their place. */
  private static final int MOST_LISTED = 5_000;

  private static final long WORK_FOR_POSSIBLE_RESULTS = 3_000_000;
  private static final long BYTES_FOR_POSSIBLE_RESULTS = 16 << 20;

  private ExactSolver() {}

  /** The odds of every figure of a scenario. Best play takes what effort it needs. */
  public static Solution solve(Program program, Effort effort) {
    return solve(program, effort, TAIL_BITS);
  }

  /** The work of a quick attempt on a scenario, as {@link Effort} counts it. */
  public static long quickWork(Program program) {
    Budget budget = Effort.QUICK.newBudget();
    if (program.players().lookAhead()) {
      return budget.left();
    }
    try {
      solve(program.entry(), program.reports(), ChoiceInstruction.HABIT, () -> budget, TAIL_BITS);
    } catch (DiagnosticException tooHardOrFaulty) {
      // The work was done all the same.
    }
    return budget.used();
  }

  /** A solution with far less of an endless tail left out, if that is quick. */
  public static Solution solveDeep(Program program) {
    return solve(program, Effort.QUICK, DEEP_TAIL_BITS);
  }

  private static Solution solve(Program program, Effort effort, int tailBits) {
    if (program.players().any(Play.THINK)) {
      throw UnsolvableErrors.thinks(program.entry().span());
    }
    return program.players().any(Play.BEST)
        ? BestPlay.odds(program, tailBits)
        : solve(
            program.entry(),
            program.reports(),
            ChoiceInstruction.HABIT,
            effort::newBudget,
            tailBits);
  }

  static Solution solve(
      Routine entry,
      List<Report> reports,
      ChoiceInstruction.Policy policy,
      Supplier<Budget> budgets,
      int tailBits) {
    Job<Solution> job =
        (options, keepsWitnesses) ->
            SolutionBuilder.solution(
                summaries(entry, reports, options.following(policy), keepsWitnesses, tailBits),
                reports,
                options.budget());
    return run(entry, budgets, job, cause -> UnsolvableErrors.tooLarge(cause, entry.span()));
  }

  /**
   * The mean of a routine's result, times the scale, rounded down.
   *
   * @param placeContents the cells of each of its storage parameters
   * @param span where the mean is asked for
   * @param bill is told the work that it took
   */
  public static int scaledMean(
      Routine routine,
      int[] values,
      int[][] placeContents,
      int scale,
      Span span,
      LongConsumer bill) {
    RoutineMeans.Answer answer =
        new RoutineMeans(routine, span).solve(values, placeContents, scale);
    bill.accept(answer.work());
    return answer.mean();
  }

  /**
   * The chance of each result of a routine that has no parameters and touches no state. Where an
   * endless tail is cut off, they fall short of one by less than 1e-12.
   */
  public static SortedMap<Integer, BigFraction> results(Routine routine) {
    Job<SortedMap<Integer, BigFraction>> job =
        (options, keepsWitnesses) ->
            SolutionBuilder.results(
                refined(options, keepsWitnesses, TAIL_BITS, s -> s.routine(routine)).results(),
                options.budget());
    return run(
        routine,
        Effort.FULL::newBudget,
        job,
        cause -> UnsolvableErrors.tooLarge(cause, routine.span()));
  }

  /**
   * The results that such a routine can give, less any in a tail that is cut off. It is empty if
   * the routine has a fault or can't be solved at once.
   */
  public static Optional<SortedSet<Integer>> possibleResults(Routine routine, LongConsumer bill) {
    Job<SortedSet<Integer>> job =
        (options, keepsWitnesses) -> {
          Distribution results =
              refined(options, false, TAIL_BITS, solver -> solver.routine(routine)).results();
          SortedSet<Integer> values = new TreeSet<>();
          for (int row = 0; row < results.size(); row++) {
            values.add(results.cell(row, 0));
          }
          return values;
        };
    Budget small =
        new Budget(
            WORK_FOR_POSSIBLE_RESULTS,
            BYTES_FOR_POSSIBLE_RESULTS,
            BYTES_FOR_POSSIBLE_RESULTS,
            WORK_FOR_POSSIBLE_RESULTS / 8);
    try {
      return Optional.of(
          run(
              routine,
              () -> small,
              job,
              cause -> UnsolvableErrors.tooLarge(cause, routine.span())));
    } catch (DiagnosticException e) {
      return Optional.empty();
    } finally {
      bill.accept(small.used());
    }
  }

  interface Job<T> {
    T run(CfgOptions options, boolean keepsWitnesses);
  }

  static <T> T run(
      Routine routine,
      Supplier<Budget> budgets,
      Job<T> job,
      Function<BudgetExhausted, Unsolvable> refusal) {
    return DeepStack.call(
        () -> {
          try {
            return run(routine, budgets.get(), job, false);
          } catch (BudgetExhausted e) {
            throw refusal.apply(e);
          } catch (PathFault e) {
            throw new DiagnosticException(
                explained(e, () -> run(routine, budgets.get(), job, true)));
          }
        });
  }

  private static <T> T run(Routine routine, Budget budget, Job<T> job, boolean keepsWitnesses) {
    RoutineEffects routines = new RoutineEffects(routine, budget);
    Stmt onlySampled = routines.onlySampled();
    if (onlySampled != null) {
      throw UnsolvableErrors.onlySampled(onlySampled);
    }
    // A circuit can't say which rolls led to an outcome.
    CfgOptions options =
        CfgOptions.whole(routines, budget, keepsWitnesses ? Double.POSITIVE_INFINITY : MOST_LISTED);
    while (true) {
      long held = budget.held();
      try {
        return job.run(options, keepsWitnesses);
      } catch (Assumptions.Invalidated e) {
        budget.releaseDownTo(held);
      } catch (PathFault e) {
        throw routines.rolls(routine) ? e : PathFault.conclusive(e.diagnostic());
      }
    }
  }

  /**
   * Keeping witnesses takes time, so it is done in a second run, once there is a fault to explain.
   */
  private static Diagnostic explained(PathFault failure, Runnable again) {
    if (!failure.hasRollsToShow()) {
      return failure.diagnostic();
    }
    try {
      again.run();
    } catch (PathFault traced) {
      return traced.diagnostic();
    } catch (BudgetExhausted e) {
      return failure.diagnostic();
    }
    return failure.diagnostic();
  }

  /**
   * Two reports together may keep many variables live, where each alone would let states merge. So
   * before a huge product is made, the reports are solved one at a time.
   */
  private static List<RoutineSummary> summaries(
      Routine entry,
      List<Report> reports,
      CfgOptions options,
      boolean keepsWitnesses,
      int tailBits) {
    Function<SolverContext, RoutineSummary> play = solver -> solver.scenario(entry, false);
    Budget budget = options.budget();
    long held = budget.held();
    try {
      boolean avoidsHugeProducts = reports.size() > 1;
      return List.of(
          refined(
              options,
              keepsWitnesses,
              tailBits,
              solver -> solver.scenario(entry, avoidsHugeProducts)));
    } catch (ProductTooLarge e) {
      budget.releaseDownTo(held);
    }
    Stream<CfgOptions> parts =
        Stream.concat(Stream.of(options.onlyFaults()), reports.stream().map(options::only));
    Supplier<List<RoutineSummary>> apart =
        () -> parts.map(part -> refined(part, keepsWitnesses, tailBits, play)).toList();
    List<RoutineSummary> summaries = budget.attempt(budget.left(), apart);
    if (summaries != null) {
      return summaries;
    }
    budget.releaseDownTo(held);
    return List.of(refined(options, keepsWitnesses, tailBits, play));
  }

  /** Solves with ever finer cut-offs until little enough is left out. */
  private static RoutineSummary refined(
      CfgOptions options,
      boolean keepsWitnesses,
      int tailBits,
      Function<SolverContext, RoutineSummary> play) {
    CfgCache cfgs = new CfgCache(options);
    int bits = tailBits;
    while (true) {
      SolverContext solver = new SolverContext(cfgs, bits, keepsWitnesses);
      RoutineSummary summary;
      try {
        summary = play.apply(solver);
      } catch (BudgetExhausted e) {
        Diagnostic endless = solver.endless();
        throw endless == null ? e : PathFault.conclusive(endless);
      }
      solver.requireAnEnd(summary.results());
      int found = SolutionBuilder.missingSurprisal(summary.results());
      if (found == Integer.MAX_VALUE) {
        return summary;
      }
      int needed =
          Math.max(MISSING_BITS, SolutionBuilder.rarestShare(summary.reports()) + CONDITIONAL_BITS);
      if (found >= needed) {
        return summary;
      }
      bits += needed - found + 8;
    }
  }
}
