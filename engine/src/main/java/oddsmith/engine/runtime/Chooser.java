package oddsmith.engine.runtime;

import java.util.List;

/**
 * Makes the choices of one machine's trials, by rollouts or by a solved policy. What it does must
 * depend on the trial alone, and once it is warm it allocates nothing.
 */
public interface Chooser {
  /** Leaves every choice to the habit. */
  Chooser HABIT = (seat, options) -> {};

  /** Removes options from a list of two or more, and leaves at least one. */
  void narrow(int seat, OptionList options);

  default void startTrial(long seedKey, long trial) {}

  /** In a trace, it is told the cells of what each choice gave, if they are few enough to show. */
  default void chose(int[] cells) {}

  /** For a trace: the worth of each option of the last choice, or none if it didn't weigh them. */
  default List<OptionWorth> lastWorths() {
    return List.of();
  }
}
