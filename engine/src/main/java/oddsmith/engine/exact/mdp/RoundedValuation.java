package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/** Values in floating point. */
final class RoundedValuation implements Valuation {
  /** Options tie within this part of their worth: far above rounding, and far below 1e-9. */
  private static final double TIE = 1e-13;

  private final GameGraph graph;
  private final int[] channels;
  private final Budget budget;
  private final double[][] values;
  private final double[] scales;

  RoundedValuation(GameGraph graph, Budget budget) {
    this.graph = graph;
    channels = StateTable.firstColumns(graph.channelCount());
    this.budget = budget;
    budget.hold(8L * graph.size() * Math.max(0, channels.length - 1));
    scales = Arrays.stream(channels).mapToDouble(graph::cancelling).toArray();
    values = new double[graph.channelCount()][0];
    for (int channel : channels) {
      values[channel] = new double[graph.size()];
    }
  }

  double value(int node, int channel) {
    return values[channel][node];
  }

  /** An edge's reward, and all that follows it. */
  double worth(int edge, int channel) {
    return graph.reward(edge, channel) + values[channel][graph.target(edge)];
  }

  boolean isTie(double a, double b, int channel) {
    return isNear(a, b, channel, TIE);
  }

  /** Rounding is in proportion to the values, or to what cancelled out to make them. */
  boolean isNear(double a, double b, int channel, double part) {
    return Math.abs(a - b) <= part * Math.max(scales[channel], Math.max(Math.abs(a), Math.abs(b)));
  }

  @Override
  public void evaluate(int node, Strategy strategy) {
    budget.spend(4L * channels.length * (graph.endEdge(node) - graph.firstEdge(node)));
    for (int channel : channels) {
      double value = 0;
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        value += strategy.chance(node, edge) * worth(edge, channel);
      }
      values[channel][node] = value;
    }
  }

  @Override
  public void evaluate(Subgraph loop, Strategy strategy) {
    RoundedChain chain = new RoundedChain(loop, strategy::chance, budget);
    for (int channel : channels) {
      budget.spend(4L * loop.linkCount());
      double[] gains = new double[loop.size()];
      double[] found = new double[loop.size()];
      for (int place = 0; place < loop.size(); place++) {
        int node = loop.node(place);
        found[place] = values[channel][node];
        for (int link = loop.firstLink(place); link < loop.firstLink(place + 1); link++) {
          int edge = loop.edge(place, link);
          boolean leaves = loop.target(link) == Subgraph.OUTSIDE;
          gains[place] +=
              strategy.chance(node, edge)
                  * (leaves ? worth(edge, channel) : graph.reward(edge, channel));
        }
      }
      chain.values(gains, found);
      for (int place = 0; place < loop.size(); place++) {
        values[channel][loop.node(place)] = found[place];
      }
    }
  }

  @Override
  public int compare(int edge, int other, int channel) {
    double a = worth(edge, channel);
    double b = worth(other, channel);
    return isTie(a, b, channel) ? 0 : Double.compare(a, b);
  }
}
