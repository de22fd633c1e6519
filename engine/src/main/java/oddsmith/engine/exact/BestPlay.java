package oddsmith.engine.exact;

import java.lang.ref.SoftReference;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import oddsmith.engine.exact.mdp.RoundedOdds;
import oddsmith.engine.exact.mdp.SolvedGame;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.program.Goal;
import oddsmith.engine.program.Program;
import oddsmith.engine.source.DiagnosticException;
import org.jspecify.annotations.Nullable;

/** Finds best play, and the odds under it. A pack that asks for it always gets the full effort. */
public final class BestPlay {
  private static final long WORK = 6_000_000_000L;
  private static final long BYTES = 600L << 20;

  /** Each solution may take most of a gigabyte. */
  private static final Semaphore HEAP =
      new Semaphore(
          (int) Math.max(1, Math.min(1024, Runtime.getRuntime().maxMemory() >> 31)), true);

  private record Remembered(Routine entry, SolvedGame game) {}

  /** One program is often solved, then sampled or traced. */
  private static volatile SoftReference<@Nullable Remembered> latest = new SoftReference<>(null);

  private BestPlay() {}

  /**
   * Best play for each seat that plays {@code best} or {@code think}. It fails with a {@link
   * DiagnosticException} for a fault, and for a game that is too large or has no best play.
   */
  public static SolvedGame of(Program program) {
    return withHeap(() -> remembered(program));
  }

  private static SolvedGame remembered(Program program) {
    Remembered known = latest.get();
    if (known != null && known.entry().equals(program.entry())) {
      return known.game();
    }
    SolvedGame game = solve(program, Objects.requireNonNull(program.goal()));
    latest = new SoftReference<>(new Remembered(program.entry(), game));
    return game;
  }

  private static SolvedGame solve(Program program, Goal goal) {
    Routine entry = program.entry();
    try {
      return ExactSolver.run(
          entry,
          BestPlay::newBudget,
          (options, keepsWitnesses) ->
              SolvedGame.of(program, goal, options.assumptions(), options.budget()),
          cause -> UnsolvableErrors.tooLargeForBest(cause, goal.span()));
    } catch (Unsolvable e) {
      // Sampling is no way out, since it needs the policy too.
      throw new DiagnosticException(UnsolvableErrors.pointToThink(e));
    }
  }

  /** The odds of every report under best play. */
  static Solution odds(Program program, int tailBits) {
    return withHeap(() -> odds(program, remembered(program), tailBits));
  }

  private static Solution odds(Program program, SolvedGame game, int tailBits) {
    Routine entry = game.entry(false);
    Supplier<Solution> rounded =
        () ->
            ExactSolver.run(
                entry,
                BestPlay::newBudget,
                (options, keepsWitnesses) ->
                    SolutionBuilder.rounded(
                        RoundedOdds.of(entry, options.following(game.cursor(false)))),
                cause -> UnsolvableErrors.tooLarge(cause, entry.span()));
    Supplier<Solution> inFractions =
        () ->
            ExactSolver.solve(
                entry, program.reports(), game.cursor(false), Effort.FULL::newBudget, tailBits);
    try {
      return game.isExact() ? inFractions.get() : rounded.get();
    } catch (Unsolvable tooLarge) {
      return game.isExact() ? rounded.get() : SolutionBuilder.rounded(inFractions.get());
    }
  }

  private static Budget newBudget() {
    return new Budget(WORK, BYTES, BYTES, Effort.FULL.newBudget().patience());
  }

  private static <T> T withHeap(Supplier<T> work) {
    HEAP.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      HEAP.release();
    }
  }
}
