package oddsmith.experiments.compare;

import java.util.Comparator;
import java.util.Locale;
import oddsmith.experiments.results.Metric;
import oddsmith.experiments.stats.IntervalEstimate;

/**
 * How one number moves: the variant minus the base.
 *
 * @param change with its own 95% interval; the verdict allows for all the others looked at too
 * @param bounds the change with the wider interval that the verdict rests on
 * @param margin how small a change counts as none
 * @param withinMargin whether the change is surely no larger than that
 * @param trialsNeeded where the verdict is open, about how many trials would settle it, whatever
 *     the truth is
 * @param trialsToTry how many would probably settle it, if the change is as large as it looks
 * @param differing in how many trials the two arms differed; 0 where it is exact
 * @param pairingGain how many times more trials independent runs would need; infinite where the
 *     difference never varies
 */
public record Difference(
    Metric metric,
    IntervalEstimate before,
    IntervalEstimate after,
    IntervalEstimate change,
    IntervalEstimate bounds,
    Call verdict,
    double margin,
    boolean withinMargin,
    long trialsNeeded,
    long trialsToTry,
    long differing,
    double pairingGain) {

  /** Those that surely move come first, and then the larger against their own spread. */
  public static final Comparator<Difference> BIGGEST_FIRST =
      Comparator.comparing(Difference::moves).thenComparingDouble(Difference::size).reversed();

  /** The verdict in plain words. */
  public enum Call {
    HIGHER,
    LOWER,
    SAME,
    /** The arms were alike in every trial, but a rare change could still pass the margin. */
    NO_TRIAL_DIFFERED,
    TOO_CLOSE_TO_CALL;

    public String written() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public boolean moves() {
    return verdict == Call.HIGHER || verdict == Call.LOWER;
  }

  /** The largest change, either way, that the verdict doesn't rule out. */
  public double mostPossible() {
    return Math.max(Math.abs(bounds.low()), Math.abs(bounds.high()));
  }

  /** As {@link #size}, for the part of the change that is sure. Luck can't win a ranking by it. */
  public double sureSize() {
    return moves() ? Math.min(Math.abs(bounds.low()), Math.abs(bounds.high())) / metric.scale() : 0;
  }

  /** The change against the figure's spread, which puts chances and amounts on one scale. */
  public double size() {
    return Math.abs(change.value()) / metric.scale();
  }
}
