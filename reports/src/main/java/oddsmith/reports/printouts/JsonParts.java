package oddsmith.reports.printouts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.Version;
import oddsmith.engine.program.Setting;
import oddsmith.experiments.results.Numbers;
import oddsmith.experiments.stats.IntervalEstimate;
import oddsmith.experiments.store.Json;
import org.jspecify.annotations.Nullable;

/** The groups of keys that many JSON objects share. */
final class JsonParts {
  private JsonParts() {}

  /** Opens every top-level object. The pack is a hash of its rules. */
  record Header(int schema, String version, @Nullable String pack) implements Json.Inline {
    Header(@Nullable String pack) {
      this(Json.SCHEMA, Version.NUMBER, pack);
    }
  }

  /** Follows a value: the ends of its interval, and its fraction if it is exact. */
  record Interval(double low, double high, @Nullable String fraction) implements Json.Inline {
    Interval(IntervalEstimate estimate) {
      this(
          estimate.low(),
          estimate.high(),
          estimate.fraction() == null ? null : Numbers.fraction(estimate.fraction()));
    }
  }

  /** A value and its interval, as an object of their own. */
  record Score(double value, Interval interval) {
    Score(IntervalEstimate estimate) {
      this(estimate.value(), new Interval(estimate));
    }
  }

  /** For a key that is left out when its list is empty. */
  static <T> @Nullable List<T> unlessEmpty(List<T> list) {
    return list.isEmpty() ? null : list;
  }

  static Map<String, Object> settings(List<Setting> settings) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Setting setting : settings) {
      values.put(setting.name(), setting.value().plain());
    }
    return values;
  }
}
