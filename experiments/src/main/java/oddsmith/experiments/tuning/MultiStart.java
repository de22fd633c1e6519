package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Searches a space too large for a grid: downhill from the original values, and then from other
 * starts, until the targets are met or the starts keep ending in the same place.
 */
final class MultiStart {
  private static final int AGREEING = 5;
  private static final double FOR_A_FAR_START = 0.35;
  private static final int PATIENCE = 3;
  private static final int MOST_STARTS = 400;
  private static final int MOST_STARTS_FOR_A_GOAL = 6;
  private static final int MOST_TRIALS_FOR_A_GOAL = 500_000;

  private final CandidatePool pool;
  private final Allowance allowance;
  private final Preference preference;
  private final Random random;
  private final TrustRegionSearch search;
  private final ValleyScan valley;
  private final List<Knob> knobs;
  private final List<Integer> all;

  MultiStart(CandidatePool pool, Preference preference, Random random) {
    this.pool = pool;
    this.allowance = pool.allowance();
    this.preference = preference;
    this.random = random;
    search = new TrustRegionSearch(pool, preference, random);
    valley = new ValleyScan(pool, preference, random);
    knobs = pool.problem().knobs();
    all = IntStream.range(0, knobs.size()).boxed().toList();
  }

  /** Some points chosen at random, played once. */
  static List<Candidate> scattered(CandidatePool pool, Random random) {
    List<Knob> knobs = pool.problem().knobs();
    List<Candidate> points = new ArrayList<>();
    for (int point = 0; point < 8 + knobs.size(); point++) {
      points.add(pool.at(knobs.stream().map(knob -> random.nextInt(knob.size())).toList()));
    }
    pool.play(points, pool.allowance().first());
    return points.stream().filter(Candidate::isKnown).toList();
  }

  /** The first point found that meets the targets, or with a goal the best, or else the nearest. */
  Candidate best(Candidate start) {
    long rough = preference.hasGoal() ? trialsFor(start, 120) : allowance.first();
    long before = pool.spent();
    Candidate best = search.reach(start, all, TrustRegionSearch.WIDE, rough);
    long ofOne = pool.spent() - before;
    Candidate first = best;
    best = pool.onShare(preference.hasGoal() ? 0.3 : 0.92, () -> restarts(first, rough, ofOne));
    if (preference.meets(best) && !preference.hasGoal()) {
      return best;
    }
    long fine = Math.max(rough, trialsFor(best, preference.hasGoal() ? 8 : 40));
    return tidied(search.reach(best, all, TrustRegionSearch.WIDE / 2, fine), fine);
  }

  /** The smallest ways to meet the targets, given one way. */
  List<Candidate> smallest(Candidate found) {
    return new SmallestChange(pool, preference, search, random).ways(found);
  }

  /** The trials for each point, if what is left is to pay for so many steps. */
  private long trialsFor(Candidate like, int steps) {
    double cases = Math.max(1, pool.costOfOneLike(like, 1) - pool.costOfOneLike(like, 0));
    double each = pool.left() / cases / steps / (2 * knobs.size() + 4);
    return allowance.within(Math.min(MOST_TRIALS_FOR_A_GOAL, each));
  }

  private Candidate restarts(Candidate first, long trials, long ofOne) {
    Candidate best = first;
    int agreeing = 0;
    int kind = 0;
    int patience = 0;
    for (int start = 0; start < MOST_STARTS && pool.left() > ofOne; start++) {
      boolean met = preference.meets(best);
      if ((met && (!preference.hasGoal() || start >= MOST_STARTS_FOR_A_GOAL))
          || (agreeing >= AGREEING && 2 * agreeing > start)) {
        break;
      }
      Candidate end = restart(best, kind, trials, ofOne);
      patience--;
      if (end.isKnown()) {
        double loss = preference.loss(best);
        boolean same =
            !met
                && preference.loss(end, Long.MAX_VALUE, -1) <= loss * 1.02
                && preference.loss(end, Long.MAX_VALUE, 1) >= loss / 1.02;
        long both =
            allowance.within((double) Math.max(trials, Math.min(best.trials(), end.trials())));
        Candidate winner = search.race(best, new LinkedHashSet<>(List.of(end)), both);
        agreeing = same ? agreeing + 1 : winner.equals(best) ? agreeing : 0;
        // A kind of start that pays is kept for a while.
        patience = same || winner.equals(best) ? patience : PATIENCE;
        best = winner;
      }
      kind += patience > 0 ? 0 : 1;
    }
    return best;
  }

  /**
   * Where whole numbers leave no good point near the best, there may be one farther along the same
   * valley. It is looked for with all the knobs moved together, or with one held somewhere else.
   */
  private Candidate restart(Candidate best, int kind, long trials, long ofOne) {
    int place = random.nextInt(knobs.size());
    Knob knob = knobs.get(place);
    if (kind % 2 == 0 && knob.ordered()) {
      return search.reach(valley.scan(best), all, TrustRegionSearch.NARROW, trials);
    }
    // A start that leads nowhere can take any number of trials to show it.
    double share = Math.min(1, Math.max(FOR_A_FAR_START, 1.5 * ofOne / pool.left()));
    return pool.onShare(
        share, () -> kind % 4 == 1 ? fromAnywhere(best, trials) : holding(best, place, trials));
  }

  private Candidate fromAnywhere(Candidate best, long trials) {
    List<Candidate> points = preference.ranked(scattered(pool, random));
    return points.isEmpty()
        ? best
        : search.reach(points.get(0), all, TrustRegionSearch.WIDE, trials);
  }

  private Candidate holding(Candidate best, int place, long trials) {
    Candidate from = pool.at(best.with(place, random.nextInt(knobs.get(place).size())));
    List<Integer> others = all.stream().filter(other -> other != place).toList();
    Candidate held = search.reach(from, others, TrustRegionSearch.WIDE, trials);
    return search.reach(held, all, TrustRegionSearch.NARROW, trials);
  }

  /** The same point with each knob put back that makes no difference worth the name. */
  private Candidate tidied(Candidate best, long trials) {
    Candidate kept = best;
    for (int place : best.moved()) {
      Candidate back = pool.at(kept.with(place, knobs.get(place).start()));
      if (pool.left() < pool.costOfOneLike(best, trials)) {
        break;
      }
      pool.play(List.of(back), trials);
      kept = isAsGood(back, best, trials) ? back : kept;
    }
    return kept;
  }

  private boolean isAsGood(Candidate one, Candidate best, long trials) {
    if (!preference.meets(best)) {
      return preference.loss(one, trials, -0.25) <= preference.loss(best, trials, 0);
    } else if (preference.cost(one, trials, -0.5) > preference.cost(best, trials, 0)) {
      return false;
    }
    search.settle(one);
    return preference.meets(one);
  }
}
