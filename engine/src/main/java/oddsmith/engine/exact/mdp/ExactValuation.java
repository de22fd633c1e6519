package oddsmith.engine.exact.mdp;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.BudgetExhausted;
import oddsmith.engine.exact.weights.LinearSystem;
import oddsmith.engine.exact.weights.Ratio;
import oddsmith.engine.exact.weights.StateTable;
import oddsmith.engine.exact.weights.Transitions;

/** Values as fractions. It gives up as soon as one is too long to be of use. */
final class ExactValuation implements Valuation {
  private static final int LONGEST_FRACTION_BITS = 2_048;
  private static final int BYTES_IN_A_FRACTION = 150;
  private static final int RECENT_BITS = 14;

  private final GameGraph graph;
  private final int[] channels;
  private final Budget budget;
  private final Ratio[][] values;

  /** Many nodes are worth the same, and share one object. */
  private final Ratio[] recent = new Ratio[1 << RECENT_BITS];

  ExactValuation(GameGraph graph, Budget budget) {
    this.graph = graph;
    channels = StateTable.firstColumns(graph.channelCount());
    this.budget = budget;
    budget.hold(4L * graph.size() * channels.length);
    values = new Ratio[graph.channelCount()][0];
    for (int channel : channels) {
      values[channel] = new Ratio[graph.size()];
      Arrays.fill(values[channel], Ratio.ZERO);
    }
  }

  @Override
  public void evaluate(int node, Strategy strategy) {
    for (int channel : channels) {
      Ratio sum = Ratio.ZERO;
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        sum = withTerm(sum, strategy.exactChance(node, edge), worth(edge, channel));
      }
      set(node, channel, over(sum, denominator(node, strategy)));
    }
  }

  /**
   * Node n has the equation {@code denominator * value = gains + sum(weight * successor's value)}.
   * That is a {@link LinearSystem} with the edges reversed, whose flows are the left sides.
   */
  @Override
  public void evaluate(Subgraph loop, Strategy strategy) {
    LinearSystem system = new LinearSystem(reversed(loop, strategy), budget);
    for (int channel : channels) {
      Ratio[] gains = new Ratio[loop.size()];
      for (int place = 0; place < gains.length; place++) {
        gains[place] = Ratio.ZERO;
        for (int link = loop.firstLink(place); link < loop.firstLink(place + 1); link++) {
          int edge = loop.edge(place, link);
          Ratio gain =
              loop.target(link) == Subgraph.OUTSIDE ? worth(edge, channel) : reward(edge, channel);
          gains[place] = withTerm(gains[place], strategy.exactChance(loop.node(place), edge), gain);
        }
      }
      Ratio[] flows = system.flows(gains, null);
      for (int place = 0; place < gains.length; place++) {
        int node = loop.node(place);
        set(node, channel, over(flows[place], denominator(node, strategy)).reduced(budget));
      }
    }
  }

  private List<Transitions> reversed(Subgraph loop, Strategy strategy) {
    budget.spend(loop.linkCount(), 60);
    budget.requireRoom(100L * loop.linkCount());
    List<Map<Integer, BigInteger>> incoming = new ArrayList<>();
    for (int place = 0; place < loop.size(); place++) {
      incoming.add(new TreeMap<>());
    }
    for (int place = 0; place < loop.size(); place++) {
      for (int link = loop.firstLink(place); link < loop.firstLink(place + 1); link++) {
        Ratio chance = strategy.exactChance(loop.node(place), loop.edge(place, link));
        if (loop.target(link) != Subgraph.OUTSIDE && !chance.isZero()) {
          incoming.get(loop.target(link)).merge(place, chance.top(), BigInteger::add);
        }
      }
    }
    List<Transitions> transitions = new ArrayList<>();
    for (int place = 0; place < loop.size(); place++) {
      transitions.add(
          new Transitions(
              incoming.get(place).keySet().stream().mapToInt(Integer::intValue).toArray(),
              incoming.get(place).values().toArray(new BigInteger[0]),
              denominator(loop.node(place), strategy)));
    }
    return transitions;
  }

  @Override
  public int compare(int edge, int other, int channel) {
    Ratio a = worth(edge, channel);
    Ratio b = worth(other, channel);
    if (a.bottom().equals(b.bottom())) {
      return a.top().compareTo(b.top());
    }
    budget.spendOnProducts(2, a.bottom().bitLength(), b.bottom().bitLength());
    return a.top().multiply(b.bottom()).compareTo(b.top().multiply(a.bottom()));
  }

  private BigInteger denominator(int node, Strategy strategy) {
    int first = graph.firstEdge(node);
    return first == graph.endEdge(node)
        ? BigInteger.ONE
        : strategy.exactChance(node, first).bottom();
  }

  private Ratio over(Ratio sum, BigInteger denominator) {
    return denominator.equals(BigInteger.ONE) ? sum : sum.dividedBy(denominator, budget);
  }

  /** Adds a value times the top of its chance. */
  private Ratio withTerm(Ratio sum, Ratio chance, Ratio value) {
    budget.spend(10);
    if (chance.isZero() || value.isZero()) {
      return sum;
    }
    boolean once = chance.top().equals(BigInteger.ONE);
    return sum.plus(once ? value : value.times(chance.top(), budget), budget);
  }

  private Ratio reward(int edge, int channel) {
    return new Ratio(BigInteger.valueOf(graph.reward(edge, channel)), BigInteger.ONE);
  }

  private Ratio worth(int edge, int channel) {
    Ratio value = values[channel][graph.target(edge)];
    return graph.reward(edge, channel) == 0 ? value : value.plus(reward(edge, channel), budget);
  }

  private void set(int node, int channel, Ratio value) {
    if (value.bottom().bitLength() > LONGEST_FRACTION_BITS) {
      throw new BudgetExhausted();
    }
    int slot =
        ((31 * value.top().hashCode() + value.bottom().hashCode()) * 0x9E37_79B1)
            >>> (32 - RECENT_BITS);
    if (!value.equals(recent[slot])) {
      budget.hold(BYTES_IN_A_FRACTION + value.bottom().bitLength() / 4L);
      recent[slot] = value;
    }
    values[channel][node] = recent[slot];
  }
}
