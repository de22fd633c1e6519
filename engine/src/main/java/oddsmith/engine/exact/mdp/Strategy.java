package oddsmith.engine.exact.mdp;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.exact.weights.Ratio;

/** How every decision of a game is made. */
final class Strategy {
  private static final Ratio SURE = new Ratio(BigInteger.ONE, BigInteger.ONE);

  private final GameGraph graph;

  /** For each decision, the edge of an option that none is known to beat. */
  private final int[] picks;

  /** The edges of the options that the habit may choose among. */
  private final BitSet kept = new BitSet();

  /** The chance that the habit takes each option, at the ties where that matters. */
  private final Map<Integer, Ratio[]> mixes = new HashMap<>();

  private final BitSet mixed = new BitSet();

  Strategy(GameGraph graph) {
    this(graph, new int[graph.size()]);
  }

  private Strategy(GameGraph graph, int[] picks) {
    this.graph = graph;
    this.picks = picks;
  }

  /** The same picks, with no ties settled. */
  Strategy restarted() {
    return new Strategy(graph, picks.clone());
  }

  int pick(int node) {
    return picks[node];
  }

  void setPick(int node, int edge) {
    picks[node] = edge;
  }

  boolean isKept(int edge) {
    return kept.get(edge);
  }

  void setKept(int edge, boolean isKept) {
    kept.set(edge, isKept);
  }

  boolean isTied(int node) {
    int second = kept.nextSetBit(kept.nextSetBit(graph.firstEdge(node)) + 1);
    return graph.isDecision(node) && second >= 0 && second < graph.endEdge(node);
  }

  /** The chances are in the order of the node's edges, over one denominator. */
  void setMix(int node, Ratio[] chances) {
    mixes.put(node, chances);
    mixed.set(node);
  }

  boolean takes(int node, int edge) {
    return !exactChance(node, edge).isZero();
  }

  Ratio exactChance(int node, int edge) {
    if (!graph.isDecision(node)) {
      return graph.exactChance(edge);
    }
    Ratio[] mix = mixed.get(node) ? mixes.get(node) : null;
    if (mix != null) {
      return mix[edge - graph.firstEdge(node)];
    }
    return picks[node] == edge ? SURE : Ratio.ZERO;
  }

  double chance(int node, int edge) {
    if (!graph.isDecision(node)) {
      return graph.chance(edge);
    }
    if (mixed.get(node)) {
      return exactChance(node, edge).toDouble();
    }
    return picks[node] == edge ? 1 : 0;
  }
}
