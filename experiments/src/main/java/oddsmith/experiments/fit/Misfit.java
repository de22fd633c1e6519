package oddsmith.experiments.fit;

import oddsmith.engine.program.Figure;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/**
 * One way in which games can differ from the model, at its most telling.
 *
 * @param member for an enum, the member that is farthest out
 * @param other for a slope, the setting; for a link, the other figure; otherwise empty
 * @param level for a slope along a setting that isn't a number, its value
 * @param higher whether the games have more of it than the model expects
 */
public record Misfit(
    Kind kind,
    Figure figure,
    @Nullable Datum member,
    String other,
    @Nullable Datum level,
    boolean higher) {

  /** What is compared. */
  public enum Kind {
    BIAS,
    SPREAD,
    SHAPE,
    /** How the figure changes with a setting. */
    SLOPE,
    /** How two figures go together. */
    LINK
  }
}
