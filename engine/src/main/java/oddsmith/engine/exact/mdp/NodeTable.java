package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/** The node of each of some states. */
final class NodeTable extends StateTable {
  private int[] nodes = {};

  NodeTable(Budget budget, int width) {
    super(budget, width);
  }

  /** {@link GameGraph#END} until it is set. */
  int node(int row) {
    return nodes[row];
  }

  void setNode(int row, int node) {
    nodes[row] = node;
  }

  @Override
  protected long extraBytesInARow() {
    return 4;
  }

  @Override
  protected void growTo(int rows) {
    nodes = Arrays.copyOf(nodes, rows);
  }
}
