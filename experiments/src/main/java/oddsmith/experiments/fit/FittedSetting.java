package oddsmith.experiments.fit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the games say of one setting. Values are as {@code --set} takes them.
 *
 * @param values all that it was allowed, with numbers in rising order
 * @param allowed those that the games allow, with 95% confidence; for a number, all from the lowest
 *     to the highest
 * @param hasGaps whether some numbers among those are clearly ruled out
 * @param usual the value that it has without the fit; may be empty
 * @param step the widest gap between the values that were played, counted in values
 * @param moreGames how many more games like these would halve the range: 0 if it is one value, and
 *     null if no likely number would
 */
public record FittedSetting(
    String name,
    boolean isNumber,
    List<String> values,
    String best,
    List<String> allowed,
    boolean hasGaps,
    String usual,
    Evidence evidence,
    int step,
    @Nullable Long moreGames) {

  /** Whether the games tell its values apart at all. */
  public enum Evidence {
    SOME,
    /** It changes the chance of no game in the sheet. */
    NO_EFFECT,
    /** Whatever its value, the other fitted settings can make up for it. */
    CONFOUNDED
  }

  public String low() {
    return allowed.get(0);
  }

  public String high() {
    return allowed.get(allowed.size() - 1);
  }
}
