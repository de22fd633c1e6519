package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.BitSet;
import oddsmith.engine.exact.mdp.GameGraph.EdgeTest;
import oddsmith.engine.exact.weights.Budget;

/**
 * A strongly connected component of a game. Its nodes have places, in depth-first postorder, so
 * every edge leads to an earlier place or to a head: the target of a back edge.
 */
final class Subgraph {
  static final int OUTSIDE = -1;

  final GameGraph graph;
  private final Budget budget;
  private final int[] nodes;
  private final BitSet heads = new BitSet();

  /** For each place, where its edges start in {@link #targets}. */
  private final int[] starts;

  /** The place that each edge leads to, or {@link #OUTSIDE}. */
  private final int[] targets;

  /** The edges inside, by the place that they lead to. They are found when first needed. */
  private int[] incomingStarts = {};

  private int[] sources = {};
  private int[] incoming = {};
  private int placed;

  /**
   * Orders a component.
   *
   * @param followed the edges that make it one; the others count as leading outside
   * @param marks a zero for each node of the graph, to work in
   */
  Subgraph(GameGraph graph, int[] component, EdgeTest followed, int[] marks, Budget budget) {
    this.graph = graph;
    this.budget = budget;
    nodes = new int[component.length];
    starts = new int[nodes.length + 1];
    for (int node : component) {
      marks[node] = -1;
    }
    visit(component[0], followed, marks);
    targets = new int[starts[nodes.length]];
    budget.spend(100 + 12L * targets.length);
    budget.requireRoom(32L * targets.length + 48L * nodes.length);
    for (int place = 0; place < nodes.length; place++) {
      for (int link = starts[place]; link < starts[place + 1]; link++) {
        int edge = edge(place, link);
        targets[link] = followed.test(nodes[place], edge) ? marks[graph.target(edge)] - 1 : OUTSIDE;
        if (targets[link] >= place) {
          heads.set(targets[link]);
        }
      }
    }
    for (int node : component) {
      marks[node] = 0;
    }
  }

  private void visit(int node, EdgeTest followed, int[] marks) {
    marks[node] = 0;
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      if (marks[graph.target(edge)] < 0 && followed.test(node, edge)) {
        visit(graph.target(edge), followed, marks);
      }
    }
    nodes[placed] = node;
    starts[placed + 1] = starts[placed] + graph.endEdge(node) - graph.firstEdge(node);
    marks[node] = ++placed;
  }

  int size() {
    return nodes.length;
  }

  int node(int place) {
    return nodes[place];
  }

  BitSet heads() {
    return heads;
  }

  /** Links number the edges of the component, a place at a time. */
  int firstLink(int place) {
    return starts[place];
  }

  int linkCount() {
    return targets.length;
  }

  int edge(int place, int link) {
    return graph.firstEdge(nodes[place]) + link - starts[place];
  }

  int target(int link) {
    return targets[link];
  }

  /** The place that an edge of some place leads to, or {@link #OUTSIDE}. */
  int target(int place, int edge) {
    return targets[starts[place] + edge - graph.firstEdge(nodes[place])];
  }

  /** What to do when a player who would stay for ever is made to take a way out. */
  interface Rerouting {
    /** The edge leads outside, or to one of the places from which play is known to leave. */
    void reroute(int place, int edge, BitSet leaving);
  }

  /**
   * Finds whether play leaves from every place, by growing the attractor of the outside. Where it
   * is stuck, one player at a time is rerouted.
   *
   * @param taken the edges that play may take as it is
   * @param allowed the options that a player may be rerouted to
   */
  boolean makeLeave(EdgeTest taken, EdgeTest allowed, Rerouting rerouting) {
    findIncoming();
    budget.spend(50 + 6L * targets.length);
    BitSet leaving = new BitSet(nodes.length);
    int[] queue = new int[nodes.length];
    int queued = 0;
    long[] detours = new long[16];
    int detourCount = 0;
    int nextDetour = 0;
    for (int done = -1; done < queued; done++) {
      int target = done < 0 ? OUTSIDE : queue[done];
      for (int i = incomingStarts[target + 1]; i < incomingStarts[target + 2]; i++) {
        int place = sources[i];
        if (leaving.get(place)) {
          continue;
        }
        if (taken.test(nodes[place], incoming[i])) {
          leaving.set(place);
          queue[queued++] = place;
        } else if (allowed.test(nodes[place], incoming[i])) {
          detours =
              detourCount < detours.length ? detours : Arrays.copyOf(detours, 2 * detourCount);
          detours[detourCount++] = (long) place << 32 | incoming[i];
        }
      }
      while (done + 1 == queued && nextDetour < detourCount) {
        long detour = detours[nextDetour++];
        int place = (int) (detour >> 32);
        if (!leaving.get(place)) {
          rerouting.reroute(place, (int) detour, leaving);
          leaving.set(place);
          queue[queued++] = place;
        }
      }
    }
    return queued == nodes.length;
  }

  /** The places from which the players, with only some options, can keep play inside for ever. */
  BitSet trap(EdgeTest allowed) {
    findIncoming();
    budget.spend(50 + 8L * targets.length);
    int[] lives = new int[nodes.length];
    for (int place = 0; place < nodes.length; place++) {
      int node = nodes[place];
      lives[place] = graph.isDecision(node) ? 0 : 1;
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        lives[place] += graph.isDecision(node) && allowed.test(node, edge) ? 1 : 0;
      }
    }
    BitSet trap = new BitSet();
    trap.set(0, nodes.length);
    int[] queue = new int[nodes.length];
    int queued = 0;
    for (int done = -1; done < queued; done++) {
      int target = done < 0 ? OUTSIDE : queue[done];
      for (int i = incomingStarts[target + 1]; i < incomingStarts[target + 2]; i++) {
        int node = nodes[sources[i]];
        boolean counts = !graph.isDecision(node) || allowed.test(node, incoming[i]);
        if (counts && --lives[sources[i]] == 0) {
          trap.clear(sources[i]);
          queue[queued++] = sources[i];
        }
      }
    }
    return trap;
  }

  /** A counting sort of the edges by their targets, with those that lead outside first. */
  private void findIncoming() {
    if (incomingStarts.length > 0) {
      return;
    }
    incomingStarts = new int[nodes.length + 3];
    for (int target : targets) {
      incomingStarts[target + 3]++;
    }
    Arrays.setAll(incomingStarts, i -> incomingStarts[i] + (i > 0 ? incomingStarts[i - 1] : 0));
    sources = new int[targets.length];
    incoming = new int[targets.length];
    for (int place = 0; place < nodes.length; place++) {
      for (int link = starts[place]; link < starts[place + 1]; link++) {
        int slot = incomingStarts[targets[link] + 2]++;
        sources[slot] = place;
        incoming[slot] = edge(place, link);
      }
    }
  }
}
