package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import oddsmith.engine.exact.mdp.GameGraph.EdgeTest;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/**
 * Finds best play, from the end of a game back to its start. A node outside all loops is settled by
 * backward induction. A loop has at most two sides, and is solved by strategy iteration (Hoffman
 * and Karp, "On Nonterminating Stochastic Games", 1966), which for one side is policy iteration. It
 * starts from play that ends and switches only for a strict gain, so play keeps ending.
 */
final class StrategyIteration {
  /** A loop has no best play. */
  static final class NoAnswer extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Reason {
      NEVER_ENDS,
      PAYS_FOR_EVER,
      NOT_OPPOSED,
      STAND_OFF
    }

    final Reason reason;
    final transient Subgraph loop;

    private NoAnswer(Reason reason, Subgraph loop) {
      super(null, null, false, false);
      this.reason = reason;
      this.loop = loop;
    }
  }

  /** Sweeps of value iteration, which give a first guess that needs few improvements. */
  private static final int SWEEPS_FOR_A_GUESS = 6;

  private static final double SAME = 1e-10;

  private final GameGraph graph;
  private final int[] channels;
  private final StateSpace space;
  private final RoundedValuation rounded;
  private final Valuation values;
  private final Strategy strategy;
  private final Budget budget;

  /** In the loop at hand, 1 for the channels of one side, -1 for the other's, and else 0. */
  private final int[] sides;

  /**
   * Sets out to fill in a strategy.
   *
   * @param values either {@code rounded}, or values that check a strategy which that has found
   */
  StrategyIteration(
      StateSpace space,
      RoundedValuation rounded,
      Valuation values,
      Strategy strategy,
      Budget budget) {
    graph = space.graph;
    channels = StateTable.firstColumns(graph.channelCount());
    this.space = space;
    this.rounded = rounded;
    this.values = values;
    this.strategy = strategy;
    this.budget = budget;
    sides = new int[graph.channelCount()];
  }

  /** The components are in topological order. */
  Strategy solve(List<int[]> components) {
    int[] marks = new int[graph.size()];
    for (int i = components.size() - 1; i >= 0; i--) {
      int[] component = components.get(i);
      if (graph.loops(component)) {
        solveLoop(new Subgraph(graph, component, (node, edge) -> true, marks, budget));
      } else {
        settle(component[0]);
      }
    }
    return strategy;
  }

  private void settle(int node) {
    if (graph.isDecision(node)) {
      strategy.setPick(node, bestEdge(node, graph.firstEdge(node)));
      keepTies(node);
      if (tieMattersToOthers(node)) {
        leaveToHabit(node);
      }
    }
    values.evaluate(node, strategy);
  }

  private int bestEdge(int node, int toBeat) {
    budget.spend(6L * (graph.endEdge(node) - graph.firstEdge(node)));
    int best = toBeat;
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      if (edge != best && values.compare(edge, best, graph.owner(node)) > 0) {
        best = edge;
      }
    }
    return best;
  }

  private void keepTies(int node) {
    int pick = strategy.pick(node);
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      strategy.setKept(edge, edge == pick || values.compare(edge, pick, graph.owner(node)) >= 0);
    }
  }

  private boolean tieMattersToOthers(int node) {
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      for (int channel : channels) {
        if (channel != graph.owner(node)
            && strategy.isKept(edge)
            && values.compare(edge, strategy.pick(node), channel) != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private void leaveToHabit(int node) {
    budget.hold(100 + 40L * (graph.endEdge(node) - graph.firstEdge(node)));
    strategy.setMix(node, space.habit(node, strategy::isKept));
  }

  private void solveLoop(Subgraph loop) {
    int[] decisions = decisionsOf(loop);
    findSides(loop, decisions);
    boolean first = values.equals(rounded);
    if (first) {
      guess(loop);
      if (!reroute(loop, (node, edge) -> true)) {
        throw new NoAnswer(NoAnswer.Reason.NEVER_ENDS, loop);
      }
    }
    iterate(loop, decisions, 1);
    Arrays.stream(decisions).forEach(this::keepTies);
    if (Arrays.stream(decisions).noneMatch(strategy::isTied)) {
      return;
    }
    BitSet trap = loop.trap((node, edge) -> strategy.isKept(edge));
    if (first && hasSide(loop, trap, 1) && hasSide(loop, trap, -1)) {
      requireOneAnswer(loop, decisions, trap);
    }
    if (!trap.isEmpty() || Arrays.stream(channels).anyMatch(channel -> sides[channel] == 0)) {
      Arrays.stream(decisions).filter(strategy::isTied).forEach(this::leaveToHabit);
      breakStalls(loop);
      values.evaluate(loop, strategy);
    }
  }

  private int[] decisionsOf(Subgraph loop) {
    int[] decisions = new int[loop.size()];
    int count = 0;
    for (int place = 0; place < loop.size(); place++) {
      if (graph.isDecision(loop.node(place))) {
        decisions[count++] = loop.node(place);
      }
    }
    return Arrays.copyOf(decisions, count);
  }

  private void findSides(Subgraph loop, int[] decisions) {
    if (decisions.length == 0) {
      return;
    }
    int first = graph.owner(decisions[0]);
    for (int channel : channels) {
      if (channel == first || movesWith(loop, first, channel, 1)) {
        sides[channel] = 1;
      } else {
        sides[channel] = movesWith(loop, first, channel, -1) ? -1 : 0;
      }
    }
    if (Arrays.stream(decisions).anyMatch(node -> sideOf(node) == 0)) {
      throw new NoAnswer(NoAnswer.Reason.NOT_OPPOSED, loop);
    }
  }

  /** Whether, however play goes in a loop, one channel is another times a sign, plus a constant. */
  private boolean movesWith(Subgraph loop, int first, int second, int sign) {
    budget.spend(4L * loop.linkCount());
    double constant = Double.NaN;
    for (int place = 0; place < loop.size(); place++) {
      for (int link = loop.firstLink(place); link < loop.firstLink(place + 1); link++) {
        int edge = loop.edge(place, link);
        if (loop.target(link) != Subgraph.OUTSIDE) {
          if (graph.reward(edge, second) != (long) sign * graph.reward(edge, first)) {
            return false;
          }
          continue;
        }
        double expected = sign * rounded.worth(edge, first);
        constant = Double.isNaN(constant) ? rounded.worth(edge, second) - expected : constant;
        if (!rounded.isNear(rounded.worth(edge, second), expected + constant, second, SAME)) {
          return false;
        }
      }
    }
    return true;
  }

  private int sideOf(int node) {
    return graph.isDecision(node) ? sides[graph.owner(node)] : 0;
  }

  private boolean hasSide(Subgraph loop, BitSet places, int side) {
    return places.stream().anyMatch(place -> sideOf(loop.node(place)) == side);
  }

  private void guess(Subgraph loop) {
    for (int sweep = 0; sweep < SWEEPS_FOR_A_GUESS; sweep++) {
      for (int place = 0; place < loop.size(); place++) {
        int node = loop.node(place);
        if (graph.isDecision(node)) {
          strategy.setPick(node, bestEdge(node, graph.firstEdge(node)));
        }
        values.evaluate(node, strategy);
      }
    }
  }

  /** Changes picks to allowed options until play ends, and says whether it does. */
  private boolean reroute(Subgraph loop, EdgeTest allowed) {
    return loop.makeLeave(
        strategy::takes,
        allowed,
        (place, edge, leaving) -> strategy.setPick(loop.node(place), edge));
  }

  /** One side improves a step at a time, and the other finds its best reply after each. */
  private void iterate(Subgraph loop, int[] decisions, int replying) {
    while (true) {
      values.evaluate(loop, strategy);
      int side = improve(decisions, replying) ? replying : -replying;
      if (side != replying && !improve(decisions, side)) {
        return;
      }
      if (!reroute(loop, (node, edge) -> side != replying && sideOf(node) == replying)) {
        throw new NoAnswer(NoAnswer.Reason.PAYS_FOR_EVER, loop);
      }
    }
  }

  private boolean improve(int[] decisions, int side) {
    boolean improved = false;
    for (int node : decisions) {
      if (sideOf(node) == side) {
        int best = bestEdge(node, strategy.pick(node));
        improved |= best != strategy.pick(node);
        strategy.setPick(node, best);
      }
    }
    return improved;
  }

  /**
   * Where both sides can stall at no cost, the values may depend on which of them gives way. So
   * each in turn is made to, and the loop is solved again.
   */
  private void requireOneAnswer(Subgraph loop, int[] decisions, BitSet trap) {
    int channel = graph.owner(decisions[0]);
    int[] picks = Arrays.stream(decisions).map(strategy::pick).toArray();
    double[] found = Arrays.stream(decisions).mapToDouble(n -> rounded.value(n, channel)).toArray();
    for (int yielding : new int[] {1, -1}) {
      trap.stream().forEach(place -> stall(loop, place, trap));
      reroute(loop, (node, edge) -> sideOf(node) == yielding);
      reroute(loop, (node, edge) -> true);
      iterate(loop, decisions, yielding);
      for (int i = 0; i < decisions.length; i++) {
        if (!rounded.isNear(found[i], rounded.value(decisions[i], channel), channel, SAME)) {
          throw new NoAnswer(NoAnswer.Reason.STAND_OFF, loop);
        }
        strategy.setPick(decisions[i], picks[i]);
      }
    }
  }

  private void stall(Subgraph loop, int place, BitSet trap) {
    int node = loop.node(place);
    for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
      int target = loop.target(place, edge);
      if (strategy.isKept(edge) && target != Subgraph.OUTSIDE && trap.get(target)) {
        strategy.setPick(node, edge);
      }
    }
  }

  /** Where habits would go round for ever, takes away the tied options that let them. */
  private void breakStalls(Subgraph loop) {
    loop.makeLeave(
        strategy::takes,
        (node, edge) -> strategy.isKept(edge),
        (place, wayOut, leaving) -> {
          int node = loop.node(place);
          for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
            int target = loop.target(place, edge);
            if (target != Subgraph.OUTSIDE && !leaving.get(target)) {
              strategy.setKept(edge, false);
            }
          }
          leaveToHabit(node);
        });
  }
}
