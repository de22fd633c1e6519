package oddsmith.engine.exact.mdp;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.exact.mdp.GameGraph.EdgeTest;
import oddsmith.engine.exact.weights.Budget;

/** Pushes probability forward through a game under fixed play, a component at a time. */
final class Flows {
  /** Is told the expected number of visits to a node. */
  interface Visitor {
    void visit(int node, double visits);
  }

  private record Solved(Subgraph loop, RoundedChain chain) {}

  private final GameGraph graph;
  private final RoundedChain.Chances chances;
  private final EdgeTest followed;
  private final Budget budget;
  private final List<int[]> components;
  private final int[] componentOf;
  private final int[] marks;
  private final double[] waiting;
  private final BitSet pending = new BitSet();
  private final Map<Integer, Solved> loops = new HashMap<>();

  /** What takes an edge that isn't followed is the visitor's to deal with. */
  Flows(GameGraph graph, RoundedChain.Chances chances, EdgeTest followed, Budget budget) {
    this.graph = graph;
    this.chances = chances;
    this.followed = followed;
    this.budget = budget;
    components = graph.components(followed);
    componentOf = new int[graph.size()];
    for (int i = 0; i < components.size(); i++) {
      for (int node : components.get(i)) {
        componentOf[node] = i;
      }
    }
    marks = new int[graph.size()];
    waiting = new double[graph.size()];
  }

  /** The expected number of visits to each node in one game. */
  static double[] visits(GameGraph graph, RoundedChain.Chances chances, Budget budget) {
    double[] visits = new double[graph.size()];
    Flows flows = new Flows(graph, chances, (node, edge) -> chances.of(node, edge) > 0, budget);
    flows.add(GameGraph.START, 1);
    flows.drain((node, count) -> visits[node] = count);
    return visits;
  }

  void add(int node, double flow) {
    waiting[node] += flow;
    pending.set(componentOf[node]);
  }

  /** Moves on all that has been added. */
  void drain(Visitor visitor) {
    budget.spend(20 + components.size() / 64);
    for (int next = pending.nextSetBit(0); next >= 0; next = pending.nextSetBit(next + 1)) {
      int[] component = components.get(next);
      if (graph.loops(component)) {
        Solved solved = loops.computeIfAbsent(next, this::solve);
        double[] inflows = new double[component.length];
        for (int place = 0; place < inflows.length; place++) {
          inflows[place] = waiting[solved.loop().node(place)];
        }
        double[] visits = solved.chain().visits(inflows);
        for (int place = 0; place < visits.length; place++) {
          passOn(solved.loop().node(place), visits[place], visitor);
        }
      } else {
        passOn(component[0], waiting[component[0]], visitor);
      }
    }
    pending.clear();
  }

  private Solved solve(int component) {
    Subgraph loop = new Subgraph(graph, components.get(component), followed, marks, budget);
    budget.hold(300 + 16L * loop.linkCount() + 24L * loop.size());
    return new Solved(loop, new RoundedChain(loop, chances, budget));
  }

  private void passOn(int node, double visits, Visitor visitor) {
    waiting[node] = 0;
    if (visits == 0) {
      return;
    }
    budget.spend(8 + 4L * (graph.endEdge(node) - graph.firstEdge(node)));
    visitor.visit(node, visits);
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      int target = graph.target(edge);
      if (componentOf[target] != componentOf[node] && followed.test(node, edge)) {
        add(target, visits * chances.of(node, edge));
      }
    }
  }
}
