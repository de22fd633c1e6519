package oddsmith.engine.exact.mdp;

import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Decision;
import oddsmith.engine.types.Datum;

/**
 * A position in which a seat that looks ahead has two or more options.
 *
 * @param variables all that can matter there, as single values under their names in the pack, such
 *     as {@code banked[2]}, the nearest rule's first. Loops with no name for their turns count
 *     {@code round}, {@code turn} and {@code step}, from the outermost in. A total that is only
 *     added to is left out
 * @param reached how many times a game comes here, on average, under best play
 * @param reachedByHabit the same if all follow their habits. Times what the habit loses in each
 *     position, it sums to all that a lone player's habit loses
 */
public record DecisionState(
    Decision decision,
    int seat,
    Map<String, Datum> variables,
    List<Option> options,
    double reached,
    double reachedByHabit) {

  /**
   * One thing that may be done, with best play to follow.
   *
   * @param worth the mean of the seat's goal, less any total that is left out of the variables
   * @param loss how much worse it is than the best option; exactly 0 for a tie
   * @param habit the chance that the habit takes it, out of all the options
   */
  public record Option(Datum value, double worth, double loss, double habit) {}
}
