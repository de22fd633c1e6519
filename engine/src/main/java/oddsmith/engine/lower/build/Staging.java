package oddsmith.engine.lower.build;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.StaticValues;
import oddsmith.engine.source.AlreadyReported;
import org.jspecify.annotations.Nullable;

/**
 * Decides which values are static, and which are left to the trial (their binding times).
 *
 * <p>A folding pass works out every static value, and records it. An opening pass lowers the same
 * scenario again with some settings as data, so it can't work out a size that depends on one. It
 * takes each from the folded program instead, and records it as an assumption. Its code then serves
 * any other settings whose folded program has those values too.
 */
public final class Staging {
  private final @Nullable Program folded;
  private final Set<String> opened;
  private final StaticValues values = new StaticValues();
  private final List<OpenProgram.Slot> slots = new ArrayList<>();

  private Staging(@Nullable Program folded, Set<String> opened) {
    this.folded = folded;
    this.opened = opened;
  }

  public static Staging folding() {
    return new Staging(null, Set.of());
  }

  /** For a pass that opens the settings of these names in a program. */
  public static Staging opening(Program folded, Set<String> names) {
    return new Staging(folded, names);
  }

  public boolean isOpening() {
    return folded != null;
  }

  public boolean opens(String name) {
    return opened.contains(name);
  }

  /** A value that the code is built around. The site is the piece of syntax that needs it. */
  public <T> T fix(Object site, Class<T> type, Supplier<T> work) {
    return note(site, folded == null ? work.get() : asFolded(site, type));
  }

  /** The same for a value that either pass can work out, though they might disagree. */
  public <T> T note(Object site, T value) {
    values.put(site, value);
    return value;
  }

  /** In an opening pass, what the folded program has at a site. It isn't assumed. */
  public <T> T asFolded(Object site, Class<T> type) {
    return Objects.requireNonNull(folded)
        .statics()
        .get(site, type)
        .orElseThrow(AlreadyReported::new);
  }

  /** In an opening pass, the folded program's setting of this name. */
  public Setting setting(String name) {
    return Objects.requireNonNull(folded).settings().stream()
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .orElseThrow(AlreadyReported::new);
  }

  public void add(OpenProgram.Slot slot) {
    slots.add(slot);
  }

  public StaticValues values() {
    return values;
  }

  public List<OpenProgram.Slot> slots() {
    return List.copyOf(slots);
  }
}
