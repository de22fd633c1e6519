package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import oddsmith.engine.DeepStack;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import org.jspecify.annotations.Nullable;

/**
 * Follows a solved game when some choices are made otherwise than best play makes them. Visits
 * times losses then add up to just what a seat that does so gives away (the performance difference
 * lemma: Kakade and Langford, 2002).
 */
public final class Deviation {
  private static final long WORK = 6_000_000_000L;
  private static final long BYTES = 600L << 20;

  /** A game that ends less surely than this is taken to be endless. */
  private static final double ENDS = 1 - 1e-9;

  private Deviation() {}

  /**
   * How many times a game comes to each of {@link SolvedGame#states}; null if it might never end.
   *
   * @param chances by a state's place among those, the chance of each option; null for best play
   */
  public static double @Nullable [] visits(
      SolvedGame game, IntFunction<double @Nullable []> chances) {
    GameGraph graph = game.space.graph;
    int[] decisions = IntStream.range(0, graph.expanded()).filter(graph::isDecision).toArray();
    double[] taken = new double[graph.edgeCount()];
    for (int node = 0, state = 0; node < graph.expanded(); node++) {
      double[] own = graph.isDecision(node) ? chances.apply(state++) : null;
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        taken[edge] =
            own == null ? game.strategy.chance(node, edge) : own[edge - graph.firstEdge(node)];
      }
    }
    try {
      Budget budget = new Budget(WORK, BYTES, BYTES, WORK);
      double[] visits =
          DeepStack.call(() -> Flows.visits(graph, (node, edge) -> taken[edge], budget));
      return visits[GameGraph.END] >= ENDS
          ? Arrays.stream(decisions).mapToDouble(node -> visits[node]).toArray()
          : null;
    } catch (BudgetExhausted goesRound) {
      return null;
    }
  }
}
