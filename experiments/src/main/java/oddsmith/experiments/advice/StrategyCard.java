package oddsmith.experiments.advice;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import oddsmith.engine.ir.Decision;
import oddsmith.experiments.stats.IntervalEstimate;
import org.jspecify.annotations.Nullable;

/**
 * A few lines that one seat can play by, and how well they do. Each mean is of the seat's goal,
 * while any other seats keep to the play that is best against best.
 *
 * @param lines for each choice, in order. One whose options always tie has none
 * @param varied the choices that don't always offer the same options
 * @param mean null if a game by the card might never end
 */
public record StrategyCard(
    int seat,
    Map<Decision, List<CardLine>> lines,
    Set<Decision> varied,
    @Nullable IntervalEstimate mean,
    IntervalEstimate best,
    IntervalEstimate random) {

  /** Whether it loses nothing that solving can measure. */
  public boolean isBestPlay() {
    return mean != null
        && Math.abs(mean.value() - best.value()) <= 1e-9 * Math.max(1, Math.abs(best.value()));
  }

  /** The part that it keeps of what best play gains on choosing at random. */
  public OptionalDouble kept() {
    if (mean == null) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        isBestPlay() ? 1 : (mean.value() - random.value()) / (best.value() - random.value()));
  }
}
