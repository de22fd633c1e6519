package oddsmith.experiments.results;

import java.util.Optional;
import java.util.function.IntPredicate;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Estimate.Unit;

/**
 * Intervals that hold however often a growing sample is looked at, with no appeal to the bell
 * curve. Each is a bet against a wrong mean that can't multiply its stake by 1/miss except with
 * chance miss (Ville's inequality). docs/statistics.md has the argument, and what it assumes of an
 * int's range.
 */
public final class Bounds {
  private static final int STAKES = 30;
  private static final double[] STAKE = new double[STAKES];
  private static final double[] COST = new double[STAKES];

  static {
    double stake = 0.75;
    for (int i = 0; i < STAKES; i++) {
      STAKE[i] = stake;
      COST[i] = -StrictMath.log1p(-stake) - stake;
      stake /= 1.5;
    }
  }

  private Bounds() {}

  /** The measure's estimate with an interval that ever misses with at most this chance. */
  public static Optional<Estimate> of(Summary summary, Measure measure, double miss) {
    Optional<Estimate> plain = summary.measure(measure);
    if (plain.isEmpty() || !(summary instanceof SampledSummary sample)) {
      return plain;
    }
    return Optional.of(
        switch (measure.kind()) {
          case SHARE -> chance(sample.count(), sample.trials(), miss);
          case CHANCE -> chance(sample, measure.outcomes(), miss);
          case MEAN -> sample.isInt() ? mean(sample, miss) : chance(sample, v -> v != 0, miss);
          case SD -> sd(sample, plain.get().value(), miss);
          case MEDIAN, DISTRIBUTION -> median(sample, plain.get().value(), miss);
        });
  }

  public static Estimate chance(long hits, long trials, double miss) {
    double chance = (double) hits / trials;
    double error = error(trials, chance * (1 - chance), 1, miss);
    return Estimate.sampled(
        Unit.CHANCE, chance, Math.max(0, chance - error), Math.min(1, chance + error));
  }

  /**
   * The part of a report's allowance for error that one of its keys gets. The parts sum to at most
   * 1, and are fixed before any trial, since nobody knows which int keys will turn up.
   */
  public static double partForKey(Figure figure) {
    Type keyType = figure.report().keyType();
    if (keyType == null) {
      return 1;
    } else if (keyType instanceof Type.EnumType type) {
      return 1.0 / type.members().size();
    }
    double distance = Math.abs((double) figure.key());
    return 0.5 / ((distance + 1) * (distance + 2));
  }

  private static Estimate chance(SampledSummary sample, IntPredicate outcomes, double miss) {
    return chance(sample.weightOf(outcomes).longValueExact(), sample.count(), miss);
  }

  private static Estimate mean(SampledSummary sample, double miss) {
    Moments moments = sample.moments();
    double error = error(sample.count(), moments.second(), reach(sample), miss);
    return Estimate.sampled(
        Unit.AMOUNT, moments.mean(), moments.mean() - error, moments.mean() + error);
  }

  /**
   * The variance is the mean of the squared distances from the true mean, which is bounded first.
   */
  private static Estimate sd(SampledSummary sample, double value, double miss) {
    Moments moments = sample.moments();
    double second = moments.second();
    double reach = reach(sample);
    double offCentre = Math.min(reach, error(sample.count(), second, reach, miss / 2));
    double spreadOfSquares =
        StrictMath.sqrt(Math.max(0, moments.fourth() - second * second))
            + 2 * offCentre * StrictMath.sqrt(second);
    double error =
        error(sample.count(), spreadOfSquares * spreadOfSquares, reach * reach, miss / 2);
    return Estimate.sampled(
        Unit.AMOUNT,
        value,
        StrictMath.sqrt(Math.max(0, second - error)),
        StrictMath.sqrt(second + offCentre * offCentre + error));
  }

  /**
   * It misses only if the chance of being at most, or of being below, the true median is missed.
   */
  private static Estimate median(SampledSummary sample, double value, double miss) {
    boolean tooFew = chance(0, sample.count(), miss).high() >= 0.5;
    double low = tooFew ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    long atMost = 0;
    for (int place = 0; place < sample.size(); place++) {
      atMost += sample.count(place);
      Estimate part = chance(atMost, sample.count(), miss);
      low = part.high() >= 0.5 ? Math.min(low, sample.value(place)) : low;
      high = part.low() >= 0.5 ? Math.min(high, sample.value(place)) : high;
    }
    return Estimate.sampled(Unit.AMOUNT, value, low, high);
  }

  /** How far from its mean a value is taken to lie at most. */
  private static double reach(SampledSummary sample) {
    return sample.isInt() ? 2.0 * Math.max(1, sample.spread()) : 1;
  }

  /**
   * The least distance d at which some stake c has won: the log of its wealth is at least n (c d -
   * cost(c) (variance + d^2)), with distances in units of the reach.
   */
  private static double error(long count, double variance, double reach, double miss) {
    double needed = StrictMath.log(2 * STAKES / miss) / count;
    double best = Double.POSITIVE_INFINITY;
    for (int i = 0; i < STAKES; i++) {
      double debt = needed + COST[i] * variance / (reach * reach);
      double discriminant = STAKE[i] * STAKE[i] - 4 * COST[i] * debt;
      if (discriminant >= 0) {
        best = Math.min(best, 2 * debt / (STAKE[i] + StrictMath.sqrt(discriminant)));
      }
    }
    return best * reach;
  }
}
