package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.stream.IntStream;
import oddsmith.engine.exact.cfg.ChoiceInstruction;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Play;
import oddsmith.engine.program.Players;

/**
 * Looks up best play for one thread, in a program from {@link SolvedGame#entry}. It allocates
 * nothing as it narrows.
 */
public final class PolicyCursor implements ChoiceInstruction.Policy {
  private final SolvedGame game;
  private final GameGraph graph;
  private final boolean withTotals;
  private final boolean usuallyBest;

  /** The seats that are otherwise, in order. */
  private final int[] exceptions;

  private final int[] slate;
  private int node = GameGraph.END;

  PolicyCursor(SolvedGame game, Players players, boolean withTotals) {
    this.game = game;
    this.withTotals = withTotals;
    graph = game.space.graph;
    usuallyBest = players.usual() == Play.BEST;
    exceptions =
        players.exceptions().keySet().stream()
            .mapToInt(Integer::intValue)
            .filter(seat -> (players.of(seat) == Play.BEST) != usuallyBest)
            .sorted()
            .toArray();
    slate = new int[game.table.largestSlate()];
  }

  @Override
  public void narrow(int seat, int[] memory, int list) {
    node = GameGraph.END;
    if ((Arrays.binarySearch(exceptions, seat) >= 0) == usuallyBest) {
      return;
    }
    int start = list - PolicyKeys.LIST;
    System.arraycopy(memory, start, slate, 0, game.table.slateSize(memory[start], withTotals));
    node = game.table.find(slate);
    if (node == GameGraph.END) {
      if (!game.isCutOff()) {
        throw new IllegalStateException("best play has no entry for " + Arrays.toString(slate));
      }
      return;
    }
    int size = 0;
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      if (game.strategy.isKept(edge)) {
        memory[list + ++size] = graph.option(edge);
      }
    }
    Arrays.fill(memory, list + 1 + size, list + 1 + memory[list], 0);
    memory[list] = size;
  }

  /**
   * The mean of the seat's goal after each option of the last choice. It is empty if the choice
   * wasn't looked up, or came after the goal was reported.
   */
  public double[] lastWorths() {
    if (node == GameGraph.END || !withTotals || game.space.hasReported(node)) {
      return new double[0];
    }
    long soFar = game.table.total(node, graph.owner(node), slate);
    return IntStream.range(graph.firstEdge(node), graph.endEdge(node))
        .mapToDouble(edge -> soFar + game.worth(node, edge))
        .toArray();
  }

  /** The figure that those are of. */
  public Figure lastGoal() {
    return game.space.figures.get(graph.owner(node));
  }
}
