package oddsmith.experiments.stats;

import oddsmith.experiments.stats.IntervalEstimate.Unit;

/**
 * How small a change counts as none: the margin of an equivalence test, or a baseline's tolerance.
 *
 * @param ofChance how far a chance may move. An amount's is scaled by its deviation
 * @param given whether the user chose it
 * @param usual what it is when they don't
 */
public record Margin(double ofChance, boolean given, double usual) {
  /** For {@code compare}, {@code rulings} and {@code tune}. */
  public static final Margin OF_VERDICTS = new Margin(0.01, false, 0.01);

  /** For a baseline. */
  public static final Margin OF_DRIFT = new Margin(0.02, false, 0.02);

  private static final double MOST_OF_SIZE = 0.1;

  /** The one that the user chose in place of this. */
  public Margin given(double chosen) {
    return new Margin(chosen, true, usual);
  }

  /** What it comes to by the figure's deviation alone. */
  public double scaled(Summary summary, Unit unit) {
    return ofChance * summary.scale(unit);
  }

  /**
   * What it comes to for a figure of this value. A jackpot makes a deviation huge, and a point is a
   * lot for a rare event, so it is at most a tenth of the figure's size. A margin that the user
   * gave stands for chances, and for amounts too if it is wider than the usual one.
   */
  public double around(double value, Summary summary, Unit unit) {
    return around(value, summary.scale(unit), unit);
  }

  /** The same for a number with this {@link Summary#scale}. */
  public double around(double value, double scale, Unit unit) {
    double scaled = ofChance * scale;
    // A risk of 1% is a safety of 99%, and neither is the larger for how it was put.
    double size = unit == Unit.AMOUNT ? Math.abs(value) : Math.min(value, 1 - value);
    boolean stands = given && (unit != Unit.AMOUNT || ofChance > usual);
    return stands ? scaled : Math.min(scaled, MOST_OF_SIZE * size);
  }
}
