package oddsmith.experiments.run;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.runtime.TrialBlock;
import oddsmith.engine.sampler.Kernel;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.TrialFailure;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.Progress;
import oddsmith.experiments.sampling.TrialExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first trial that meets a condition. Threads take blocks in order, and every block
 * before the answer is played to its end, so the answer doesn't depend on how many threads there
 * are.
 */
public final class TrialSearch {
  private final Setup setup;
  private final long seed;
  private final long first;
  private final long last;
  private final Condition condition;
  private final Sampler sampler;
  private final AtomicLong next;
  private final Set<String> reached = ConcurrentHashMap.newKeySet();

  /** The lowest trial so far that meets the condition or fails. */
  private volatile long stop = Long.MAX_VALUE;

  private @Nullable DiagnosticException failure;

  /** Prepares to look through {@code budget} trials, from the one numbered {@code first}. */
  public TrialSearch(Setup setup, String condition, long seed, long first, long budget) {
    this.setup = setup;
    this.seed = seed;
    this.first = first;
    this.last = first + budget - 1;
    this.sampler = setup.game().samplers().samplerOf(setup.program());
    this.condition = setup.game().book().condition(setup.scenario(), setup.settings(), condition);
    this.next = new AtomicLong(first);
  }

  /** After a search in vain, the figures of the condition that no trial reported. */
  public List<Figure> neverReached() {
    return condition
        .figures()
        .distinct()
        .filter(figure -> !reached.contains(figure.name()))
        .toList();
  }

  /** The first such trial, if there is one. A trial that fails before it is an error. */
  public OptionalLong run(int threads, Progress progress) {
    Progress byTrials =
        (tasksDone, unused) -> {
          long played = Math.min(next.get(), last + 1) - first;
          progress.show((double) played / (last + 1 - first), played);
        };
    try {
      new TrialExecutor(threads, byTrials)
          .run(
              threads,
              worker -> {
                work();
                return null;
              });
    } finally {
      progress.clear();
    }
    if (failure != null) {
      throw failure;
    }
    return stop == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(stop);
  }

  private void work() {
    Kernel kernel = sampler.newKernel(seed);
    while (!Thread.currentThread().isInterrupted()) {
      long start = next.getAndAdd(TrialBlock.LANES);
      if (start > last || start > stop) {
        return;
      }
      look(kernel, start, (int) Math.min(TrialBlock.LANES, last + 1 - start));
    }
  }

  private void look(Kernel kernel, long start, int count) {
    TrialBlock block;
    try {
      block = kernel.play(start, count);
    } catch (TrialFailure failed) {
      stopAt(failed.trial(), setup.withReplay(failed, seed));
      if (failed.trial() > start) {
        look(kernel, start, (int) (failed.trial() - start));
      }
      return;
    }
    IdentityHashMap<Figure, long[]> columns = new IdentityHashMap<>();
    condition.figures().forEach(figure -> columns.put(figure, columnOf(block, figure)));
    columns.forEach(
        (figure, column) -> {
          if (IntStream.range(0, count)
              .anyMatch(lane -> valueAt(column, lane) != Condition.UNREACHED)) {
            reached.add(figure.name());
          }
        });
    for (int lane = 0; lane < count; lane++) {
      int at = lane;
      try {
        if (condition.is(true, figure -> valueAt(columns.get(figure), at))) {
          stopAt(start + lane, null);
          return;
        }
      } catch (DiagnosticException unworkable) {
        stopAt(
            start + lane,
            new DiagnosticException(
                unworkable
                    .diagnostics()
                    .get(0)
                    .note("this first happens in trial " + (start + lane))));
        return;
      }
    }
  }

  private static long @Nullable [] columnOf(TrialBlock block, Figure figure) {
    for (int column = 0; column < block.columnCount(); column++) {
      if (block.figure(column).compareTo(figure) == 0) {
        return block.column(column);
      }
    }
    return null;
  }

  private static long valueAt(long @Nullable [] column, int lane) {
    return column == null || column[lane] == TrialBlock.ABSENT ? Condition.UNREACHED : column[lane];
  }

  private synchronized void stopAt(long trial, @Nullable DiagnosticException cause) {
    if (trial < stop) {
      stop = trial;
      failure = cause;
    }
  }
}
