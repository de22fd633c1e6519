package oddsmith.engine.exact.mdp;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import oddsmith.engine.StronglyConnectedComponents;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.Distribution;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;

/**
 * A turn-based stochastic game in flat arrays. A node is a state at a decision, a roll or a report.
 * An edge is an option or an outcome, and has a reward for each channel: a figure that is added up
 * along the way. Nodes get their edges in the order of their numbers, and one that has none ends
 * play.
 */
final class GameGraph {
  static final int END = 0;
  static final int START = 1;

  /** The owner of a node where nobody decides. */
  static final int CHANCE = -1;

  /** The label of the only edge of such a node. */
  static final int CERTAIN = 0;

  /** Tests an edge of a node. */
  interface EdgeTest {
    boolean test(int node, int edge);
  }

  /** A node's own arrays, and those that the solvers keep for it. */
  private static final int BYTES_IN_A_NODE = 16 + 56;

  private static final int BYTES_IN_AN_EDGE = 12;
  private static final int BYTES_IN_A_CHANCE = 120;

  private final Budget budget;
  private int nodes;
  private int expanded;
  private int edges;
  private int[] steps = {};
  private int[] rows = {};
  private int[] owners = {};
  private int[] firstEdges = {0};
  private int[] targets = {};

  /** For an option, its value; for an outcome, the number of its chance. */
  private int[] labels = {};

  private int[] rewardRows = {};
  private final StateTable rewards;
  private final int[] channels;
  private final List<Ratio> chances = new ArrayList<>();
  private double[] roundedChances = {1};
  private final IdentityHashMap<Distribution, Integer> firstChances = new IdentityHashMap<>();

  GameGraph(int channelCount, Budget budget) {
    this.budget = budget;
    channels = StateTable.firstColumns(channelCount);
    rewards = new StateTable(budget, channelCount);
    rewards.intern(new int[channelCount], channels);
    chances.add(new Ratio(BigInteger.ONE, BigInteger.ONE));
  }

  /** Adds a node for the state in some row of an instruction's table. */
  int addNode(int step, int row, int owner) {
    if (nodes == steps.length) {
      int room = grown(nodes, BYTES_IN_A_NODE);
      steps = Arrays.copyOf(steps, room);
      rows = Arrays.copyOf(rows, room);
      owners = Arrays.copyOf(owners, room);
      firstEdges = Arrays.copyOf(firstEdges, room + 1);
    }
    steps[nodes] = step;
    rows[nodes] = row;
    owners[nodes] = owner;
    return nodes++;
  }

  /** Adds an edge to the first node that isn't expanded yet. */
  void addEdge(int target, int label, int[] reward) {
    if (edges == targets.length) {
      int room = grown(edges, BYTES_IN_AN_EDGE);
      targets = Arrays.copyOf(targets, room);
      labels = Arrays.copyOf(labels, room);
      rewardRows = Arrays.copyOf(rewardRows, room);
    }
    targets[edges] = target;
    labels[edges] = label;
    rewardRows[edges++] = rewards.intern(reward, channels);
  }

  void finishNode() {
    firstEdges[++expanded] = edges;
  }

  /** The label of a distribution's first outcome. The others follow it. */
  int firstLabel(Distribution outcomes) {
    if (outcomes.bits() == 1) {
      return CERTAIN;
    }
    return firstChances.computeIfAbsent(outcomes, this::addChances);
  }

  private int addChances(Distribution outcomes) {
    budget.hold(outcomes.size() * (BYTES_IN_A_CHANCE + outcomes.bits() / 8L));
    int first = chances.size();
    if (first + outcomes.size() > roundedChances.length) {
      roundedChances = Arrays.copyOf(roundedChances, 2 * (first + outcomes.size()));
    }
    for (int row = 0; row < outcomes.size(); row++) {
      Ratio chance = new Ratio(outcomes.weight(row), outcomes.denominator());
      chances.add(chance);
      roundedChances[first + row] = chance.toDouble();
    }
    return first;
  }

  private int grown(int size, int bytesInEach) {
    int more = size / 4 + 64;
    budget.hold((long) more * bytesInEach);
    return size + more;
  }

  int size() {
    return nodes;
  }

  int edgeCount() {
    return edges;
  }

  /** How many nodes have their edges. Any others are the frontier, where the graph is cut off. */
  int expanded() {
    return expanded;
  }

  int step(int node) {
    return steps[node];
  }

  int row(int node) {
    return rows[node];
  }

  /** The channel that whoever decides here wants most of, or {@link #CHANCE}. */
  int owner(int node) {
    return node < expanded ? owners[node] : CHANCE;
  }

  boolean isDecision(int node) {
    return owner(node) != CHANCE;
  }

  int firstEdge(int node) {
    return firstEdges[Math.min(node, expanded)];
  }

  int endEdge(int node) {
    return firstEdge(node + 1);
  }

  int target(int edge) {
    return targets[edge];
  }

  int option(int edge) {
    return labels[edge];
  }

  /** The chances of one node's outcomes have one denominator. */
  Ratio exactChance(int edge) {
    return chances.get(labels[edge]);
  }

  double chance(int edge) {
    return roundedChances[labels[edge]];
  }

  int reward(int edge, int channel) {
    return rewards.cell(rewardRows[edge], channel);
  }

  int channelCount() {
    return channels.length;
  }

  /** Whether any edge has a reward in a channel. */
  boolean isRewarded(int channel) {
    return IntStream.range(0, rewards.size()).anyMatch(row -> rewards.cell(row, channel) != 0);
  }

  /** How large the rewards of a channel are that can cancel each other. It is at least 1. */
  double cancelling(int channel) {
    IntSummaryStatistics all =
        IntStream.range(0, rewards.size())
            .map(row -> rewards.cell(row, channel))
            .summaryStatistics();
    return Math.max(1, Math.min(all.getMax(), -(double) all.getMin()));
  }

  /** The strongly connected components that some edges make, in topological order. */
  List<int[]> components(EdgeTest followed) {
    budget.spend(40L * nodes + 6L * edges);
    return StronglyConnectedComponents.of(
        nodes,
        node -> {
          int[] next = new int[endEdge(node) - firstEdge(node)];
          int count = 0;
          for (int edge = firstEdge(node); edge < endEdge(node); edge++) {
            if (followed.test(node, edge)) {
              next[count++] = targets[edge];
            }
          }
          return count == next.length ? next : Arrays.copyOf(next, count);
        });
  }

  /** Whether play can come back to a component's nodes. */
  boolean loops(int[] component) {
    boolean loops = component.length > 1;
    for (int edge = firstEdge(component[0]); edge < endEdge(component[0]); edge++) {
      loops |= targets[edge] == component[0];
    }
    return loops;
  }
}
