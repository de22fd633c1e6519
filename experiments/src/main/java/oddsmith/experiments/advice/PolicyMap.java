package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * How often best play takes each option, by the facts that say most about it. That is two facts
 * where there are two options, and otherwise one; or fewer, if no more help.
 *
 * @param shares by a band of each axis, the part of the visits on which each option is taken.
 *     Options that tie share a visit, but positions where all do are left out
 */
public record PolicyMap(
    List<Scale> axes, List<Datum> options, Map<List<Integer>, List<Double>> shares) {
  private static final int MOST_BANDS = 13;
  private static final int MOST_FACTS_TRIED = 30;

  /** A further fact must take away this part of what the map leaves unexplained. */
  private static final double WORTH_AN_AXIS = 0.02;

  /** A fact, with its values in bands that run from each of {@code starts} to each of the ends. */
  public record Scale(String fact, List<Datum> starts, List<Datum> ends) {
    static Scale of(String fact, SortedSet<Datum> seen) {
      Type type = seen.first().type();
      long low = seen.first().scalar();
      long high = seen.last().scalar();
      if (!type.equals(Type.INT) || seen.size() <= MOST_BANDS) {
        return new Scale(fact, List.copyOf(seen), List.copyOf(seen));
      }
      long width =
          LongStream.iterate(1, power -> power * 10)
              .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
              .filter(w -> Math.floorDiv(high, w) - Math.floorDiv(low, w) < MOST_BANDS)
              .findFirst()
              .orElseThrow();
      List<Datum> starts = new ArrayList<>();
      List<Datum> ends = new ArrayList<>();
      for (long from = low - Math.floorMod(low, width); from <= high; from += width) {
        starts.add(new Datum(type, (int) Math.max(low, from)));
        ends.add(new Datum(type, (int) Math.min(high, from + width - 1)));
      }
      return new Scale(fact, starts, ends);
    }

    int bandOf(Situation situation) {
      long value = situation.facts.get(fact);
      for (int band = 0; band < starts.size(); band++) {
        if (starts.get(band).scalar() <= value && value <= ends.get(band).scalar()) {
          return band;
        }
      }
      return -1;
    }
  }

  /** Null if best play never comes to a position where the options differ. */
  static @Nullable PolicyMap of(List<Situation> all, ToDoubleFunction<Situation> visits) {
    List<Situation> met =
        all.stream().filter(one -> visits.applyAsDouble(one) > 0 && one.stake() > 0).toList();
    if (met.isEmpty()) {
      return null;
    }
    List<Datum> options =
        met.stream()
            .map(one -> one.options)
            .distinct()
            .flatMap(List::stream)
            .distinct()
            .sorted((a, b) -> Arrays.compare(a.cells(), b.cells()))
            .toList();
    List<Situation> sample = Situation.sample(met, visits, CardFitter.ENOUGH);
    List<Scale> scales = new ArrayList<>();
    Facts.valuesIn(sample)
        .forEach(
            (fact, values) -> {
              // A fact that is at times out of view would leave those positions off the map.
              if (values.size() > 1
                  && scales.size() < MOST_FACTS_TRIED
                  && met.stream().allMatch(one -> one.facts.get(fact) != Facts.UNSEEN)) {
                scales.add(Scale.of(fact, values));
              }
            });
    List<Scale> axes = List.of();
    for (int count = 0; count < (options.size() == 2 ? 2 : 1); count++) {
      axes = withBestOf(scales, axes, sample, options);
    }
    // The sample may lack the rarest values.
    Map<String, SortedSet<Datum>> seen = Facts.valuesIn(met);
    axes =
        axes.stream()
            .map(
                axis ->
                    seen.containsKey(axis.fact())
                        ? Scale.of(axis.fact(), seen.get(axis.fact()))
                        : axis)
            .toList();
    Map<List<Integer>, List<Double>> shares = new HashMap<>();
    tally(axes, met, visits, options)
        .forEach(
            (place, counts) -> {
              double total = Arrays.stream(counts).sum();
              if (!place.contains(-1)) {
                shares.put(place, Arrays.stream(counts).mapToObj(one -> one / total).toList());
              }
            });
    return new PolicyMap(axes, options, shares);
  }

  private static List<Scale> withBestOf(
      List<Scale> scales, List<Scale> axes, List<Situation> sample, List<Datum> options) {
    List<Scale> best = axes;
    double least = (1 - WORTH_AN_AXIS) * impurity(axes, sample, options);
    for (Scale scale : scales) {
      List<Scale> tried = Stream.concat(axes.stream(), Stream.of(scale)).toList();
      double left = impurity(tried, sample, options);
      if (left < least) {
        least = left;
        best = tried;
      }
    }
    return best;
  }

  /** Gini's, with each position weighted by what is at stake there. */
  private static double impurity(List<Scale> axes, List<Situation> sample, List<Datum> options) {
    double sum = 0;
    for (double[] counts : tally(axes, sample, one -> one.weight * one.stake(), options).values()) {
      double total = Arrays.stream(counts).sum();
      sum += Arrays.stream(counts).map(count -> count * (total - count)).sum() / total;
    }
    return sum;
  }

  private static Map<List<Integer>, double[]> tally(
      List<Scale> axes,
      List<Situation> situations,
      ToDoubleFunction<Situation> weight,
      List<Datum> options) {
    Map<Datum, Integer> places = new HashMap<>();
    options.forEach(option -> places.put(option, places.size()));
    Map<List<Integer>, double[]> cells = new HashMap<>();
    for (Situation one : situations) {
      double[] counts =
          cells.computeIfAbsent(
              axes.stream().map(axis -> axis.bandOf(one)).toList(),
              unused -> new double[options.size()]);
      long ties = Arrays.stream(one.losses).filter(loss -> loss == 0).count();
      for (int option = 0; option < one.losses.length; option++) {
        if (one.losses[option] == 0) {
          counts[places.getOrDefault(one.options.get(option), 0)] +=
              weight.applyAsDouble(one) / (double) ties;
        }
      }
    }
    return cells;
  }
}
