package oddsmith.experiments.stats;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.KeyPatterns;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.IntervalEstimate.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A confidence sequence: an interval that holds at every look at a growing sample, with no normal
 * approximation. It is the betting construction of Waudby-Smith and Ramdas ("Estimating means of
 * bounded random variables by betting", 2024), over a grid of fixed bets, with the log of the
 * capital bounded by Fan's inequality. docs/statistics.md has the argument.
 */
public final class ConfidenceSequence {
  private static final int BETS = 30;

  /** The fractions of its capital that each bettor stakes. */
  private static final double[] LAMBDA = new double[BETS];

  /** For each of them, -log(1 - lambda) - lambda. */
  private static final double[] PSI = new double[BETS];

  static {
    double lambda = 0.75;
    for (int i = 0; i < BETS; i++) {
      LAMBDA[i] = lambda;
      PSI[i] = -StrictMath.log1p(-lambda) - lambda;
      lambda /= 1.5;
    }
  }

  private ConfidenceSequence() {}

  /** The measure's estimate with an interval that ever misses with at most this chance. */
  public static Optional<IntervalEstimate> of(Summary summary, Measure measure, double alpha) {
    Optional<IntervalEstimate> plain = summary.measure(measure);
    if (plain.isEmpty() || !(summary instanceof SampledSummary sample)) {
      return plain;
    }
    return Optional.of(
        switch (measure.kind()) {
          case SHARE -> chance(sample.count(), sample.trials(), alpha);
          case CHANCE -> chance(sample, measure.outcomes(), alpha);
          case MEAN -> sample.isInt() ? mean(sample, alpha) : chance(sample, v -> v != 0, alpha);
          case SD -> sd(sample, plain.get().value(), alpha);
          case MEDIAN, DISTRIBUTION -> median(sample, plain.get().value(), alpha);
        });
  }

  public static IntervalEstimate chance(long hits, long trials, double alpha) {
    double chance = (double) hits / trials;
    double error = error(trials, chance * (1 - chance), 1, alpha);
    return IntervalEstimate.sampled(
        Unit.CHANCE, chance, Math.max(0, chance - error), Math.min(1, chance + error));
  }

  /**
   * The part of a report's allowance for error that one of its keys gets. The parts sum to at most
   * 1, and are fixed before any trial, since nobody knows which int keys will turn up.
   */
  public static double partForKey(Figure figure) {
    return partForKey(figure, null);
  }

  /** The same among the figures that a pattern covers: see {@link KeyPatterns}. */
  public static double partForKey(Figure figure, @Nullable String pattern) {
    List<String> wanted = KeyPatterns.parts(pattern, figure.report());
    double part = 1;
    for (int i = 0; i < wanted.size(); i++) {
      part *= wanted.get(i).equals(KeyPatterns.EVERY) ? partFor(figure.keyValues().get(i)) : 1;
    }
    return part;
  }

  private static double partFor(Datum key) {
    if (key.type() instanceof Type.EnumType type) {
      return 1.0 / type.members().size();
    }
    double distance = Math.abs((double) key.scalar());
    return 0.5 / ((distance + 1) * (distance + 2));
  }

  private static IntervalEstimate chance(
      SampledSummary sample, IntPredicate outcomes, double alpha) {
    return chance(sample.weightOf(outcomes).longValueExact(), sample.count(), alpha);
  }

  private static IntervalEstimate mean(SampledSummary sample, double alpha) {
    Moments moments = sample.moments();
    double below =
        error(sample.count(), moments.second(), range(sample, sample.roomBelow()), alpha);
    double above =
        error(sample.count(), moments.second(), range(sample, sample.roomAbove()), alpha);
    return IntervalEstimate.sampled(
        Unit.AMOUNT, moments.mean(), moments.mean() - below, moments.mean() + above);
  }

  /**
   * The variance is the mean of the squared distances from the true mean, which is bounded first.
   */
  private static IntervalEstimate sd(SampledSummary sample, double value, double alpha) {
    Moments moments = sample.moments();
    double second = moments.second();
    double range = range(sample, Math.max(sample.roomBelow(), sample.roomAbove()));
    double offCentre = Math.min(range, error(sample.count(), second, range, alpha / 2));
    double spreadOfSquares =
        StrictMath.sqrt(Math.max(0, moments.fourth() - second * second))
            + 2 * offCentre * StrictMath.sqrt(second);
    double error =
        error(sample.count(), spreadOfSquares * spreadOfSquares, range * range, alpha / 2);
    return IntervalEstimate.sampled(
        Unit.AMOUNT,
        value,
        StrictMath.sqrt(Math.max(0, second - error)),
        StrictMath.sqrt(second + offCentre * offCentre + error));
  }

  /**
   * It misses only if the chance of being at most, or of being below, the true median is missed.
   */
  private static IntervalEstimate median(SampledSummary sample, double value, double alpha) {
    boolean tooFew = chance(0, sample.count(), alpha).high() >= 0.5;
    double low = tooFew ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    long atMost = 0;
    for (int place = 0; place < sample.size(); place++) {
      atMost += sample.count(place);
      IntervalEstimate part = chance(atMost, sample.count(), alpha);
      low = part.high() >= 0.5 ? Math.min(low, sample.value(place)) : low;
      high = part.low() >= 0.5 ? Math.min(high, sample.value(place)) : high;
    }
    return IntervalEstimate.sampled(Unit.AMOUNT, value, low, high);
  }

  /** How far to one side of its mean a value is taken to lie at most. */
  static double range(SampledSummary sample, long room) {
    double spread = (double) Math.max(1, sample.spread());
    return sample.isInt() ? spread + Math.max(spread, (double) room) : 1;
  }

  /**
   * The least distance d at which some bet has won: the log of its capital is at least n (lambda d
   * - psi (variance + d^2)), with distances in units of the range.
   */
  static double error(long count, double variance, double range, double alpha) {
    double needed = StrictMath.log(2 * BETS / alpha) / count;
    double best = Double.POSITIVE_INFINITY;
    for (int i = 0; i < BETS; i++) {
      double constant = needed + PSI[i] * variance / (range * range);
      double discriminant = LAMBDA[i] * LAMBDA[i] - 4 * PSI[i] * constant;
      if (discriminant >= 0) {
        best = Math.min(best, 2 * constant / (LAMBDA[i] + StrictMath.sqrt(discriminant)));
      }
    }
    return best * range;
  }
}
