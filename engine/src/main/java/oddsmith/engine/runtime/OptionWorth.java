package oddsmith.engine.runtime;

import oddsmith.engine.program.Figure;

/**
 * The mean of the figure that a seat is playing for, if it takes an option.
 *
 * @param rollouts how many games it was estimated from; 0 where it is exact
 * @param second the mean square of those games' distances from the mean
 * @param third the mean cube
 */
public record OptionWorth(Figure goal, double mean, long rollouts, double second, double third) {
  public static OptionWorth exact(Figure goal, double mean) {
    return new OptionWorth(goal, mean, 0, 0, 0);
  }

  public boolean isExact() {
    return rollouts == 0;
  }
}
