package oddsmith.experiments.run;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import oddsmith.engine.program.Condition;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.FigureRef;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.experiments.game.Setup;
import oddsmith.experiments.sampling.Arm;
import oddsmith.experiments.sampling.PlayedTrials;
import oddsmith.experiments.sampling.SamplingJob;
import oddsmith.experiments.sampling.TrialExecutor;

/** Finds the first trial that meets a condition. The answer doesn't depend on the threads. */
public final class TrialSearch {
  private final Setup setup;
  private final long seed;
  private final long first;
  private final long budget;
  private final Condition condition;
  private final Set<FigureRef> unreached = new LinkedHashSet<>();
  private OptionalLong found = OptionalLong.empty();

  /** Prepares to look through {@code budget} trials, from the one numbered {@code first}. */
  public TrialSearch(Setup setup, String condition, long seed, long first, long budget) {
    this.setup = setup;
    this.seed = seed;
    this.first = first;
    this.budget = budget;
    this.condition = setup.game().book().condition(setup.scenario(), setup.settings(), condition);
    this.condition.figures().forEach(unreached::add);
  }

  /** After a search in vain, the figures of the condition that no trial reported. */
  public List<Figure> neverReached() {
    return unreached.stream().flatMap(figure -> figure.at(0).stream()).toList();
  }

  /** The first such trial, if there is one. A trial that fails before it is an error. */
  public OptionalLong run(TrialExecutor executor) {
    executor.run(
        1,
        unused ->
            SamplingJob.streaming(
                Arm.compile(setup, setup.program()), seed, first - 1, budget, this::look));
    return found;
  }

  private boolean look(PlayedTrials trials) {
    unreached.removeIf(
        figure ->
            Arrays.stream(trials.column(figure)).anyMatch(cell -> cell != PlayedTrials.ABSENT));
    IntPredicate meets = condition.over(true, trials::column);
    for (int row = 0; row < trials.rows() && found.isEmpty(); row++) {
      try {
        found = meets.test(row) ? OptionalLong.of(trials.first() + row) : found;
      } catch (DiagnosticException unworkable) {
        throw new DiagnosticException(
            unworkable
                .diagnostics()
                .get(0)
                .note("this first happens in trial " + (trials.first() + row)));
      }
    }
    return found.isEmpty();
  }
}
