package oddsmith.engine.exact.mdp;

import java.util.Arrays;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.exact.weights.StateTable;

/**
 * The Markov chain of one component under fixed play, solved in floating point. One sweep expresses
 * every node in terms of the heads, so only those need equations. A few are solved by elimination
 * with no subtraction, which stays accurate however slowly the chain leaks (Grassmann, Taksar and
 * Heyman, "Regenerative Analysis and Steady State Distributions for Markov Chains", 1985). Many are
 * first tried by Gauss-Seidel iteration.
 */
final class RoundedChain {
  /** The chance that play takes an edge of a node. */
  interface Chances {
    double of(int node, int edge);
  }

  private static final int FEW_HEADS = 32;
  private static final long LITTLE_WORK = 2_000_000;
  private static final int MOST_HEADS_ELIMINATED = 2_000;

  /** Iteration has converged when a sweep moves nothing by more than this part. */
  private static final double CONVERGED = 1e-15;

  /** The part of a flow that may be left going round. */
  private static final double NEGLIGIBLE = 1e-18;

  private final Subgraph loop;
  private final Budget budget;
  private final int[] heads;

  /** For each place, its number among the heads, or -1. */
  private final int[] headNumbers;

  /** The edges that play takes and that stay inside, by place. */
  private final int[] starts;

  private final int[] targets;
  private final double[] chances;
  private final double[] leaks;

  /** The LU factors of the heads' equations, with the pivots on the diagonal; none at first. */
  private double[][] factors = {};

  RoundedChain(Subgraph loop, Chances play, Budget budget) {
    this.loop = loop;
    this.budget = budget;
    budget.spend(100 + 4L * loop.linkCount());
    heads = StateTable.columns(loop.heads());
    headNumbers = new int[loop.size()];
    Arrays.fill(headNumbers, -1);
    for (int i = 0; i < heads.length; i++) {
      headNumbers[heads[i]] = i;
    }
    starts = new int[loop.size() + 1];
    targets = new int[loop.linkCount()];
    chances = new double[targets.length];
    leaks = new double[loop.size()];
    int count = 0;
    for (int place = 0; place < loop.size(); place++) {
      for (int link = loop.firstLink(place); link < loop.firstLink(place + 1); link++) {
        double chance = play.of(loop.node(place), loop.edge(place, link));
        if (loop.target(link) == Subgraph.OUTSIDE) {
          leaks[place] += chance;
        } else if (chance > 0) {
          targets[count] = loop.target(link);
          chances[count++] = chance;
        }
      }
      starts[place + 1] = count;
    }
  }

  /** Solves {@code values = gains + P values}. The values come in as a guess. */
  void values(double[] gains, double[] values) {
    for (long sweep = sweepsWorthTrying(); sweep > 0; sweep--) {
      if (relax(gains, values)) {
        return;
      }
    }
    factorise();
    double[] atHeads = new double[heads.length];
    sweepBack(gains, atHeads, values);
    Arrays.setAll(atHeads, i -> values[heads[i]]);
    for (int i = 0; i < heads.length; i++) {
      for (int j = 0; j < i; j++) {
        atHeads[i] += factors[i][j] * atHeads[j];
      }
    }
    for (int i = heads.length - 1; i >= 0; i--) {
      for (int j = i + 1; j < heads.length; j++) {
        atHeads[i] += factors[i][j] * atHeads[j];
      }
      atHeads[i] /= factors[i][i];
    }
    sweepBack(gains, atHeads, values);
  }

  /** Solves {@code visits = inflows + visits P}. */
  double[] visits(double[] inflows) {
    double[] visits = new double[inflows.length];
    double[] waiting = inflows.clone();
    double negligible = NEGLIGIBLE * Arrays.stream(inflows).sum();
    for (long sweep = sweepsWorthTrying(); sweep > 0; sweep--) {
      push(waiting, visits, true);
      if (Arrays.stream(waiting).sum() <= negligible) {
        return visits;
      }
    }
    factorise();
    push(waiting, visits, false);
    double[] atHeads = new double[heads.length];
    for (int i = 0; i < heads.length; i++) {
      atHeads[i] = waiting[heads[i]];
      for (int j = 0; j < i; j++) {
        atHeads[i] += atHeads[j] * factors[j][i];
      }
      atHeads[i] /= factors[i][i];
    }
    for (int i = heads.length - 1; i >= 0; i--) {
      for (int j = i + 1; j < heads.length; j++) {
        atHeads[i] += atHeads[j] * factors[j][i];
      }
    }
    for (int i = 0; i < heads.length; i++) {
      passOn(heads[i], atHeads[i], waiting, visits);
    }
    push(waiting, visits, false);
    return visits;
  }

  /** As many as cost what elimination would. */
  private long sweepsWorthTrying() {
    long count = heads.length;
    long elimination = count * sweepCost() + count * count * count / 3;
    if (factors.length > 0 || count <= FEW_HEADS || elimination <= LITTLE_WORK) {
      return 0;
    }
    return count > MOST_HEADS_ELIMINATED ? Long.MAX_VALUE : elimination / sweepCost();
  }

  private long sweepCost() {
    return (long) starts[loop.size()] + loop.size();
  }

  private boolean relax(double[] gains, double[] values) {
    budget.spend(sweepCost());
    boolean converged = true;
    for (int place = 0; place < values.length; place++) {
      double value = gains[place];
      for (int i = starts[place]; i < starts[place + 1]; i++) {
        value += chances[i] * values[targets[i]];
      }
      converged &= Math.abs(value - values[place]) <= CONVERGED * Math.max(1, Math.abs(value));
      values[place] = value;
    }
    return converged;
  }

  /** The values, if arriving at a head is worth a fixed amount. */
  private void sweepBack(double[] gains, double[] atHeads, double[] values) {
    budget.spend(sweepCost());
    for (int place = 0; place < values.length; place++) {
      double value = gains[place];
      for (int i = starts[place]; i < starts[place + 1]; i++) {
        int head = headNumbers[targets[i]];
        value += chances[i] * (head < 0 ? values[targets[i]] : atHeads[head]);
      }
      values[place] = value;
    }
  }

  private void push(double[] waiting, double[] visits, boolean throughHeads) {
    budget.spend(sweepCost());
    for (int place = waiting.length - 1; place >= 0; place--) {
      if (throughHeads || headNumbers[place] < 0) {
        double flow = waiting[place];
        waiting[place] = 0;
        passOn(place, flow, waiting, visits);
      }
    }
  }

  private void passOn(int place, double flow, double[] waiting, double[] visits) {
    visits[place] += flow;
    for (int i = starts[place]; i < starts[place + 1]; i++) {
      waiting[targets[i]] += flow * chances[i];
    }
  }

  private void factorise() {
    int count = heads.length;
    if (factors.length == count) {
      return;
    }
    budget.spend((long) count * count * count / 3);
    factors = new double[count][count];
    double[] column = new double[loop.size()];
    double[] nothing = new double[loop.size()];
    double[] unit = new double[count];
    for (int j = 0; j < count; j++) {
      unit[j] = 1;
      sweepBack(nothing, unit, column);
      unit[j] = 0;
      for (int i = 0; i < count; i++) {
        factors[i][j] = column[heads[i]];
      }
    }
    sweepBack(leaks, unit, column);
    double[] leaving = Arrays.stream(heads).mapToDouble(head -> column[head]).toArray();
    for (int k = 0; k < count; k++) {
      double pivot = leaving[k];
      for (int j = k + 1; j < count; j++) {
        pivot += factors[k][j];
      }
      // A head that is never left passes nothing on.
      factors[k][k] = pivot > 0 ? pivot : Double.POSITIVE_INFINITY;
      for (int i = k + 1; i < count; i++) {
        double share = factors[i][k] / factors[k][k];
        factors[i][k] = share;
        leaving[i] += share * leaving[k];
        for (int j = k + 1; j < count && share > 0; j++) {
          factors[i][j] += share * factors[k][j];
        }
      }
    }
  }
}
