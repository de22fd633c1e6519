package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import oddsmith.engine.exact.weights.Budget;

/**
 * Whether a game with no bound, such as one that lets a player roll on for ever, can be cut off.
 */
final class Frontier {
  /** Times the whole range of an int, this is still far below 1e-9. */
  private static final double NEGLIGIBLE = 1e-22;

  private static final int MOST_SWEEPS = 200;

  private Frontier() {}

  /**
   * Whether players who all try to reach a node that isn't expanded have next to no chance. Value
   * iteration rises to that chance from below, so it must come to rest.
   */
  static boolean isOutOfReach(GameGraph graph, Budget budget) {
    double[] reach = new double[graph.size()];
    Arrays.fill(reach, graph.expanded(), reach.length, 1);
    for (int sweep = 0; sweep < MOST_SWEEPS && reach[GameGraph.START] <= NEGLIGIBLE; sweep++) {
      budget.spend(2L * graph.edgeCount());
      boolean moved = false;
      for (int node = graph.expanded() - 1; node >= GameGraph.START; node--) {
        // Raising what is far smaller still keeps it a bound, and brings it to rest sooner.
        double chance = NEGLIGIBLE * NEGLIGIBLE;
        double sum = 0;
        for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
          double next = reach[graph.target(edge)];
          sum = graph.isDecision(node) ? Math.max(sum, next) : sum + graph.chance(edge) * next;
        }
        chance = Math.max(chance, sum);
        moved |= chance > reach[node] * (1 + 1e-12);
        reach[node] = Math.max(reach[node], chance);
      }
      if (!moved) {
        return true;
      }
    }
    return false;
  }
}
