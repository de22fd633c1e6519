package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks along the valley that the best points lie in. Costs act through their ratios and bonuses
 * through their differences, so with all of them scaled or shifted alike a game plays much the
 * same, but rounds differently. One point there costs far less than a descent, so many are tried,
 * and raced by successive halving.
 */
final class ValleyScan {
  private static final int POINTS_FOR_EACH_KNOB = 40;
  private static final int ELITE = 12;

  /** Each point has its own rounding, so the mean of a few lies nearer the valley's floor. */
  private static final int PARENTS = 3;

  /** The part of the points that stay near their parents, and how near as a part of the valley. */
  private static final double STAYING = 0.6;

  private static final double NEAR = 0.12;

  /** How far one number strays from the rest, as a part of its range. */
  private static final double STRAY = 0.002;

  private static final int ROUNDS = 3;
  private static final int ONE_IN = 5;

  private final CandidatePool pool;
  private final Preference preference;
  private final Random random;
  private final List<Knob> knobs;
  private final List<Integer> numbers;

  ValleyScan(CandidatePool pool, Preference preference, Random random) {
    this.pool = pool;
    this.preference = preference;
    this.random = random;
    knobs = pool.problem().knobs();
    numbers =
        IntStream.range(0, knobs.size()).filter(at -> knobs.get(at).ordered()).boxed().toList();
  }

  /** The best of some new points, or the one that is given if there are none. */
  Candidate scan(Candidate best) {
    long look = pool.allowance().first();
    long points =
        Math.min(
            (long) POINTS_FOR_EACH_KNOB * numbers.size(),
            pool.left() / (5 * pool.costOfOneLike(best, look)));
    List<List<Candidate>> elite = elite();
    Set<Candidate> fresh = new LinkedHashSet<>();
    for (int point = 0; point < points; point++) {
      fresh.add(offspring(Stream.generate(() -> oneOf(oneOf(elite))).limit(PARENTS).toList()));
    }
    List<Candidate> alive = new ArrayList<>(fresh);
    for (int round = 0; round < ROUNDS && !alive.isEmpty(); round++) {
      pool.play(alive, look);
      List<List<Candidate>> kinds = kinds(alive, look);
      kinds.removeIf(kind -> kind.get(0).at(first()).equals(best.at(first())));
      alive = kinds.stream().limit(1 + alive.size() / ONE_IN).map(kind -> kind.get(0)).toList();
      look = pool.allowance().after(look);
    }
    return alive.isEmpty() ? best : alive.get(0);
  }

  private long first() {
    return pool.allowance().first();
  }

  private List<List<Candidate>> elite() {
    return kinds(pool.known(), first()).stream().limit(ELITE).toList();
  }

  /** The points with results, best first, with those together that played the very same games. */
  private List<List<Candidate>> kinds(List<Candidate> some, long trials) {
    Map<List<KeyValue>, List<Candidate>> kinds = new LinkedHashMap<>();
    for (Candidate one : preference.ranked(some, trials, 0)) {
      if (one.isKnown()) {
        kinds.computeIfAbsent(one.at(trials), unused -> new ArrayList<>()).add(one);
      }
    }
    return new ArrayList<>(kinds.values());
  }

  private <T> T oneOf(List<T> some) {
    return some.get(random.nextInt(some.size()));
  }

  /** The parents' mean, moved along the valley by as much as keeps every number in range. */
  private Candidate offspring(List<Candidate> parents) {
    boolean scales =
        numbers.stream().allMatch(at -> knobs.get(at).isPositive()) && random.nextInt(8) > 0;
    double[] mean = new double[knobs.size()];
    double least = Double.NEGATIVE_INFINITY;
    double most = Double.POSITIVE_INFINITY;
    for (int place : numbers) {
      Knob knob = knobs.get(place);
      for (Candidate parent : parents) {
        mean[place] += along(knob, parent.levels().get(place), scales) / parents.size();
      }
      least = Math.max(least, along(knob, 0, scales) - mean[place]);
      most = Math.min(most, along(knob, knob.size() - 1, scales) - mean[place]);
    }
    double shift =
        random.nextDouble() < STAYING
            ? Math.max(least, Math.min(most, NEAR * (most - least) * random.nextGaussian()))
            : least + random.nextDouble() * (most - least);
    List<Integer> levels = new ArrayList<>(parents.get(0).levels());
    for (int place : numbers) {
      Knob knob = knobs.get(place);
      double range = along(knob, knob.size() - 1, scales) - along(knob, 0, scales);
      double to = mean[place] + shift + STRAY * range * random.nextGaussian();
      levels.set(place, knob.nearest(scales ? StrictMath.exp(to) : to));
    }
    return pool.at(levels);
  }

  private static double along(Knob knob, int level, boolean scales) {
    double number = (double) knob.number(level);
    return scales ? StrictMath.log(number) : number;
  }
}
