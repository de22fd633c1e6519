package oddsmith.workbench.folder;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps the few values that were last asked for, and forgets the rest. */
public final class Recent<K, V> {
  private final int most;
  private final Map<K, V> values = new LinkedHashMap<>();

  public Recent(int most) {
    this.most = most;
  }

  /** One value is made at a time, so two who want the same don't both make it. */
  public synchronized V get(K key, Supplier<V> make) {
    V kept = values.remove(key);
    V value = kept != null ? kept : make.get();
    values.put(key, value);
    if (values.size() > most) {
      values.remove(values.keySet().iterator().next());
    }
    return value;
  }
}
