package oddsmith.experiments.contest;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import oddsmith.engine.program.Settings;
import oddsmith.engine.types.Datum;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.stats.IntervalEstimate.Unit;

/**
 * The antisymmetric matrix of a contest, with interval arithmetic on its entries. That holds
 * however the entries are correlated, as they are on shared luck.
 */
final class LeadTable {
  /** Best play is solved to 1e-9, so exact figures that are closer than this are tied. */
  private static final double TIE = 1e-8;

  /** A weight's range that is narrower than this is owed to rounding. */
  private static final double ONE_WEIGHT = 1e-5;

  /** How far one side is ahead, between two bounds. */
  record Lead(double value, double low, double high) {
    static final Lead NONE = new Lead(0, 0, 0);

    Lead plus(Lead other) {
      return new Lead(value + other.value, low + other.low, high + other.high);
    }

    Lead minus(Lead other) {
      return plus(new Lead(-other.value, -other.high, -other.low));
    }

    Lead over(double count) {
      return new Lead(value / count, low / count, high / count);
    }
  }

  private final List<Datum> values;
  private final boolean chance;
  private final boolean exact;
  private final Lead[][] leads;
  private final Lead[] averages;
  private final Lead firstSide;

  /** Takes the lead of the first side, by its value and then by the second side's. */
  LeadTable(List<Datum> values, Lead[][] seated, boolean chance, boolean exact) {
    this.values = values;
    this.chance = chance;
    this.exact = exact;
    int size = values.size();
    leads = new Lead[size][size];
    averages = new Lead[size];
    Lead all = Lead.NONE;
    for (int own = 0; own < size; own++) {
      Lead sum = Lead.NONE;
      for (int other = 0; other < size; other++) {
        leads[own][other] =
            own == other ? Lead.NONE : seated[own][other].minus(seated[other][own]).over(2);
        sum = sum.plus(leads[own][other]);
        all = all.plus(seated[own][other]);
      }
      averages[own] = sum.over(size - 1);
    }
    firstSide = all.over((double) size * size);
  }

  Contest contest(Sides sides, Settings where) {
    List<Integer> order =
        places()
            .boxed()
            .sorted(Comparator.comparingLong(own -> -Math.round(averages[own].value() / TIE)))
            .toList();
    double[] mix = MatrixGame.maximin(matrix(Lead::value));
    List<Contest.Standing> standings = order.stream().map(own -> standing(own, mix[own])).toList();
    List<List<IntervalEstimate>> scores =
        order.stream()
            .map(
                own ->
                    order.stream()
                        .map(other -> score(leads[own][other], exact || own.equals(other)))
                        .toList())
            .toList();
    double floor =
        places()
            .mapToDouble(
                other ->
                    places()
                        .filter(own -> mix[own] > 0)
                        .mapToDouble(own -> mix[own] * leads[own][other].low())
                        .sum())
            .min()
            .orElseThrow();
    boolean sure = exact || floor > -TIE;
    return new Contest(
        sides,
        where,
        standings,
        scores,
        score(firstSide, exact),
        score(sure ? Lead.NONE : new Lead(0, floor, 0), sure));
  }

  private Contest.Standing standing(int own, double weight) {
    int above = (int) places().filter(other -> exceeds(averages[other], averages[own])).count();
    int below = (int) places().filter(other -> exceeds(averages[own], averages[other])).count();
    double[] range = MatrixGame.weightRange(matrix(exact ? Lead::value : Lead::low), own);
    return new Contest.Standing(
        values.get(own),
        score(averages[own], exact),
        above + 1,
        exact ? above + 1 : values.size() - below,
        places().filter(other -> dominates(other, own)).mapToObj(values::get).toList(),
        range[1] - range[0] < ONE_WEIGHT
            ? IntervalEstimate.solved(Unit.CHANCE, weight)
            : IntervalEstimate.sampled(Unit.CHANCE, weight, tidy(range[0]), tidy(range[1])));
  }

  private static double tidy(double weight) {
    return Math.rint(weight * 1e6) / 1e6;
  }

  private boolean dominates(int better, int worse) {
    return places().noneMatch(one -> leads[better][one].low() < leads[worse][one].high() - TIE)
        && places().anyMatch(one -> exceeds(leads[better][one], leads[worse][one]));
  }

  private static boolean exceeds(Lead higher, Lead lower) {
    return higher.low() > lower.high() + TIE;
  }

  private IntStream places() {
    return IntStream.range(0, values.size());
  }

  private double[][] matrix(ToDoubleFunction<Lead> part) {
    return Arrays.stream(leads)
        .map(
            row ->
                Arrays.stream(row)
                    .mapToDouble(part)
                    .map(lead -> Math.abs(lead) < TIE ? 0 : lead)
                    .toArray())
        .toArray(double[][]::new);
  }

  private IntervalEstimate score(Lead lead, boolean known) {
    Unit unit = chance ? Unit.CHANCE : Unit.AMOUNT;
    return known
        ? IntervalEstimate.solved(unit, score(lead.value()))
        : IntervalEstimate.sampled(
            unit, score(lead.value()), score(lead.low()), score(lead.high()));
  }

  private double score(double lead) {
    return chance ? (1 + lead) / 2 : Math.abs(lead) < TIE ? 0 : lead;
  }
}
