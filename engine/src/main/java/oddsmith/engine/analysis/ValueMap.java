package oddsmith.engine.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A map to abstract values that is cheap to copy and to join, as the analysis does at every branch.
 * Its copies share one numbering of the keys, and each is only an array.
 */
final class ValueMap<K> {
  private final Map<K, Integer> numbers;
  private final List<K> keys;
  private @Nullable AbstractValue[] values;
  private int size;

  ValueMap() {
    numbers = new HashMap<>();
    keys = new ArrayList<>();
    values = new AbstractValue[0];
  }

  ValueMap(ValueMap<K> original) {
    numbers = original.numbers;
    keys = original.keys;
    values = Arrays.copyOf(original.values, keys.size());
    size = original.size;
  }

  int size() {
    return size;
  }

  @Nullable AbstractValue get(K key) {
    Integer number = numbers.get(key);
    return number == null ? null : at(number);
  }

  AbstractValue getOrDefault(K key, AbstractValue absent) {
    AbstractValue value = get(key);
    return value == null ? absent : value;
  }

  void put(K key, AbstractValue value) {
    Integer number = numbers.putIfAbsent(key, keys.size());
    if (number == null) {
      number = keys.size();
      keys.add(key);
    }
    set(number, value);
  }

  /** In the order that the keys were first met, by any of the copies. */
  void forEach(BiConsumer<K, AbstractValue> visitor) {
    for (int number = 0; number < values.length; number++) {
      AbstractValue value = values[number];
      if (value != null) {
        visitor.accept(keys.get(number), value);
      }
    }
  }

  void replaceAll(BiFunction<K, AbstractValue, AbstractValue> change) {
    for (int number = 0; number < values.length; number++) {
      AbstractValue value = values[number];
      if (value != null) {
        values[number] = change.apply(keys.get(number), value);
      }
    }
  }

  /**
   * Joins each value with that of a copy. See {@link AbstractValue#join}.
   *
   * @param absent stands for a value that only one side has; if null, that value is kept as it is
   */
  void join(ValueMap<K> other, @Nullable AbstractValue absent, double share, boolean byChance) {
    for (int number = 0; number < keys.size(); number++) {
      AbstractValue mine = at(number);
      AbstractValue theirs = other.at(number);
      if (mine != null && (theirs != null || absent != null)) {
        values[number] = mine.join(Objects.requireNonNullElse(theirs, absent), share, byChance);
      } else if (theirs != null) {
        set(number, absent == null ? theirs : absent.join(theirs, share, byChance));
      }
    }
  }

  private @Nullable AbstractValue at(int number) {
    return number < values.length ? values[number] : null;
  }

  private void set(int number, AbstractValue value) {
    if (number >= values.length) {
      values = Arrays.copyOf(values, 2 * number + 8);
    }
    size += values[number] == null ? 1 : 0;
    values[number] = value;
  }
}
