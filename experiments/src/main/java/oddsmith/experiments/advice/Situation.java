package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import oddsmith.engine.exact.mdp.DecisionState;
import oddsmith.engine.types.Datum;

/** A position in which a seat has two or more options. */
final class Situation {
  /** Its place among a solved game's positions, or the number of the sample that it is from. */
  final int number;

  final Facts facts;
  final List<Datum> options;

  /** For each option, how much less of the goal it brings than the best does. */
  final double[] losses;

  /** For each option, the chance that the habit takes it. */
  final double[] habit;

  /** How much it counts for in a fit. */
  final double weight;

  /** Makes situations that share what they can. */
  static final class Pool {
    private final Facts.Pool facts = new Facts.Pool();
    private final Map<List<Datum>, List<Datum>> offers = new HashMap<>();

    /** Its weight is how often a game comes to it. */
    Situation of(int number, DecisionState state, ToDoubleFunction<DecisionState.Option> loss) {
      List<DecisionState.Option> options = state.options();
      return new Situation(
          number,
          facts.of(state.variables()),
          offers.computeIfAbsent(
              options.stream().map(DecisionState.Option::value).toList(), same -> same),
          options.stream().mapToDouble(loss).toArray(),
          options.stream().mapToDouble(DecisionState.Option::habit).toArray(),
          state.reached());
    }
  }

  private Situation(
      int number,
      Facts facts,
      List<Datum> options,
      double[] losses,
      double[] habit,
      double weight) {
    this.number = number;
    this.facts = facts;
    this.options = options;
    this.losses = losses;
    this.habit = habit;
    this.weight = weight;
  }

  double habitLoss() {
    double loss = 0;
    for (int option = 0; option < losses.length; option++) {
      loss += habit[option] * losses[option];
    }
    return loss;
  }

  /** The chance that the habit takes an option that loses something. */
  double habitErrs() {
    double chance = 0;
    for (int option = 0; option < losses.length; option++) {
      chance += losses[option] > 0 ? habit[option] : 0;
    }
    return chance;
  }

  /** What choosing at random loses: 0 only if all the options tie. */
  double stake() {
    double sum = 0;
    for (double loss : losses) {
      sum += loss;
    }
    return sum / losses.length;
  }

  /** The place of the option that loses least; of equals, the one that the habit likes most. */
  int best() {
    int best = 0;
    for (int option = 1; option < losses.length; option++) {
      if (losses[option] < losses[best]
          || (losses[option] == losses[best] && habit[option] > habit[best])) {
        best = option;
      }
    }
    return best;
  }

  static double meanOptions(List<Situation> met) {
    double weights = met.stream().mapToDouble(one -> one.weight).sum();
    return weights == 0
        ? met.get(0).options.size()
        : met.stream().mapToDouble(one -> one.weight * one.options.size()).sum() / weights;
  }

  /** The options that are offered at least so many times, and lose whenever any option does. */
  static List<Datum> neverRight(List<Situation> met, int fewest) {
    Map<Datum, Integer> offers = new LinkedHashMap<>();
    Set<Datum> right = new HashSet<>();
    for (Situation one : met) {
      for (int option = 0; option < one.losses.length && one.stake() > 0; option++) {
        offers.merge(one.options.get(option), 1, Integer::sum);
        if (one.losses[option] == 0) {
          right.add(one.options.get(option));
        }
      }
    }
    offers.entrySet().removeIf(one -> one.getValue() < fewest || right.contains(one.getKey()));
    return List.copyOf(offers.keySet());
  }

  /**
   * Options that are sometimes right and sometimes wrong, and that can all go and leave a best
   * option everywhere. Those that are right least often go first.
   */
  static List<Datum> neverNeeded(List<Situation> met) {
    Set<Set<Datum>> answers = new LinkedHashSet<>();
    Map<Datum, Integer> timesRight = new LinkedHashMap<>();
    Set<Datum> wrong = new HashSet<>();
    for (Situation one : met) {
      Set<Datum> best = new LinkedHashSet<>();
      for (int option = 0; option < one.losses.length; option++) {
        (one.losses[option] == 0 ? best : wrong).add(one.options.get(option));
      }
      answers.add(best);
      if (one.stake() > 0) {
        best.forEach(option -> timesRight.merge(option, 1, Integer::sum));
      }
    }
    List<Datum> spare = new ArrayList<>();
    for (Datum option :
        timesRight.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList()) {
      spare.add(option);
      if (!wrong.contains(option) || answers.stream().anyMatch(spare::containsAll)) {
        spare.remove(option);
      }
    }
    return spare;
  }

  /** The options that are offered every time, and never lose anything. */
  static List<Datum> alwaysRight(List<Situation> met) {
    Set<Datum> left = new LinkedHashSet<>(met.get(0).options);
    for (Situation one : met) {
      left.removeIf(
          option -> !one.options.contains(option) || one.losses[one.options.indexOf(option)] > 0);
    }
    return List.copyOf(left);
  }

  /**
   * At most so many that stand for them all, by systematic sampling in proportion to what is at
   * stake, with Horvitz-Thompson weights.
   */
  static List<Situation> sample(List<Situation> all, ToDoubleFunction<Situation> visits, int most) {
    double[] sizes = all.stream().mapToDouble(s -> visits.applyAsDouble(s) * s.stake()).toArray();
    boolean few = Arrays.stream(sizes).filter(size -> size > 0).count() <= most;
    double step = Arrays.stream(sizes).sum() / most;
    List<Situation> kept = new ArrayList<>();
    double passed = step / 2;
    for (int place = 0; place < sizes.length; place++) {
      Situation one = all.get(place);
      passed += sizes[place];
      if (sizes[place] > 0 && (few || passed >= step)) {
        double weight = (few ? sizes[place] : Math.max(step, sizes[place])) / one.stake();
        kept.add(new Situation(one.number, one.facts, one.options, one.losses, one.habit, weight));
        passed %= step;
      }
    }
    return kept;
  }
}
