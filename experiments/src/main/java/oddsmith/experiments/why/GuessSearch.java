package oddsmith.experiments.why;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oddsmith.engine.program.Setting;
import oddsmith.engine.types.Range;
import oddsmith.experiments.stats.Intervals;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the guesses that take the measure highest and lowest. Scouting claims nothing: what it
 * finds is played again on other trials, and only that is shown.
 */
final class GuessSearch {
  private static final int MOST_SOLVED = 256;
  private static final int MOST_SAMPLED = 64;
  private static final int FEW_MIXES = 16;
  private static final int MANY_MIXES = 64;
  private static final int MANY_LEVELS = 5;

  /** The lowest and highest of all, and of one guess alone. */
  private static final int EXTREMES = 4;

  /** The part of a full run that scouting gives a combination at most. */
  private static final double SCOUTING = 0.25;

  private final Prober prober;
  private final TrialBudget budget;
  private final List<Setting> guesses;
  private final List<Dial> dials;
  private final boolean wide;
  private final Set<List<Turn>> tried = new LinkedHashSet<>();
  private final List<Probe> scouted = new ArrayList<>();
  private final List<Refusal> refused = new ArrayList<>();

  GuessSearch(Prober prober, TrialBudget budget, List<Setting> guesses) {
    this.prober = prober;
    this.budget = budget;
    this.guesses = guesses;
    dials = guesses.stream().flatMap(guess -> Dial.allOf(guess).stream()).toList();
    wide = prober.base().isExact() || budget.isAmple();
  }

  /** Any of the bounds misses with at most the chance {@code alpha}. */
  Guesses run(List<Guesses.Standing> conclusions, double alpha) {
    double combinations =
        dials.stream().mapToDouble(dial -> dial.span().size()).reduce(1, (a, b) -> a * b);
    boolean all = combinations <= (prober.base().isExact() ? MOST_SOLVED : wide ? MOST_SAMPLED : 0);
    Prober.Stretch stretch = prober.fresh(budget.part(SCOUTING));
    scout(all ? everyCombination() : eachAlone(), stretch);
    scout(all ? List.of() : mixes(), stretch);
    scout(List.of(corner(-1), corner(1)), stretch);

    // Each probe shows two bounds: on the measure, and on its difference.
    double each = alpha / 2 / (EXTREMES + conclusions.size());
    List<Probe> extremes = prober.probe(finalists(), prober.first(), each, refused);
    List<Guesses.Standing> standings =
        conclusions.stream().map(one -> weigh(one, extremes, each)).toList();
    boolean proven =
        all && refused.isEmpty() && scouted.stream().allMatch(probe -> probe.value().exact());
    return new Guesses(
        guesses, tried.size(), proven, List.copyOf(extremes), standings, List.copyOf(refused));
  }

  private List<List<Turn>> everyCombination() {
    List<List<Turn>> points = new ArrayList<>(List.of(List.of()));
    for (Dial dial : dials) {
      for (List<Turn> start : List.copyOf(points)) {
        for (Turn turn : dial.others(MOST_SOLVED)) {
          points.add(Stream.concat(start.stream(), Stream.of(turn)).toList());
        }
      }
    }
    return points;
  }

  private List<List<Turn>> eachAlone() {
    return dials.stream()
        .flatMap(dial -> dial.others(wide ? MANY_LEVELS : 2).stream())
        .map(List::of)
        .toList();
  }

  /** All the guesses at random: in half of the mixes at their ends, and in half anywhere. */
  private List<List<Turn>> mixes() {
    List<List<Turn>> points = new ArrayList<>();
    // Not the seed of the trials, which an exact answer doesn't depend on.
    Random random = new Random(0);
    for (int mix = 0; mix < (wide ? MANY_MIXES : FEW_MIXES); mix++) {
      List<Turn> turns = new ArrayList<>();
      for (Dial dial : dials) {
        Range span = dial.span();
        double at = random.nextDouble();
        long end = at < 0.5 ? span.low() : span.high();
        long between = span.low() + (long) (at * (double) span.size());
        turns.addAll(dial.turnsTo(LongStream.of(mix % 2 == 0 && dial.isNumber() ? end : between)));
      }
      points.add(List.copyOf(turns));
    }
    return points;
  }

  private void scout(List<List<Turn>> points, Prober.Stretch stretch) {
    List<List<Turn>> untried = new ArrayList<>();
    for (List<Turn> point : points) {
      if (!point.isEmpty() && tried.add(point)) {
        untried.add(point);
      }
    }
    scouted.addAll(
        new SequentialHalving(prober, budget, refused).run(untried, stretch, Intervals.ALPHA));
  }

  /** Every guess at the value that, alone, went furthest this way. */
  private List<Turn> corner(int way) {
    List<Turn> turns = new ArrayList<>();
    for (Dial dial : dials) {
      singles()
          .filter(probe -> probe.turn().dial().equals(dial) && leans(probe, way))
          .max(furthest(way))
          .ifPresent(probe -> turns.add(probe.turn()));
    }
    return List.copyOf(turns);
  }

  /** By a standard error, so that a corner isn't cluttered with guesses that do nothing. */
  private static boolean leans(Probe probe, int way) {
    return way * probe.change().value() > probe.difference().change().error() / 2;
  }

  private Stream<Probe> singles() {
    return scouted.stream().filter(probe -> probe.turns().size() == 1);
  }

  private static Comparator<Probe> furthest(int way) {
    return Comparator.<Probe>comparingDouble(probe -> way * probe.change().value())
        .thenComparingInt(probe -> -probe.turns().size());
  }

  private List<List<Turn>> finalists() {
    return Stream.of(-1, 1)
        .flatMap(
            way ->
                Stream.of(singles(), scouted.stream())
                    .flatMap(among -> among.max(furthest(way)).stream())
                    .filter(probe -> way * probe.change().value() > 0))
        .map(Probe::turns)
        .distinct()
        .toList();
  }

  private Guesses.Standing weigh(Guesses.Standing conclusion, List<Probe> extremes, double alpha) {
    Yardstick yardstick = conclusion.yardstick();
    Yardstick.Side side = conclusion.side();
    if (side == Yardstick.Side.UNSURE) {
      return conclusion;
    }
    // An exact figure needs no second look, so any that was scouted will do.
    List<Probe> known =
        Stream.concat(extremes.stream(), scouted.stream().filter(one -> one.value().exact()))
            .sorted(
                Comparator.<Probe>comparingInt(probe -> probe.turns().size())
                    .thenComparingDouble(probe -> -probe.size()))
            .toList();
    Probe overturning =
        known.stream().filter(probe -> yardstick.overturns(side, probe)).findFirst().orElse(null);
    if (overturning != null) {
      return new Guesses.Standing(yardstick, side, cutDown(conclusion, overturning, alpha), null);
    }
    Probe threat =
        known.stream()
            .filter(probe -> yardstick.in(probe.run()).sideOf(probe.value()) != side)
            .findFirst()
            .orElse(null);
    return new Guesses.Standing(yardstick, side, null, threat);
  }

  /**
   * Puts guesses back, weakest first and in ever smaller batches, while the rest still overturn the
   * conclusion (delta debugging: Zeller and Hildebrandt, 2002).
   */
  private Probe cutDown(Guesses.Standing conclusion, Probe whole, double alpha) {
    List<Turn> needed = new ArrayList<>(whole.turns());
    needed.sort(Comparator.comparingDouble(this::strength));
    Prober.Stretch stretch = prober.fresh(budget.part(wide ? 1 : SCOUTING / 2));
    for (int batch = needed.size() / 2; batch > 0; batch /= 2) {
      int from = 0;
      while (from < needed.size()) {
        List<Turn> rest = new ArrayList<>(needed);
        rest.subList(from, Math.min(rest.size(), from + batch)).clear();
        if (!rest.isEmpty() && overturning(conclusion, rest, stretch, Intervals.ALPHA) != null) {
          needed = rest;
        } else {
          from += batch;
        }
      }
    }
    if (needed.size() == whole.turns().size()) {
      return whole;
    }
    Collections.reverse(needed);
    Probe cut = overturning(conclusion, needed, prober.fresh(budget.trials()), alpha);
    return cut == null ? whole : cut;
  }

  private double strength(Turn turn) {
    return singles()
        .filter(probe -> probe.turn().dial().equals(turn.dial()))
        .mapToDouble(Probe::size)
        .max()
        .orElse(0);
  }

  private @Nullable Probe overturning(
      Guesses.Standing conclusion, List<Turn> turns, Prober.Stretch stretch, double alpha) {
    return prober.probe(List.of(List.copyOf(turns)), stretch, alpha, new ArrayList<>()).stream()
        .filter(probe -> conclusion.yardstick().overturns(conclusion.side(), probe))
        .findFirst()
        .orElse(null);
  }
}
