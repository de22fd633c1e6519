package oddsmith.engine.exact.mdp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;
import org.junit.jupiter.api.Test;

class NodeTableTest {
  private static final int[] CELLS = {
    1, -1, 63, 64, -65, 8192, Integer.MAX_VALUE, Integer.MIN_VALUE
  };

  @Test
  void packedStatesComeBackWholeAndAreNumberedAsPlainOnesAre() {
    Budget budget = new Budget(1L << 40, 1 << 28, 1 << 28, 0);
    int[] columns = StateTable.firstColumns(300);
    NodeTable packed = new NodeTable(budget);
    StateTable plain = new StateTable(budget, columns.length);
    Random random = new Random(1);
    List<int[]> states = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      int[] state = new int[columns.length];
      for (int cells = random.nextInt(4); cells > 0; cells--) {
        state[random.nextInt(state.length)] = CELLS[random.nextInt(CELLS.length)];
      }
      assertThat(packed.find(state, columns)).isEqualTo(plain.find(state, columns));
      assertThat(packed.intern(state, columns)).isEqualTo(plain.intern(state, columns));
      states.add(state);
    }
    int[] loaded = new int[columns.length];
    for (int[] state : states) {
      Arrays.fill(loaded, 7);
      packed.load(packed.find(state, columns), loaded, columns);
      assertThat(loaded).isEqualTo(state);
    }
  }
}
