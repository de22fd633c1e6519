package oddsmith.experiments.tuning;

import java.util.List;
import oddsmith.experiments.results.Run;
import org.jspecify.annotations.Nullable;

/**
 * Some targets that weren't met together anywhere, though any fewer of them were.
 *
 * @param targets their places in the problem's list
 * @param keys where it is one target whose keys pull against each other, those that miss
 * @param nearest where it is one target, the nearest that it came, whatever that did to the others
 */
public record Conflict(
    Kind kind, List<Integer> targets, List<String> keys, @Nullable Nearest nearest) {
  /** Why they can't be met. */
  public enum Kind {
    /** Each can be met, but not all. */
    TARGETS,
    /** Each key of one target can be met, but not all. */
    KEYS,
    /** One target, even with the others ignored. */
    OUT_OF_REACH,
    /** One target, whose scenario reads none of the knobs. */
    UNTOUCHED
  }

  /** A level for each knob, and the target's run there as the search saw it. */
  public record Nearest(List<Integer> levels, Run run) {}
}
