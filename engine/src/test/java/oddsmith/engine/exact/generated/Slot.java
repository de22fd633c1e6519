package oddsmith.engine.exact.generated;

import java.util.ArrayList;
import java.util.List;

/** Where a variable, field or item lives. */
record Slot(List<Object> holder, int index) {
  static Slot holding(Object value) {
    return new Slot(new ArrayList<>(List.of(copy(value))), 0);
  }

  @SuppressWarnings("unchecked")
  static List<Object> parts(Object value) {
    return (List<Object>) value;
  }

  static Object copy(Object value) {
    if (value instanceof Integer) {
      return value;
    }
    List<Object> copy = new ArrayList<>();
    parts(value).forEach(part -> copy.add(copy(part)));
    return copy;
  }

  Object get() {
    return copy(holder.get(index));
  }

  /** The items themselves, to be changed in place. */
  List<Object> items() {
    return parts(holder.get(index));
  }

  Slot part(int place) {
    if (place < 0 || place >= items().size()) {
      throw new Playthrough.Fault("out of range");
    }
    return new Slot(items(), place);
  }

  /** Overwrites part by part, so that a {@code ref} to a part stays good. */
  void set(Object value) {
    if (value instanceof Integer || items().size() != parts(value).size()) {
      holder.set(index, copy(value));
      return;
    }
    for (int place = 0; place < items().size(); place++) {
      part(place).set(parts(value).get(place));
    }
  }
}
