package oddsmith.experiments.tuning;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An additive model of every key on the knobs around one point, from moving one knob at a time on
 * shared luck. A knob that acts through a floor is moved until something happens.
 *
 * @param keys as they are at that point
 * @param curves by the place of the knob
 * @param probes the points that were measured
 * @param isFinest whether no knob could be moved by less
 */
record LocalModel(
    List<KeyValue> keys,
    Map<Integer, ResponseCurve> curves,
    List<Candidate> probes,
    boolean isFinest) {
  private static final int MOST_WORDS_TRIED = 24;
  private static final int MOST_REFUSALS = 3;

  /** Parts of the way to each end of a range, for a model of all of it. */
  private static final double[] SCAN = {0.03, 0.1, 0.25, 0.55, 1};

  /** A knob being moved away from the centre in one direction. */
  private static final class Ray {
    final int knob;
    final int direction;
    long step;
    int wanted;
    long lastChange;
    int refusals;
    List<KeyValue> last;

    Ray(int knob, int direction, long step, int wanted, List<KeyValue> last) {
      this.knob = knob;
      this.direction = direction;
      this.step = step;
      this.wanted = wanted;
      this.last = last;
    }

    /** Takes what a step gave, and says whether to take another. */
    boolean goesOn(Candidate probe, long trials, boolean atEnd) {
      if (!probe.isKnown()) {
        boolean near = step - lastChange <= MOST_REFUSALS;
        step = near ? step + 1 : lastChange + (step - lastChange) / 3;
        return ++refusals <= MOST_REFUSALS;
      }
      List<KeyValue> now = probe.at(trials);
      if (now.equals(last)) {
        step += step - lastChange;
      } else {
        last = now;
        lastChange = step++;
        wanted--;
      }
      return wanted > 0 && !atEnd;
    }
  }

  /**
   * Fits it to steps of this part of each range, or of each positive knob's size if that is less.
   */
  static LocalModel around(
      CandidatePool pool, Candidate centre, List<Integer> free, double radius, long trials) {
    List<KeyValue> keys = centre.at(trials);
    Map<Integer, ResponseCurve> curves = new LinkedHashMap<>();
    List<Ray> rays = new ArrayList<>();
    boolean finest = true;
    for (int place : free) {
      Knob knob = pool.problem().knobs().get(place);
      int level = centre.levels().get(place);
      long step = knob.ordered() ? step(knob, level, radius) : 1;
      finest &= step == 1;
      curves.put(place, new ResponseCurve(knob, level, keys, step > 1));
      if (knob.ordered()) {
        rays.add(new Ray(place, -1, step, step > 1 ? 1 : 2, keys));
        rays.add(new Ray(place, 1, step, step > 1 ? 1 : 2, keys));
      }
    }
    LocalModel model = new LocalModel(keys, curves, new ArrayList<>(), finest);
    model.measure(pool, centre, free, trials, false);
    while (!rays.isEmpty()) {
      model.extend(pool, centre, rays, trials);
    }
    return model;
  }

  /** Fits it to the whole of each range. */
  static LocalModel across(CandidatePool pool, Candidate centre, List<Integer> free, long trials) {
    List<KeyValue> keys = centre.at(trials);
    Map<Integer, ResponseCurve> curves = new LinkedHashMap<>();
    for (int place : free) {
      Knob knob = pool.problem().knobs().get(place);
      curves.put(place, new ResponseCurve(knob, centre.levels().get(place), keys, true));
    }
    LocalModel model = new LocalModel(keys, curves, new ArrayList<>(), false);
    model.measure(pool, centre, free, trials, true);
    return model;
  }

  /** About how many points {@link #across} takes for each knob. */
  static int pointsAcross() {
    return 2 * SCAN.length;
  }

  private static long step(Knob knob, int level, double radius) {
    double levels = knob.size() - 1.0;
    if (knob.isPositive() && knob.size() > 1) {
      double spacing = (knob.number(knob.size() - 1) - knob.number(0)) / levels;
      levels = Math.min(levels, 2 * knob.number(level) / spacing);
    }
    return Math.max(1, Math.round(radius * levels));
  }

  /** Tries the other words of each knob that has words and, if it is wide, scans the others. */
  private void measure(
      CandidatePool pool, Candidate centre, List<Integer> free, long trials, boolean wide) {
    Map<Candidate, Integer> moves = new LinkedHashMap<>();
    for (int place : free) {
      Knob knob = pool.problem().knobs().get(place);
      int level = centre.levels().get(place);
      List<Integer> levels = new ArrayList<>();
      if (!knob.ordered()) {
        IntStream.range(1, Math.min(knob.size(), MOST_WORDS_TRIED + 1))
            .forEach(on -> levels.add((level + on) % knob.size()));
      } else if (wide) {
        for (double part : SCAN) {
          levels.add(level - (int) Math.ceil(part * level));
          levels.add(level + (int) Math.ceil(part * (knob.size() - 1 - level)));
        }
      }
      levels.removeIf(other -> other == level);
      levels.forEach(other -> moves.put(pool.at(centre.with(place, other)), place));
    }
    pool.play(moves.keySet(), trials);
    moves.forEach((probe, place) -> add(place, probe, trials));
  }

  /** Takes one more step along each ray, and drops those that are done. */
  private void extend(CandidatePool pool, Candidate centre, List<Ray> rays, long trials) {
    Map<Ray, Candidate> moves = new LinkedHashMap<>();
    for (Ray ray : rays) {
      int level = centre.levels().get(ray.knob);
      int other = pool.problem().knobs().get(ray.knob).clamp(level + ray.direction * ray.step);
      if (other != level) {
        ray.step = Math.abs(other - level);
        moves.put(ray, pool.at(centre.with(ray.knob, other)));
      }
    }
    pool.play(moves.values(), trials);
    rays.clear();
    moves.forEach(
        (ray, probe) -> {
          add(ray.knob, probe, trials);
          int level = probe.levels().get(ray.knob);
          int last = pool.problem().knobs().get(ray.knob).size() - 1;
          if (ray.goesOn(probe, trials, level == 0 || level == last)) {
            rays.add(ray);
          }
        });
  }

  private void add(int knob, Candidate probe, long trials) {
    ResponseCurve curve = curves.get(knob);
    if (probe.isKnown() && curve != null) {
      curve.measure(probe.levels().get(knob), probe.at(trials));
      probes.add(probe);
    }
  }

  /** Whether it can say anything about a point. */
  boolean covers(Candidate one) {
    return curves.entrySet().stream()
        .allMatch(curve -> curve.getValue().covers(one.levels().get(curve.getKey())));
  }

  /** The middle, over the probes that did anything, of the largest effect in standard errors. */
  double clarity(long trials) {
    double[] effects =
        probes.stream()
            .mapToDouble(probe -> largestEffect(probe.at(trials)))
            .filter(effect -> effect > 0)
            .sorted()
            .toArray();
    return effects.length == 0 ? 0 : effects[effects.length / 2];
  }

  private double largestEffect(List<KeyValue> there) {
    double largest = 0;
    for (int place = 0; place < Math.min(keys.size(), there.size()); place++) {
      double change = Math.abs(there.get(place).value() - keys.get(place).value());
      largest = change == 0 ? largest : Math.max(largest, change / keys.get(place).noise());
    }
    return largest;
  }
}
