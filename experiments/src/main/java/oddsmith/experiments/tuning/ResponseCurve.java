package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What one knob does to each key, measured at some levels and interpolated between them. An effect
 * is added to an amount, and multiplies the odds of a chance, which so stays between 0 and 1.
 */
final class ResponseCurve {
  /** Odds are never multiplied by more than e to this power, so that they stay finite. */
  private static final double MOST_LOG_ODDS = 20;

  private final Knob knob;
  private final List<KeyValue> keys;
  private final int centre;
  private final boolean interpolates;
  private final NavigableMap<Integer, double[]> measured = new TreeMap<>();
  private final Map<Integer, double[]> effects = new HashMap<>();

  /** Takes the keys as they are with the knob at its centre. */
  ResponseCurve(Knob knob, int centre, List<KeyValue> keys, boolean interpolates) {
    this.knob = knob;
    this.keys = keys;
    this.centre = centre;
    this.interpolates = interpolates && knob.ordered();
    measured.put(centre, new double[keys.size()]);
  }

  /** A chance as its log odds, kept off 0 and 1 by a part of its noise. An amount as it is. */
  static double linked(KeyValue key) {
    double pad = Math.max(1e-12, key.noise() * key.noise());
    double room = key.value() <= 0 || key.value() >= 1 ? Math.max(pad, key.noise() / 4) : pad;
    return key.isChance()
        ? StrictMath.log((key.value() + room) / (1 - key.value() + room))
        : key.value();
  }

  /** Adds what the same trials gave with the knob at another level. */
  void measure(int level, List<KeyValue> there) {
    double[] change = new double[keys.size()];
    for (int place = 0; place < change.length; place++) {
      KeyValue key = keys.get(place);
      KeyValue other =
          place < there.size() && there.get(place).isSameKey(key)
              ? there.get(place)
              : there.stream().filter(key::isSameKey).findFirst().orElse(key);
      change[place] = linked(other) - linked(key);
    }
    measured.put(level, change);
  }

  /** How many levels lie between the centre and the farthest that was measured; at least 1. */
  long reach() {
    return Math.max(1, Math.max(measured.lastKey() - centre, centre - measured.firstKey()));
  }

  /** Whether the curve can be trusted at a level: up to twice as far as it was measured. */
  boolean covers(long level) {
    if (!interpolates) {
      return level >= 0 && level < knob.size() && measured.containsKey((int) level);
    }
    return level >= Math.max(0, 2L * measured.firstKey() - centre)
        && level <= Math.min(knob.size() - 1, 2L * measured.lastKey() - centre);
  }

  /** The levels worth trying from this one: the original, those measured, and steps that double. */
  List<Integer> movesFrom(int level) {
    List<Integer> moves = new ArrayList<>(measured.keySet());
    if (interpolates) {
      if (covers(knob.start())) {
        moves.add(knob.start());
      }
      for (long step = 1; step <= 2 * reach(); step *= 2) {
        for (long other : new long[] {level - step, level + step}) {
          if (covers(other)) {
            moves.add((int) other);
          }
        }
      }
    }
    return moves;
  }

  /** The effect on each key, at a level that it covers. */
  double[] at(int level) {
    return effects.computeIfAbsent(level, this::effect);
  }

  private double[] effect(int level) {
    double[] sum = new double[keys.size()];
    List<Integer> knots = knotsFor(level);
    for (int knot : knots) {
      double weight = 1;
      for (int other : knots) {
        weight *= other == knot ? 1 : gap(level, other) / gap(knot, other);
      }
      double[] change = measured.getOrDefault(knot, sum);
      for (int place = 0; place < sum.length; place++) {
        sum[place] += weight * change[place];
      }
    }
    for (int place = 0; place < sum.length; place++) {
      if (keys.get(place).isChance()) {
        sum[place] = StrictMath.exp(Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, sum[place])));
      }
    }
    return sum;
  }

  private double gap(int level, int other) {
    return (double) (knob.number(level) - knob.number(other));
  }

  /** Lagrange's interpolation: a parabola inside three knots, and otherwise a straight line. */
  private List<Integer> knotsFor(int level) {
    Integer below = measured.floorKey(level);
    Integer above = measured.ceilingKey(level);
    if (measured.containsKey(level)) {
      return List.of(level);
    } else if (below == null || above == null) {
      return List.of(centre, below == null ? measured.firstKey() : measured.lastKey());
    }
    return measured.size() == 3 ? List.copyOf(measured.keySet()) : List.of(below, above);
  }
}
