package oddsmith.engine.exact.flow;

import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import oddsmith.engine.exact.plan.Frame;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Failure;
import oddsmith.engine.exact.weights.Rows;
import org.jspecify.annotations.Nullable;

/** The states from which a loop can never end, found by leaving out its counters. */
final class Traps {
  private final Turns turns;
  private final BitSet trapped;

  private final boolean cycles;

  private Traps(Turns turns) {
    this.turns = turns;
    cycles = turns.hasCycle();
    trapped = turns.closeTraps();
  }

  /** Looks among all that these states lead to. Gives null if that takes more than the work. */
  static @Nullable Traps find(Stage stage, int head, Rows states, long work) {
    BitSet course = stage.plan.course(head);
    int[] cells = stage.columns(head);
    int[] counters =
        IntStream.range(0, cells.length)
            .filter(column -> cells[column] != Frame.UNKNOWN && !course.get(cells[column]))
            .toArray();
    Budget budget = stage.solver.budget;
    Turns turns = new Turns(stage, head, counters);
    Supplier<Traps> search =
        () -> {
          for (int row = 0; row < states.size(); row++) {
            turns.node(head, states, row);
          }
          turns.explore(budget.left() + 1);
          return new Traps(turns);
        };
    try {
      return budget.attempt(budget.patience() / 16 + work, search);
    } catch (Failure e) {
      // The counters are wrong here, so the fault may not be real. If it is, the loop will meet it.
      return null;
    } finally {
      turns.release();
    }
  }

  /** Whether there is no limit to the number of turns, even if the loop is sure to end. */
  boolean canGoRoundForEver() {
    return cycles;
  }

  boolean isEmpty() {
    return trapped.isEmpty();
  }

  boolean holds(Rows states, int row) {
    int node = isEmpty() ? -1 : turns.find(states, row);
    return node >= 0 && trapped.get(node);
  }
}
