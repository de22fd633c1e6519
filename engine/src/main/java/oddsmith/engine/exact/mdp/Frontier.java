package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.List;

/**
 * Whether a game with no bound, such as one that lets a player roll on for ever, can be cut off.
 */
final class Frontier {
  /** Times the whole range of an int, this is still far below 1e-9. */
  private static final double NEGLIGIBLE = 1e-22;

  private Frontier() {}

  /**
   * Whether players who all try to reach a node that isn't expanded have next to no chance. They
   * are taken to leave any loop by whichever way out they like.
   */
  static boolean isOutOfReach(GameGraph graph) {
    double[] reach = new double[graph.size()];
    Arrays.fill(reach, graph.expanded(), reach.length, 1);
    List<int[]> components = graph.components((node, edge) -> true);
    for (int i = components.size() - 1; i >= 0; i--) {
      int[] component = components.get(i);
      boolean chosen = graph.isDecision(component[0]) || graph.loops(component);
      double chance = reach[component[0]];
      for (int node : component) {
        for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
          double next = reach[graph.target(edge)];
          chance = chosen ? Math.max(chance, next) : chance + graph.chance(edge) * next;
        }
      }
      for (int node : component) {
        reach[node] = chance;
      }
    }
    return reach[GameGraph.START] <= NEGLIGIBLE;
  }
}
