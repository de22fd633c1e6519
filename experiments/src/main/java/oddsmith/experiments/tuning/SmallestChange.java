package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oddsmith.experiments.tuning.Surrogate.Guess;

/**
 * Given a point that meets the targets, looks for ones that move fewer knobs, and move them less.
 * Sets of knobs are chosen as a regression's variables are: forwards, by a beam search on a model,
 * and backwards, by putting one back at a time.
 */
final class SmallestChange {
  private static final int BEAM = 20;

  /** Of each size, this many sets are tried whatever the model says, and more if it likes them. */
  private static final int ALWAYS_TRIED = 3;

  private static final int MOST_TRIED = 12;
  private static final double PROMISING = 0.1;
  private static final int MOST_THINNINGS = 4;

  /** Thinning may go on until this many times the budget is spent. */
  private static final double OVERDRAFT = 1.5;

  private final CandidatePool pool;
  private final Preference preference;
  private final TrustRegionSearch search;
  private final Random random;
  private final List<Knob> knobs;
  private final long first;

  SmallestChange(
      CandidatePool pool, Preference preference, TrustRegionSearch search, Random random) {
    this.random = random;
    this.pool = pool;
    this.preference = preference;
    this.search = search;
    knobs = pool.problem().knobs();
    first = pool.allowance().first();
  }

  /** The smallest ways found, from the smallest. */
  List<Candidate> ways(Candidate found) {
    Set<Candidate> shrunk = new HashSet<>();
    Candidate thinned = thin(found);
    pool.onShare(0.3, () -> backwards(thinned));
    pool.onShare(0.6, () -> forwards(found));
    for (int round = 0; round < 6 && canSettleOneLike(found); round++) {
      preference.differentWays().stream()
          .filter(way -> !shrunk.contains(way))
          .findFirst()
          .ifPresent(
              way -> {
                shrunk.add(way);
                shrunk.add(pool.onShare(0.5, () -> search.shrink(way)));
              });
    }
    return preference.differentWays(
        pool.known().stream()
            .filter(one -> preference.meets(one) || (one.equals(thinned) && !one.equals(found)))
            .toList());
  }

  /**
   * Puts back all at once the knobs whose keys would stay inside without them, by hard thresholding
   * on the model, while the rest aim at the middle. Where trials are dear, only this fits in.
   */
  private Candidate thin(Candidate found) {
    Candidate best = found;
    Candidate anchor = found;
    double part = 0.8;
    for (int round = 0; round < MOST_THINNINGS; round++) {
      long after = pool.spent() + pool.costOfOneLike(found, found.trials());
      if (round > 0 && after > OVERDRAFT * pool.allowance().budget()) {
        break;
      }
      LocalModel model = search.modelOf(anchor);
      Surrogate surrogate = new Surrogate(pool, preference, model, anchor, 1, false).forgoing(part);
      Candidate next = pool.at(surrogate.best(random).get(0).levels());
      if (next.moved().size() >= best.moved().size()) {
        break;
      }
      // Among many keys, a few trials always show one that looks as if it misses.
      pool.play(List.of(next), Math.max(first, found.trials()));
      search.settle(next);
      boolean kept = preference.nearlyMeets(next);
      best = kept ? next : best;
      part *= kept ? 1.15 : 0.7;
      anchor = next.isKnown() ? next : anchor;
    }
    return best;
  }

  private boolean canSettleOneLike(Candidate found) {
    return pool.left() > pool.costOfOneLike(found, found.trials());
  }

  private Candidate backwards(Candidate found) {
    Candidate best = found;
    List<Integer> order = new ArrayList<>(found.moved());
    order.sort(Comparator.comparingDouble(at -> knobs.get(at).distance(found.levels().get(at))));
    for (int place : order) {
      if (canSettleOneLike(found) && best.moved().contains(place)) {
        Candidate back = pool.at(best.with(place, knobs.get(place).start()));
        List<Integer> others = best.moved().stream().filter(other -> other != place).toList();
        Candidate end = search.reach(back, others, TrustRegionSearch.WIDE / 2, first);
        best = preference.meets(end) ? end : best;
      }
    }
    return best;
  }

  private Candidate forwards(Candidate found) {
    Candidate start = pool.at(pool.problem().start());
    long scan = (long) LocalModel.pointsAcross() * knobs.size() * pool.costOfOneLike(found, first);
    if (!start.isKnown() || pool.left() < 2 * scan || !canSettleOneLike(found)) {
      return found;
    }
    List<Integer> all = IntStream.range(0, knobs.size()).boxed().toList();
    long trials = pool.allowance().within(first * Math.min(9.0, pool.left() / (10.0 * scan)));
    pool.play(List.of(start), trials);
    LocalModel model = LocalModel.across(pool, start, all, trials);
    Surrogate surrogate = new Surrogate(pool, preference, model, start, 0.2, false);
    double promising = PROMISING * surrogate.scoreOfAnchor();
    Map<List<Integer>, Guess> beam = Map.of(List.of(), new Guess(start.levels(), 0));
    for (int size = 1; size <= knobs.size() && isWorthTrying(size, found); size++) {
      beam = grown(beam, surrogate);
      int tried = 0;
      for (Map.Entry<List<Integer>, Guess> set : beam.entrySet()) {
        boolean wanted = tried < ALWAYS_TRIED || set.getValue().score() < promising;
        if (wanted
            && tried < MOST_TRIED
            && canSettleOneLike(found)
            && isNew(set.getKey(), preference.differentWays())) {
          tried++;
          Candidate guess = pool.at(set.getValue().levels());
          pool.onShare(
              0.4, () -> search.reach(guess, set.getKey(), TrustRegionSearch.WIDE / 2, first));
        }
      }
    }
    return found;
  }

  private boolean isWorthTrying(int size, Candidate found) {
    List<Candidate> ways = preference.differentWays();
    return canSettleOneLike(found)
        && !ways.isEmpty()
        && size <= ways.get(0).moved().size() + 1
        && Preference.hasPlaceFor(size, ways);
  }

  /** Whether no way is known that moves only knobs among these. */
  private static boolean isNew(List<Integer> set, List<Candidate> ways) {
    return ways.stream().noneMatch(way -> set.containsAll(way.moved()));
  }

  /** The best sets that have one knob more than one of these, from the best. */
  private Map<List<Integer>, Guess> grown(Map<List<Integer>, Guess> sets, Surrogate surrogate) {
    Map<List<Integer>, Guess> larger = new LinkedHashMap<>();
    List<Candidate> ways = preference.differentWays();
    int width = Math.max(2, Math.min(BEAM, 20 * BEAM / knobs.size()));
    for (Map.Entry<List<Integer>, Guess> set : sets.entrySet()) {
      for (int place = 0; place < knobs.size(); place++) {
        List<Integer> more =
            Stream.concat(set.getKey().stream(), Stream.of(place)).sorted().toList();
        if (!set.getKey().contains(place) && !larger.containsKey(more) && isNew(more, ways)) {
          larger.put(more, surrogate.descend(set.getValue().levels(), more));
        }
      }
    }
    Map<List<Integer>, Guess> best = new LinkedHashMap<>();
    larger.entrySet().stream()
        .sorted(Comparator.comparingDouble(set -> set.getValue().score()))
        .limit(width)
        .forEach(set -> best.put(set.getKey(), set.getValue()));
    return best;
  }
}
