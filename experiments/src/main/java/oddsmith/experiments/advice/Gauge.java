package oddsmith.experiments.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A whole number that a player can read off the table: a fact, two of them added or subtracted, or
 * 1 if a fact has a given value.
 *
 * @param sign what the other fact is multiplied by; 0 if there is none
 * @param member the value looked for, where the fact is no number
 */
public record Gauge(String fact, int sign, String other, @Nullable Datum member) {

  private static final int MOST_COMBINED = 4;
  private static final int FEWEST_VALUES_TO_COMBINE = 4;

  long read(Facts facts) {
    long own = facts.get(fact);
    long second = sign == 0 ? 0 : facts.get(other);
    if (own == Facts.UNSEEN || second == Facts.UNSEEN) {
      return Facts.UNSEEN;
    }
    if (member != null) {
      return own == member.scalar() ? 1 : 0;
    }
    return own + sign * second;
  }

  /** The gauges that tell these situations apart, the plainest first, and no two alike. */
  static List<Gauge> of(List<Situation> situations) {
    Map<List<Long>, Gauge> distinct = new LinkedHashMap<>();
    Consumer<Gauge> add =
        gauge -> {
          List<Long> column = situations.stream().map(one -> gauge.read(one.facts)).toList();
          if (column.stream().anyMatch(value -> !value.equals(column.get(0)))) {
            distinct.putIfAbsent(column, gauge);
          }
        };
    List<String> numbers = new ArrayList<>();
    Facts.valuesIn(situations)
        .forEach(
            (name, values) -> {
              Type type = values.iterator().next().type();
              if (type.equals(Type.BOOL)) {
                add.accept(new Gauge(name, 0, "", new Datum(type, 1)));
              } else if (!type.equals(Type.INT)) {
                values.forEach(value -> add.accept(new Gauge(name, 0, "", value)));
              } else {
                Gauge plain = new Gauge(name, 0, "", null);
                add.accept(plain);
                if (values.size() >= FEWEST_VALUES_TO_COMBINE && distinct.containsValue(plain)) {
                  numbers.add(name);
                }
              }
            });
    for (int second = 1; second < Math.min(numbers.size(), MOST_COMBINED); second++) {
      for (int first = 0; first < second; first++) {
        add.accept(new Gauge(numbers.get(first), 1, numbers.get(second), null));
        add.accept(new Gauge(numbers.get(first), -1, numbers.get(second), null));
      }
    }
    return List.copyOf(distinct.values());
  }
}
