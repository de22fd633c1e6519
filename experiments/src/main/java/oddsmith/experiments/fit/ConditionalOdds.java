package oddsmith.experiments.fit;

import java.util.List;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;

/**
 * The chances of the last of some columns, given the others and that all are reached. From trials,
 * it is their frequency under a Dirichlet prior that is centred on a {@link Smoother}. So plentiful
 * trials speak for themselves, and the smoother speaks where they are thin.
 */
final class ConditionalOdds {
  /** Fewer trials than this with the same given values aren't worth their memory. */
  private static final int FEWEST_IN_A_CONTEXT = 8;

  private static final int ROWS_TO_VALIDATE = 1000;
  private static final double STRONGEST_PRIOR = 1 << 24;

  private final int[] columns;
  private final KeyWeights contexts = new KeyWeights();
  private final KeyWeights cells = new KeyWeights();
  private final @Nullable Smoother smoother;

  /** How many trials the smoother is worth. */
  private final double prior;

  /** From a table that reaches all the columns. Their types are given only if it was sampled. */
  ConditionalOdds(JointTable table, int[] columns, @Nullable List<Type> types) {
    this.columns = columns;
    KeyWeights all = new KeyWeights();
    long[] given = new long[table.size()];
    for (int row = 0; row < table.size(); row++) {
      given[row] = contextOf(table.values(row, columns));
      all.add(given[row], table.weight(row));
    }
    for (int row = 0; row < table.size(); row++) {
      if (types == null || all.of(given[row]) >= FEWEST_IN_A_CONTEXT) {
        int value = table.value(row, columns[columns.length - 1]);
        contexts.add(given[row], table.weight(row));
        cells.add(SplitMix64.fold(given[row], value), table.weight(row));
      }
    }
    smoother = types == null ? null : new Smoother(table, columns, types);
    prior = smoother == null ? 0 : bestPrior(table, smoother);
  }

  private static long contextOf(int[] values) {
    long hash = 0;
    for (int place = 0; place < values.length - 1; place++) {
      hash = SplitMix64.fold(hash, values[place]);
    }
    return hash;
  }

  /** By leave-one-out cross-validation. */
  private double bestPrior(JointTable table, Smoother smooth) {
    int count = Math.min(ROWS_TO_VALIDATE, table.size());
    boolean all = count == table.size();
    double[][] cases = new double[count][];
    for (int i = 0; i < count; i++) {
      int row = all ? i : table.rowAt((i + 0.5) / count * table.total());
      int[] values = table.values(row, columns);
      long context = contextOf(values);
      cases[i] =
          new double[] {
            all ? table.weight(row) : 1,
            Math.max(0, cells.of(SplitMix64.fold(context, values[values.length - 1])) - 1),
            Math.max(0, contexts.of(context) - 1),
            smooth.chance(values)
          };
    }
    double best = 1;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (double strength = 1; strength <= STRONGEST_PRIOR; strength *= 4) {
      double score = 0;
      for (double[] one : cases) {
        score += one[0] * FastMath.log((one[1] + strength * one[3]) / (one[2] + strength));
      }
      if (score > bestScore) {
        best = strength;
        bestScore = score;
      }
    }
    return best;
  }

  /** The chance of a game's value in the last column. */
  double chance(int[] game) {
    int[] values = new int[columns.length];
    for (int place = 0; place < values.length; place++) {
      values[place] = game[columns[place]];
    }
    long context = contextOf(values);
    double alike = cells.of(SplitMix64.fold(context, values[values.length - 1]));
    if (smoother == null) {
      return alike == 0 ? 0 : alike / contexts.of(context);
    }
    return (alike + prior * smoother.chance(values)) / (contexts.of(context) + prior);
  }
}
