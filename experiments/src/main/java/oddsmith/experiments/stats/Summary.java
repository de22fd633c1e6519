package oddsmith.experiments.stats;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import oddsmith.engine.analysis.Support;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Measure;
import oddsmith.engine.types.Type;
import oddsmith.experiments.stats.IntervalEstimate.Unit;

/**
 * All that a run knows about one figure. Everything but the share is over the trials that reach it,
 * so look at {@link #reached} before asking for it.
 */
public abstract sealed class Summary permits ExactSummary, SampledSummary {
  private final Figure figure;
  private final int[] values;
  private final Support support;

  Summary(Figure figure, int[] values, Support support) {
    this.support = support;
    this.figure = figure;
    this.values = values.clone();
  }

  public Figure figure() {
    return figure;
  }

  /** What the rules allow it to be. Only a sampled figure, or one with a cut tail, is asked. */
  public Support support() {
    return support;
  }

  /** The part of all trials that reach the figure. */
  public abstract IntervalEstimate share();

  /** Whether some trials don't reach the figure. */
  public abstract boolean isConditional();

  /** The standard deviation. */
  public abstract IntervalEstimate sd();

  /** The least value that at least this percentage of trials don't exceed. */
  public abstract IntervalEstimate percentile(int percent);

  /** How much of the distribution the value at this place holds, as a whole number. */
  public abstract BigInteger weight(int place);

  /** All the weights together. */
  public abstract BigInteger totalWeight();

  abstract IntervalEstimate chanceOf(BigInteger weight);

  abstract IntervalEstimate average();

  public boolean reached() {
    return values.length > 0;
  }

  /** How many different values occur. */
  public int size() {
    return values.length;
  }

  /** One of the values that occur, counted from 0 for the lowest. */
  public int value(int place) {
    return values[place];
  }

  public boolean isInt() {
    return figure.report().type().equals(Type.INT);
  }

  public boolean isEnum() {
    return figure.report().type() instanceof Type.EnumType;
  }

  /** An enum has none, nor has a figure that no trial reaches. */
  public boolean hasMean() {
    return reached() && !isEnum();
  }

  /** A bool's mean is its chance. */
  public IntervalEstimate mean() {
    return isInt() ? average() : chance(value -> value != 0);
  }

  public IntervalEstimate chance(IntPredicate outcomes) {
    return chanceOf(weightOf(outcomes));
  }

  public BigInteger weightOf(IntPredicate outcomes) {
    BigInteger sum = BigInteger.ZERO;
    for (int place = 0; place < values.length; place++) {
      if (outcomes.test(values[place])) {
        sum = sum.add(weight(place));
      }
    }
    return sum;
  }

  /** The outcomes that occur, in order. */
  public List<Outcome> distribution() {
    List<Outcome> outcomes = new ArrayList<>();
    BigInteger below = BigInteger.ZERO;
    for (int place = 0; place < values.length; place++) {
      IntervalEstimate atLeast = chanceOf(totalWeight().subtract(below));
      below = below.add(weight(place));
      outcomes.add(
          new Outcome(
              figure.outcome(values[place]), chanceOf(weight(place)), atLeast, chanceOf(below)));
    }
    return outcomes;
  }

  /** What the measure reads; empty for a whole distribution, or where there is nothing to read. */
  public Optional<IntervalEstimate> measure(Measure measure) {
    boolean noTrials = this instanceof SampledSummary sample && sample.trials() == 0;
    if (noTrials || (!reached() && measure.kind() != Measure.Kind.SHARE)) {
      return Optional.empty();
    }
    return switch (measure.kind()) {
      case MEAN -> Optional.of(mean());
      case SD -> Optional.of(sd());
      case MEDIAN -> Optional.of(percentile(50));
      case CHANCE -> Optional.of(chance(measure.outcomes()));
      case SHARE -> Optional.of(share());
      case DISTRIBUTION -> Optional.empty();
    };
  }

  /** The weighted sum of a power of the values. */
  public BigInteger sumOfPowers(int power) {
    BigInteger sum = BigInteger.ZERO;
    for (int place = 0; place < values.length; place++) {
      sum = sum.add(BigInteger.valueOf(values[place]).pow(power).multiply(weight(place)));
    }
    return sum;
  }

  /** The variance of the weighted values, times the square of their total weight. */
  public BigInteger scaledVariance() {
    return sumOfPowers(2).multiply(totalWeight()).subtract(sumOfPowers(1).pow(2));
  }

  /** From the lowest value to the highest. */
  public long spread() {
    return reached() ? (long) values[values.length - 1] - values[0] : 0;
  }

  /** The unit in which changes of unlike figures are ranked: twice its deviation, or at least 1. */
  public double scale(Unit unit) {
    return unit == Unit.AMOUNT && reached() ? Math.max(1, 2 * sd().value()) : 1;
  }

  int valueAtPercent(int percent) {
    BigInteger wanted = totalWeight().multiply(BigInteger.valueOf(percent));
    BigInteger hundred = BigInteger.valueOf(100);
    BigInteger sum = BigInteger.ZERO;
    int place = -1;
    do {
      sum = sum.add(weight(++place));
    } while (sum.multiply(hundred).compareTo(wanted) < 0);
    return values[place];
  }
}
