package oddsmith.engine.program;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What one lowering worked out before any trial, by the piece of syntax that asked for it: each
 * setting and constant, each size and inferred type, and the heads of each set of rows. Two
 * lowerings of a scenario differ only as these do. Nothing is added once the lowering is over.
 */
public final class StaticValues {
  private final IdentityHashMap<Object, Object> bySite = new IdentityHashMap<>();

  /** A site that is given two different values has none that another lowering could agree with. */
  public void put(Object site, Object value) {
    bySite.merge(site, value, (first, second) -> first.equals(second) ? first : new Object());
  }

  /** The value at a site, if it has one of this class. */
  public <T> Optional<T> get(Object site, Class<T> type) {
    return Optional.ofNullable(bySite.get(site)).filter(type::isInstance).map(type::cast);
  }

  /** Whether the others have every one of these. */
  boolean holdIn(StaticValues others) {
    for (Map.Entry<Object, Object> entry : bySite.entrySet()) {
      if (!entry.getValue().equals(others.bySite.get(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }
}
