package oddsmith.experiments.robustness;

import java.util.List;
import oddsmith.engine.program.Expectation;

/**
 * How one {@code expect} fares over the mixes.
 *
 * @param holds in how many it is expected to hold
 * @param surelyHolds in how many that is sure
 * @param surelyFails in how many the opposite is
 * @param judged how many the rules accept, and give it a value in
 * @param swings one for each key
 */
public record Resilience(
    Expectation expectation,
    Extent extent,
    int holds,
    int surelyHolds,
    int surelyFails,
    int judged,
    List<Swing> swings) {

  /** Where it holds. */
  public enum Extent {
    THROUGHOUT,
    /** It surely holds in some mixes, and surely fails in others. */
    DEPENDS,
    /** It surely fails in some mixes, and the trials can't tell whether it holds in any. */
    BROKEN,
    NOWHERE,
    UNDECIDED
  }

  /** The keys that leave the bounds in some mix, the worst first; or the only one. */
  public List<Swing> atRisk() {
    return swings.stream()
        .filter(one -> swings.size() == 1 || one.outside() > 0)
        .sorted((a, b) -> b.outside() - a.outside())
        .toList();
  }
}
