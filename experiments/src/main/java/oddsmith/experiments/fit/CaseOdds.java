package oddsmith.experiments.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.types.Type;
import org.apache.commons.math3.util.FastMath;

/**
 * What the model says of the sheet's figures under one choice of settings.
 *
 * <p>A game's likelihood is a chain: each recorded figure, given those before it and that it is
 * reached. For figures that every trial reaches, that is their joint chance. For the others it is a
 * partial likelihood (Cox 1975), which holds whether an empty cell was unreached or unrecorded.
 *
 * <p>Sampled trials are split. One half estimates the likelihood, and the other stands in for real
 * games when it is calibrated, so that the estimate's errors count against it.
 */
final class CaseOdds {
  /** With fewer trials that reach them all, a figure isn't conditioned on all before it. */
  private static final int ENOUGH_TRIALS = 200;

  private final JointTable known;
  private final JointTable heldOut;
  private final List<Type> types;

  /** What the rules allow each column; empty if the table is exact. */
  private final List<Support> supports;

  private final Map<Long, Optional<ConditionalOdds>> links = new ConcurrentHashMap<>();
  private final Map<Integer, JointTable> pools = new ConcurrentHashMap<>();

  CaseOdds(JointTable exact, List<Type> types) {
    this(exact, exact, types, List.of());
  }

  CaseOdds(JointTable known, JointTable heldOut, List<Type> types, List<Support> supports) {
    this.known = known;
    this.heldOut = heldOut;
    this.types = types;
    this.supports = supports;
  }

  boolean isExact() {
    return supports.isEmpty();
  }

  /** How many trials were played; 0 if it is exact. */
  long trials() {
    return isExact() ? 0 : Math.round(known.total() + heldOut.total());
  }

  /** The table that estimates come from. */
  JointTable known() {
    return known;
  }

  /** The table that stand-in games come from. */
  JointTable heldOut() {
    return heldOut;
  }

  /** The stand-in games that reach this column. */
  JointTable pool(int column) {
    return pools.computeIfAbsent(column, heldOut::reaching);
  }

  /** Minus infinity only where the game is proved impossible. */
  double logChance(int[] game, int[] order) {
    double sum = 0;
    long chain = 0;
    for (int place = 0; place < order.length; place++) {
      int column = order[place];
      if (game[column] == JointTable.BLANK) {
        continue;
      }
      if (!isExact() && !allows(supports.get(column), game[column])) {
        return Double.NEGATIVE_INFINITY;
      }
      chain = SplitMix64.fold(chain, column);
      Optional<ConditionalOdds> link = links.get(chain);
      if (link == null) {
        int[] columns =
            Arrays.stream(order, 0, place + 1)
                .filter(one -> game[one] != JointTable.BLANK)
                .toArray();
        link = link(columns);
        links.put(chain, link);
      }
      sum += FastMath.log(link.isPresent() ? link.get().chance(game) : 1 / known.total());
    }
    return sum;
  }

  private static boolean allows(Support support, int value) {
    return support.low() <= value && value <= support.high();
  }

  /** Empty if no trial reached the last column, though the rules may allow it. */
  private Optional<ConditionalOdds> link(int[] columns) {
    if (isExact()) {
      return Optional.of(new ConditionalOdds(known.reaching(columns), columns, null));
    }
    int last = columns[columns.length - 1];
    JointTable table = known.reaching(last);
    double enough = Math.min(ENOUGH_TRIALS, table.total());
    IntStream.Builder kept = IntStream.builder();
    for (int column : columns) {
      JointTable narrower = table.reaching(column);
      if (narrower.total() >= enough) {
        table = narrower;
        kept.add(column);
      }
    }
    int[] given = kept.build().toArray();
    return table.size() == 0
        ? Optional.empty()
        : Optional.of(
            new ConditionalOdds(table, given, Arrays.stream(given).mapToObj(types::get).toList()));
  }
}
