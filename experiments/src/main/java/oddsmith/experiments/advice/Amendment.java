package oddsmith.experiments.advice;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import oddsmith.engine.types.Datum;
import org.jspecify.annotations.Nullable;

/** Adds up what one exception to the habit would change. */
final class Amendment {
  private static final double MOSTLY = 0.8;

  final CardLine line;
  private final Map<Datum, Double> displaced = new LinkedHashMap<>();

  /** By group: the visits on which the habit does otherwise, and what they lose. */
  private final Map<Integer, double[]> totals = new HashMap<>();

  private Amendment(CardLine line) {
    this.line = line;
  }

  /** The group of a situation is the key of its totals. */
  static Amendment of(
      CardLine line,
      List<Situation> situations,
      ToDoubleFunction<Situation> visits,
      ToIntFunction<Situation> group) {
    Amendment amendment = new Amendment(line);
    for (Situation situation : situations) {
      double count = visits.applyAsDouble(situation);
      int place = count > 0 ? CardLine.follow(List.of(line), situation) : -1;
      if (place >= 0) {
        amendment.add(situation, place, count, group.applyAsInt(situation));
      }
    }
    return amendment;
  }

  private void add(Situation situation, int better, double visits, int group) {
    double[] total = totals.computeIfAbsent(group, unused -> new double[2]);
    for (int option = 0; option < situation.habit.length; option++) {
      double taken = visits * situation.habit[option];
      if (taken > 0 && !situation.options.get(option).equals(situation.options.get(better))) {
        total[0] += taken;
        total[1] += taken * (situation.losses[option] - situation.losses[better]);
        displaced.merge(situation.options.get(option), taken, Double::sum);
      }
    }
  }

  double visits() {
    return totals.values().stream().mapToDouble(total -> total[0]).sum();
  }

  double visits(int group) {
    return totals.getOrDefault(group, new double[2])[0];
  }

  double gain(int group) {
    return totals.getOrDefault(group, new double[2])[1];
  }

  double gain() {
    return totals.values().stream().mapToDouble(total -> total[1]).sum();
  }

  /** The option that the habit mostly takes in place of the line's, if one stands out. */
  @Nullable Datum instead() {
    return displaced.entrySet().stream()
        .filter(entry -> entry.getValue() >= MOSTLY * visits())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }
}
