package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.experiments.regression.Verdict;

/**
 * Which of two points is better, for some of the targets: one that meets them, then the better on
 * the goals, then the smaller change. Of those that miss, it is the one that misses by least.
 *
 * <p>A sampled point counts as meeting a target only if it is far enough inside the band for the
 * confirmation to say so.
 */
final class Preference {
  private static final int MOST_WAYS = 3;

  /** About how many standard errors a confidence sequence reaches at the confirmation's alpha. */
  private static final double TO_CONFIRM = 5.5;

  /** How many standard errors make the search sure enough to act. */
  static final double SURE = 3;

  private static final double LEAST_DEPTH = 0.1;
  private static final double MOST_DEPTH = 0.6;

  /** The loss for a target that no trial reaches. */
  static final double UNREACHED = 1e30;

  private final CandidatePool pool;
  private final List<Target> all;
  private final List<Integer> targets;
  private final boolean[] wanted;

  /** For each target, the unit of its misses. It is fixed, so that no point gains by its spread. */
  private final double[] scales;

  /** Takes its units from a point that has results. */
  Preference(CandidatePool pool, List<Integer> targets, Candidate reference) {
    this(pool, targets, new double[pool.problem().targets().size()]);
    Arrays.fill(scales, 1);
    for (KeyValue key : reference.at(pool.allowance().first())) {
      scales[key.target()] = key.room() > 0 ? key.room() : key.isChance() ? 0.01 : 0.1;
    }
  }

  private Preference(CandidatePool pool, List<Integer> targets, double[] scales) {
    this.pool = pool;
    this.all = pool.problem().targets();
    this.targets = targets;
    this.scales = scales;
    wanted = new boolean[all.size()];
    targets.forEach(place -> wanted[place] = true);
  }

  /** The same for other targets. */
  Preference only(List<Integer> others) {
    return new Preference(pool, others, scales);
  }

  /** The places of its targets that can be missed. */
  List<Integer> constraints() {
    return targets.stream().filter(place -> !all.get(place).isGoal()).toList();
  }

  boolean hasGoal() {
    return constraints().size() < targets.size();
  }

  boolean isConstraint(KeyValue key) {
    return wanted[key.target()] && !all.get(key.target()).isGoal();
  }

  /** What a goal's value is multiplied by to give a cost; 0 for any other key. */
  double sign(KeyValue key) {
    Target target = all.get(key.target());
    boolean counts = wanted[key.target()] && target.isGoal();
    return !counts ? 0 : (target.kind() == Target.Kind.HIGHEST ? -1 : 1) / scale(key);
  }

  double scale(KeyValue key) {
    return scale(key.target());
  }

  double scale(int target) {
    return scales[target];
  }

  /** How far inside its band a key has to be, given its noise after so many trials. */
  double depth(KeyValue key, long trials) {
    if (key.solved() != null) {
      return 0;
    }
    double fresh = noiseAfter(key, trials, pool.allowance().toConfirm());
    double own = noiseAfter(key, trials, pool.allowance().most());
    double needed = TO_CONFIRM * fresh + 2 * Math.sqrt(own * own + fresh * fresh);
    return Math.max(LEAST_DEPTH * key.room(), Math.min(MOST_DEPTH * key.room(), needed));
  }

  private static double noiseAfter(KeyValue key, long trials, long others) {
    return key.noise() * Math.sqrt((double) trials / others);
  }

  /** Whether a point meets the targets, by its first so many trials. */
  Verdict status(Candidate one, long atMost) {
    List<KeyValue> keys = one.at(atMost);
    long trials = Math.min(atMost, one.trials());
    Verdict status = one.isKnown() ? Verdict.PASS : Verdict.FAIL;
    for (KeyValue key : keys) {
      status = isConstraint(key) ? status.worse(status(key, trials)) : status;
    }
    return unreached(keys) > 0 ? Verdict.FAIL : status;
  }

  Verdict status(Candidate one) {
    return status(one, Long.MAX_VALUE);
  }

  Verdict status(KeyValue key, long trials) {
    if (key.solved() != null) {
      return key.solved() == Verdict.PASS ? Verdict.PASS : Verdict.FAIL;
    }
    boolean last = trials >= pool.allowance().most();
    double miss = key.miss(key.value());
    if (key.room() == 0) {
      // Trials can't show that two numbers are equal, only that nothing tells them apart.
      boolean apart = miss > SURE * key.noise();
      boolean clear = miss < -2 * TO_CONFIRM * key.noise();
      return apart ? Verdict.FAIL : last || clear ? Verdict.PASS : Verdict.UNDECIDED;
    }
    double depth = depth(key, trials);
    if (last || 5 * key.noise() <= depth) {
      return miss + depth <= 0 ? Verdict.PASS : Verdict.FAIL;
    } else if (Math.abs(miss + depth) <= SURE * key.noise()) {
      return Verdict.UNDECIDED;
    }
    return miss + depth <= 0 ? Verdict.PASS : Verdict.FAIL;
  }

  boolean meets(Candidate one) {
    return status(one) == Verdict.PASS;
  }

  /** Whether it meets them, or is inside every band by too little for the trials to be sure. */
  boolean looksInside(Candidate one) {
    return meets(one)
        || (!one.isExact()
            && loss(one) < UNREACHED
            && one.latest().stream().filter(this::isConstraint).noneMatch(KeyValue::misses));
  }

  /** Whether it looks inside, or is outside by too little for the trials to be sure. */
  boolean mayBeInside(Candidate one) {
    return meets(one)
        || (loss(one) < UNREACHED
            && one.latest().stream()
                .filter(this::isConstraint)
                .noneMatch(Preference::surelyMisses));
  }

  private static boolean surelyMisses(KeyValue key) {
    return key.solved() != null
        ? key.solved() != Verdict.PASS
        : key.miss(key.value()) > SURE * key.noise();
  }

  /** Whether it meets them, or would if each key were a standard error better. */
  boolean nearlyMeets(Candidate one) {
    return meets(one) || (!one.isExact() && looksInside(one) && loss(one, Long.MAX_VALUE, -1) == 0);
  }

  private long unreached(List<KeyValue> keys) {
    return targets.stream()
        .filter(place -> keys.stream().noneMatch(key -> key.target() == place))
        .count();
  }

  /** The sum of the squared misses, with each key taken to be so many standard errors worse. */
  double loss(Candidate one, long atMost, double errors) {
    List<KeyValue> keys = one.at(atMost);
    long trials = Math.min(atMost, one.trials());
    double loss = UNREACHED * (one.isKnown() ? (double) unreached(keys) : targets.size() + 1.0);
    for (KeyValue key : keys) {
      if (isConstraint(key)) {
        double miss = key.miss(key.value()) + depth(key, trials) + errors * key.noise();
        loss += miss > 0 ? miss * miss / (scale(key) * scale(key)) : 0;
      }
    }
    return loss;
  }

  double loss(Candidate one) {
    return loss(one, Long.MAX_VALUE, 0);
  }

  /** The goals' worst keys added up, each so many standard errors worse. Lower is better. */
  double cost(Candidate one, long atMost, double errors) {
    Map<Integer, Double> worst = new HashMap<>();
    for (KeyValue key : one.at(atMost)) {
      if (sign(key) != 0) {
        double cost = sign(key) * key.value() + errors * key.noise() / scale(key);
        worst.merge(key.target(), cost, Math::max);
      }
    }
    return worst.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The best first, by so many trials, with each key so many standard errors worse. */
  List<Candidate> ranked(List<Candidate> some, long atMost, double errors) {
    record Mark(Candidate one, boolean misses, double loss, double cost) {}
    return some.stream()
        .map(
            one -> {
              boolean misses = status(one, atMost) != Verdict.PASS;
              double loss = misses ? loss(one, atMost, errors) : 0;
              return new Mark(one, misses, loss, cost(one, atMost, errors));
            })
        .sorted(
            Comparator.comparing(Mark::misses)
                .thenComparingDouble(Mark::loss)
                .thenComparingDouble(Mark::cost)
                .thenComparing(Mark::one, Candidate.SMALLEST_CHANGE))
        .map(Mark::one)
        .toList();
  }

  /** The best first, by all their trials. A point that has had few doesn't get there by luck. */
  List<Candidate> ranked(List<Candidate> some) {
    return ranked(some, Long.MAX_VALUE, 2);
  }

  /** Of the points that meet the targets, the one that is farthest inside them. */
  Optional<Candidate> safest() {
    return pool.known().stream()
        .filter(this::meets)
        .min(
            Comparator.comparingDouble(
                one ->
                    one.latest().stream()
                        .filter(this::isConstraint)
                        .mapToDouble(key -> (key.miss(key.value()) + key.noise()) / scale(key))
                        .max()
                        .orElse(0)));
  }

  /** The smallest changes among these, of which none repeats an earlier one. */
  List<Candidate> differentWays(List<Candidate> some) {
    List<Candidate> ways = new ArrayList<>();
    for (Candidate one : some.stream().sorted(Candidate.SMALLEST_CHANGE).toList()) {
      if (ways.size() < MOST_WAYS
          && ways.stream().noneMatch(way -> one.repeats(way, pool.problem().knobs()))) {
        ways.add(one);
      }
    }
    return ways;
  }

  /** The same, among all the points known to meet the targets. */
  List<Candidate> differentWays() {
    return differentWays(pool.known().stream().filter(this::meets).toList());
  }

  /** Whether a way that moves so many knobs could be among those offered. */
  static boolean hasPlaceFor(int knobs, List<Candidate> ways) {
    return ways.size() < MOST_WAYS || knobs <= ways.get(MOST_WAYS - 1).moved().size();
  }
}
