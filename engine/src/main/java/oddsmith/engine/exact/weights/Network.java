package oddsmith.engine.exact.weights;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that pass on fixed parts of whatever flows into them. The flow through each is found
 * exactly: in one sweep where nothing leads back, and by elimination within each cycle.
 */
public final class Network {
  private final List<Links> links;
  private final Budget budget;

  /** Each node's links stand at its number. */
  public Network(List<Links> links, Budget budget) {
    this.links = links;
    this.budget = budget;
  }

  /** The groups of nodes that can all reach each other. No group leads to an earlier one. */
  public List<int[]> groups() {
    Search search = new Search();
    for (int node = 0; node < links.size(); node++) {
      if (search.order[node] == 0) {
        search.visit(node);
      }
    }
    Collections.reverse(search.groups);
    return search.groups;
  }

  /**
   * The total flow through each node. No group may hold on to its flow for ever.
   *
   * @param sources what flows into each node from outside
   * @param rounding what is done to each flow before it is passed on; null to keep them exact
   */
  public Ratio[] flows(Ratio[] sources, @Nullable UnaryOperator<Ratio> rounding) {
    Ratio[] flows = sources.clone();
    boolean[] solved = new boolean[flows.length];
    long held = 0;
    try {
      for (int[] group : groups()) {
        Ratio[] shares = shares(group, flows);
        for (int i = 0; i < group.length; i++) {
          BigInteger denominator = links.get(group[i]).denominator();
          solved[group[i]] = true;
          flows[group[i]] = shares[i].times(denominator, budget);
          if (rounding != null) {
            flows[group[i]] = rounding.apply(flows[group[i]]);
            shares[i] = flows[group[i]].dividedBy(denominator, budget);
          }
          long bytes = 150L + shares[i].bottom().bitLength() / 4;
          budget.hold(bytes);
          held += bytes;
        }
        for (int i = 0; i < group.length; i++) {
          passOn(shares[i], links.get(group[i]), flows, solved);
        }
      }
    } finally {
      budget.release(held);
    }
    return flows;
  }

  /** The flow through each node of a group, over the denominator of its links. */
  private Ratio[] shares(int[] group, Ratio[] inflows) {
    boolean dry = true;
    for (int node : group) {
      dry &= inflows[node].isZero();
    }
    if (dry) {
      return Collections.nCopies(group.length, Ratio.ZERO).toArray(new Ratio[0]);
    }
    if (group.length > 1) {
      return new Elimination(group, links, inflows, budget).solve();
    }
    int node = group[0];
    return new Ratio[] {inflows[node].dividedBy(links.get(node).leaving(node), budget)};
  }

  private void passOn(Ratio share, Links out, Ratio[] flows, boolean[] solved) {
    for (int i = 0; i < out.size() && !share.isZero(); i++) {
      int target = out.target(i);
      if (!solved[target]) {
        flows[target] = flows[target].plus(share.times(out.weight(i), budget), budget);
      }
    }
  }

  /** Tarjan's search for strongly connected components. It needs a deep stack. */
  private final class Search {
    private static final int FINISHED = Integer.MAX_VALUE;

    private final int[] order = new int[links.size()];
    private final int[] open = new int[links.size()];
    private final List<int[]> groups = new ArrayList<>();
    private int seen;
    private int height;

    /** Gives the earliest open node that this one reaches. */
    private int visit(int node) {
      Links out = links.get(node);
      budget.spend(10L + out.size());
      int base = height;
      open[height++] = node;
      order[node] = ++seen;
      int earliest = order[node];
      for (int i = 0; i < out.size(); i++) {
        int target = out.target(i);
        earliest = Math.min(earliest, order[target] == 0 ? visit(target) : order[target]);
      }
      if (earliest < order[node]) {
        return earliest;
      }
      groups.add(Arrays.copyOfRange(open, base, height));
      while (height > base) {
        order[open[--height]] = FINISHED;
      }
      return FINISHED;
    }
  }
}
