package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/**
 * Searches a {@link LocalModel} in place of the game, which costs no trials. It is iterated local
 * search on whole numbers, so bands, words and the count of knobs moved need no smoothing.
 */
final class Surrogate {
  private static final int MOST_SWEEPS = 25;
  private static final int MOST_KICKS = 40;
  private static final int KICKS_TIMES_SIZE = 20_000;

  /** A miss counts for this much more than a goal. */
  private static final double PENALTY = 1000;

  /** The part of the model's noise that a step as long as its probes is charged. */
  private static final double RIDGE = 0.25;

  private static final double USUALLY_FORGONE = Math.sqrt(1.0 / 8);

  /** A point, and how good the model thinks it is. Lower is better. */
  record Guess(List<Integer> levels, double score) {}

  private final List<Knob> knobs;
  private final Map<Integer, ResponseCurve> curves;
  private final List<Integer> anchor;
  private final KeyValue[] keys;
  private final double[] atAnchor;
  private final double[] depths;
  private final double[] weights;
  private final double[] signs;
  private final boolean hasGoal;
  private double ridge;
  private double ofMoving;
  private final double spare;

  /**
   * Pins the model to what is known at a point that it covers.
   *
   * @param deeper how much of the rest of each band's room to aim inside it by
   * @param bold whether long steps go free, however noisy the model is
   */
  Surrogate(
      CandidatePool pool,
      Preference preference,
      LocalModel model,
      Candidate at,
      double deeper,
      boolean bold) {
    knobs = pool.problem().knobs();
    curves = model.curves();
    anchor = at.levels();
    hasGoal = preference.hasGoal();
    int size = model.keys().size();
    keys = new KeyValue[size];
    atAnchor = new double[size];
    depths = new double[size];
    weights = new double[size];
    signs = new double[size];
    List<KeyValue> latest = at.latest();
    double spare = 1;
    for (int place = 0; place < size; place++) {
      KeyValue fitted = model.keys().get(place);
      KeyValue key = latest.stream().filter(fitted::isSameKey).findFirst().orElse(fitted);
      keys[place] = key;
      double linked = ResponseCurve.linked(key);
      atAnchor[place] = key.isChance() ? StrictMath.exp(linked) : linked;
      signs[place] = preference.sign(key);
      if (preference.isConstraint(key)) {
        double depth = preference.depth(key, at.trials());
        double scale = preference.scale(key);
        depths[place] = depth + deeper * (key.room() - depth);
        weights[place] = 1 / (scale * scale);
        spare = Math.min(spare, (depths[place] - depth) / scale);
        ridge += RIDGE * fitted.noise() * fitted.noise() * weights[place];
      }
    }
    ridge = hasGoal || bold ? 0 : ridge;
    this.spare = hasGoal ? 0 : spare;
    forgoing(USUALLY_FORGONE);
  }

  /** Leaves a knob where it was at the price of this part of the depth that is to spare. */
  Surrogate forgoing(double part) {
    ofMoving = 1e-9 + part * spare * part * spare;
    return this;
  }

  /** The best points found, from the best. */
  List<Guess> best(Random random) {
    List<Integer> free = List.copyOf(curves.keySet());
    Map<List<Integer>, Guess> found = new LinkedHashMap<>();
    Guess best = descend(anchor, free);
    found.put(best.levels(), best);
    int kicks = Math.min(MOST_KICKS, 2 + KICKS_TIMES_SIZE / (1 + free.size() * keys.length));
    for (int kick = 0; kick < kicks && !free.isEmpty(); kick++) {
      int knob = free.get(random.nextInt(free.size()));
      List<Integer> moves = curve(knob).movesFrom(best.levels().get(knob));
      List<Integer> from = new ArrayList<>(best.levels());
      boolean back = random.nextInt(3) == 0 && curve(knob).covers(knobs.get(knob).start());
      from.set(knob, back ? knobs.get(knob).start() : moves.get(random.nextInt(moves.size())));
      // The others make up for the kick first, or it would just be taken back.
      Guess pinned = descend(from, free.stream().filter(other -> other != knob).toList());
      Guess let = descend(pinned.levels(), free);
      found.put(pinned.levels(), pinned);
      found.put(let.levels(), let);
      best = let.score() < best.score() ? let : best;
    }
    return found.values().stream().sorted(Comparator.comparingDouble(Guess::score)).toList();
  }

  /** What it thinks of the anchor itself. */
  double scoreOfAnchor() {
    return descend(anchor, List.of()).score();
  }

  /** Moves these knobs one at a time until none helps. */
  Guess descend(List<Integer> from, List<Integer> free) {
    List<Integer> levels = new ArrayList<>(from);
    double[] state = atAnchor.clone();
    for (int knob : curves.keySet()) {
      apply(state, curve(knob).at(anchor.get(knob)), true);
      apply(state, curve(knob).at(levels.get(knob)), false);
    }
    boolean moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
      moved = false;
      for (int knob : free) {
        int level = levels.get(knob);
        apply(state, curve(knob).at(level), true);
        levels.set(knob, bestLevel(state, knob, level));
        apply(state, curve(knob).at(levels.get(knob)), false);
        moved |= levels.get(knob) != level;
      }
    }
    double[] none = Arrays.stream(keys).mapToDouble(key -> key.isChance() ? 1 : 0).toArray();
    double score = score(state, none);
    for (int knob : curves.keySet()) {
      score += price(knob, levels.get(knob));
    }
    return new Guess(List.copyOf(levels), score);
  }

  private int bestLevel(double[] without, int knob, int now) {
    ResponseCurve curve = curve(knob);
    int best = now;
    double least = score(without, curve.at(now)) + price(knob, now);
    for (int level : curve.movesFrom(now)) {
      double score = score(without, curve.at(level)) + price(knob, level);
      if (score < least - 1e-13 * Math.abs(least)) {
        least = score;
        best = level;
      }
    }
    return best;
  }

  private ResponseCurve curve(int knob) {
    return Objects.requireNonNull(curves.get(knob));
  }

  private void apply(double[] state, double[] effect, boolean undo) {
    for (int place = 0; place < state.length; place++) {
      if (keys[place].isChance()) {
        state[place] *= undo ? 1 / effect[place] : effect[place];
      } else {
        state[place] += undo ? -effect[place] : effect[place];
      }
    }
  }

  private double price(int knob, int level) {
    double step = (level - anchor.get(knob)) / (double) curve(knob).reach();
    Knob moved = knobs.get(knob);
    return (moved.ordered() ? ridge * step * step : 0)
        + (moved.moves(level) ? ofMoving * (1 + moved.distance(level) / 2) : 0);
  }

  private double score(double[] state, double[] effect) {
    double loss = 0;
    double cost = 0;
    double worst = Double.NEGATIVE_INFINITY;
    for (int place = 0; place < state.length; place++) {
      KeyValue key = keys[place];
      double odds = state[place] * effect[place];
      double value = key.isChance() ? odds / (1 + odds) : state[place] + effect[place];
      if (signs[place] == 0) {
        double miss = key.miss(value) + depths[place];
        loss += miss > 0 ? weights[place] * miss * miss : 0;
        continue;
      }
      worst = Math.max(worst, signs[place] * value);
      if (place + 1 == keys.length || keys[place + 1].target() != key.target()) {
        cost += worst;
        worst = Double.NEGATIVE_INFINITY;
      }
    }
    return hasGoal ? PENALTY * loss + cost : loss;
  }
}
