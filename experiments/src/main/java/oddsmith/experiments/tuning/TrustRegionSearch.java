package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import oddsmith.experiments.regression.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Goes downhill from a point by a model-based trust-region method (Conn, Scheinberg and Vicente,
 * 2009). It fits a model of every key, tries the points that the model likes, and fits a smaller
 * one when they disappoint. A point gets more trials only while it isn't clear that it misses.
 */
final class TrustRegionSearch {
  static final double WIDE = 0.25;
  static final double NARROW = 0.03;

  private static final int MOST_STEPS = 50;
  private static final int MOST_PROPOSALS = 8;
  private static final int MOST_SETTLED = 3;

  /** A model whose effects are this many standard errors needs no more trials. */
  private static final double CLEAR = 6;

  /** A key that is out by this many standard errors is worth a step. */
  private static final double LEANING = 1.25;

  private static final double DEEP = 0.35;
  private static final double SHALLOW = 0.02;

  private final CandidatePool pool;
  private final Allowance allowance;
  private final Preference preference;
  private final Random random;
  private @Nullable LocalModel widest;

  TrustRegionSearch(CandidatePool pool, Preference preference, Random random) {
    this.pool = pool;
    this.allowance = pool.allowance();
    this.preference = preference;
    this.random = random;
  }

  /** Stops at the first point that meets the targets, unless there is a goal. */
  Candidate reach(Candidate from, List<Integer> free, double radius, long floor) {
    return descend(from, free, radius, floor, preference.hasGoal());
  }

  /** Goes on for as long as it can make the change smaller. */
  Candidate shrink(Candidate from) {
    return descend(from, from.moved(), WIDE / 2, allowance.first(), true);
  }

  /** A model that can speak of this point: if there is one, the last that reached the start. */
  LocalModel modelOf(Candidate one) {
    if (widest == null || !widest.covers(one)) {
      List<Integer> all = IntStream.range(0, one.levels().size()).boxed().toList();
      widest = LocalModel.around(pool, one, all, WIDE / 2, allowance.first());
    }
    return widest;
  }

  /** The floor is the fewest trials by which points are compared. */
  private Candidate descend(
      Candidate from, List<Integer> free, double firstRadius, long floor, boolean goesOn) {
    Candidate centre = from;
    Candidate earlier = from;
    pool.play(List.of(centre), floor);
    double radius = firstRadius;
    LocalModel model = null;
    for (int step = 0; step < MOST_STEPS; step++) {
      settle(centre);
      if (!centre.isKnown()
          || free.isEmpty()
          || pool.left() <= 0
          || (!goesOn && preference.meets(centre))) {
        break;
      }
      long trials = Math.max(floor, decidedAt(centre));
      boolean fresh = model == null;
      model = model != null ? model : fit(centre, free, radius, floor, trials);
      if (model == null) {
        break;
      }
      widest = model.covers(pool.at(pool.problem().start())) ? model : widest;
      Candidate next = step(model, centre, earlier, trials, fresh);
      boolean blurred = preference.status(centre) == Verdict.UNDECIDED;
      if (!next.equals(centre)) {
        // A model is kept for as long as it halves the loss, or noise may be what stops it.
        if (!blurred
            && preference.loss(next, trials, 0) >= preference.loss(centre, trials, 0) / 2) {
          radius /= preference.hasGoal() || isFar(model, centre, next) ? 1 : 2;
          model = null;
        }
        earlier = centre;
        centre = next;
      } else if (blurred) {
        pool.play(List.of(centre), allowance.after(centre.trials()));
      } else if (fresh && model.isFinest()) {
        break;
      } else {
        radius /= fresh ? 3 : 1.5;
        model = null;
      }
    }
    return centre;
  }

  private static boolean isFar(LocalModel model, Candidate from, Candidate to) {
    return model.curves().entrySet().stream()
        .anyMatch(
            curve ->
                Math.abs(to.levels().get(curve.getKey()) - from.levels().get(curve.getKey()))
                    >= curve.getValue().reach());
  }

  /** Plays a point until it meets the targets or looks like missing, or the budget is gone. */
  void settle(Candidate one) {
    pool.play(List.of(one), allowance.first());
    while (preference.status(one) == Verdict.UNDECIDED
        && !looksMissed(one, one.trials())
        && pool.spent() < allowance.budget() + allowance.most()) {
      pool.play(List.of(one), allowance.after(one.trials()));
    }
  }

  /** A step towards the middle of the bands costs less than making sure that a point misses. */
  private boolean looksMissed(Candidate one, long trials) {
    return preference.status(one, trials) == Verdict.FAIL
        || preference.loss(one, trials, -LEANING) > 0;
  }

  /** How many trials it takes to see what is wrong with a point; the fewest if nothing is. */
  private long decidedAt(Candidate one) {
    if (preference.status(one) == Verdict.UNDECIDED) {
      return one.trials();
    }
    long trials = allowance.first();
    while (trials < one.trials() && preference.status(one, trials) != Verdict.FAIL) {
      trials = allowance.after(trials);
    }
    return preference.meets(one) ? allowance.first() : trials;
  }

  /** Null if there aren't the trials left for one. */
  private @Nullable LocalModel fit(
      Candidate centre, List<Integer> free, double radius, long floor, long needed) {
    int points = 2 * free.size();
    if (pool.left() < points * pool.costOfOneLike(centre, floor)) {
      return null;
    }
    long most = preference.meets(centre) ? centre.trials() : needed;
    for (long trials = floor; ; trials = allowance.after(trials)) {
      LocalModel model = LocalModel.around(pool, centre, free, radius, trials);
      if (trials >= most
          || model.clarity(trials) >= CLEAR
          || pool.left() / 4 < points * pool.costOfOneLike(centre, allowance.after(trials))) {
        return model;
      }
    }
  }

  /** The best of the model's proposals, or the centre if none is better. */
  private Candidate step(
      LocalModel model, Candidate centre, Candidate earlier, long trials, boolean fresh) {
    long each = pool.costOfOneLike(centre, Math.max(trials, centre.trials()));
    int breadth = (int) Math.max(1, Math.min(MOST_PROPOSALS, pool.left() / (40 * each)));
    List<Candidate> proposals = proposals(model, centre, breadth);
    Set<Candidate> rivals = new LinkedHashSet<>(proposals);
    if (fresh && breadth > 1) {
      if (!proposals.isEmpty() && !earlier.equals(centre)) {
        // Steps zigzag across a valley, and two of them together point along it.
        rivals.add(along(earlier, proposals.get(0), 2));
      }
      List<Candidate> probes = new ArrayList<>(model.probes());
      probes.removeIf(
          probe -> !probe.has(allowance.first()) || !mayBeat(probe, centre, allowance.first()));
      preference.ranked(probes, trials, 0).stream().limit(2).forEach(rivals::add);
    }
    Candidate next = race(centre, rivals, trials);
    if (next.equals(centre) && breadth > 1 && !proposals.isEmpty() && proposals.get(0).isKnown()) {
      // A second-order correction: a long step along a curved valley lands a little off it.
      rivals = new LinkedHashSet<>(proposals(model, proposals.get(0), breadth / 2));
      rivals.add(along(centre, proposals.get(0), 0.5));
      next = race(centre, rivals, trials);
    }
    return next;
  }

  private List<Candidate> proposals(LocalModel model, Candidate at, int breadth) {
    Set<Candidate> proposals = new LinkedHashSet<>();
    boolean hasBands = !preference.constraints().isEmpty();
    List<Double> aims = breadth > 1 && hasBands ? List.of(DEEP, SHALLOW) : List.of(DEEP);
    for (double aim : aims) {
      Surrogate surrogate = new Surrogate(pool, preference, model, at, aim, preference.meets(at));
      // A model of single steps is rough, so points that it thinks a little worse are tried too.
      double bar = breadth > 1 && model.isFinest() ? Double.MAX_VALUE : surrogate.scoreOfAnchor();
      surrogate.best(random).stream()
          .filter(guess -> guess.score() < bar && !guess.levels().equals(at.levels()))
          .limit(Math.max(1, (model.isFinest() ? breadth : breadth / 2) / aims.size()))
          .forEach(guess -> proposals.add(pool.at(guess.levels())));
    }
    return List.copyOf(proposals);
  }

  /** The point so many times as far as from one to another. A word is as in the second. */
  private Candidate along(Candidate from, Candidate to, double times) {
    List<Integer> levels = new ArrayList<>(to.levels());
    for (int place = 0; place < levels.size(); place++) {
      Knob knob = pool.problem().knobs().get(place);
      int start = from.levels().get(place);
      if (knob.ordered()) {
        levels.set(place, knob.clamp(start + (long) (times * (levels.get(place) - start))));
      }
    }
    return pool.at(levels);
  }

  /** Plays the rivals in ever longer rounds, dropping the hopeless, and gives the best of all. */
  Candidate race(Candidate holder, Set<Candidate> rivals, long trials) {
    boolean met = preference.meets(holder);
    List<Candidate> alive = new ArrayList<>(rivals);
    alive.remove(holder);
    if (met && !preference.hasGoal()) {
      alive.removeIf(one -> Candidate.SMALLEST_CHANGE.compare(one, holder) >= 0);
    }
    pool.play(List.of(holder), trials);
    for (long look = 0; look < trials && !alive.isEmpty(); ) {
      look = allowance.after(look);
      long now = look;
      pool.play(alive, now);
      alive.removeIf(one -> !mayBeat(one, holder, now));
    }
    alive.add(0, holder);
    List<Candidate> order = preference.ranked(alive, trials, 0);
    List<Candidate> hopeful = new ArrayList<>(met ? byMerit(alive, trials) : order);
    hopeful.removeIf(one -> preference.status(one) == Verdict.FAIL);
    for (Candidate one : hopeful.subList(0, Math.min(MOST_SETTLED, hopeful.size()))) {
      if (!one.equals(hopeful.get(0))
          && pool.left() < 10 * pool.costOfOneLike(one, allowance.most())) {
        break;
      }
      settle(one);
      if (preference.meets(one)) {
        return one;
      }
    }
    Candidate best = order.get(0);
    return met || !best.isKnown() ? holder : best;
  }

  /** As they would rank if all met the targets. */
  private List<Candidate> byMerit(List<Candidate> some, long trials) {
    List<Candidate> sorted = new ArrayList<>(some);
    sorted.sort(Candidate.SMALLEST_CHANGE);
    sorted.sort(Comparator.comparingDouble(one -> preference.cost(one, trials, 0)));
    return sorted;
  }

  private boolean mayBeat(Candidate one, Candidate holder, long trials) {
    if (!one.isKnown()) {
      return false;
    } else if (!preference.meets(holder)) {
      return preference.loss(one, trials, -2) <= preference.loss(holder, trials, 0);
    }
    return preference.status(one) != Verdict.FAIL
        && preference.cost(one, trials, -Preference.SURE) <= preference.cost(holder, trials, 0);
  }
}
