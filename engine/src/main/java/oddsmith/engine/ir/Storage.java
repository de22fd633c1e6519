package oddsmith.engine.ir;

import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** A named run of cells: a piece of state, a fixed table, or a record, array or list of a rule. */
public final class Storage {
  /** Where the cells live. */
  public enum Kind {
    /** Shared by all routines, and zero when a trial starts. */
    STATE,
    /** Shared and never written. */
    CONSTANT,
    /** Shared and never written, but not known to the compiler: each machine is filled with it. */
    SETTING,
    /** Belongs to one call of the one routine that mentions it. Written before it is read. */
    LOCAL,
    /** A parameter that stands for the caller's cells, which the routine only reads. */
    BORROWED,
    /** A parameter that stands for the caller's cells, which the routine may write. */
    REFERENCE
  }

  private String name;
  private final Kind kind;
  private final int size;
  private final int[] contents;
  private final @Nullable Type type;
  private @Nullable Report total;

  public Storage(String name, Kind kind, int size) {
    this(name, kind, size, new int[0], null);
  }

  public Storage(String name, Kind kind, Type type) {
    this(name, kind, type.size(), new int[0], type);
  }

  private Storage(String name, Kind kind, int size, int[] contents, @Nullable Type type) {
    this.type = type;
    this.name = name;
    this.kind = kind;
    this.size = size;
    this.contents = contents;
  }

  public static Storage constant(String name, int[] contents) {
    return new Storage(name, Kind.CONSTANT, contents.length, contents.clone(), null);
  }

  /** The designer's name for it, or empty for a working value. */
  public String name() {
    return name;
  }

  /** Names a rule's working value after the variable that takes it over. */
  public void nameAfter(String variable) {
    if (name.isEmpty() && kind == Kind.LOCAL) {
      name = variable;
    }
  }

  /** Says that it holds this report's running total, and that nothing else depends on it. */
  public void holdTotalOf(Report report) {
    total = report;
  }

  public @Nullable Report total() {
    return total;
  }

  public Kind kind() {
    return kind;
  }

  /** The type of all its cells together. Every named storage has one, as lowered. */
  public @Nullable Type type() {
    return type;
  }

  public int size() {
    return size;
  }

  /** Whether its cells are the same all through a run: a constant or a setting. */
  public boolean isReadOnly() {
    return kind == Kind.CONSTANT || kind == Kind.SETTING;
  }

  public boolean isParameter() {
    return kind == Kind.BORROWED || kind == Kind.REFERENCE;
  }

  /** All the cells of a constant. */
  public int[] contents() {
    return contents.clone();
  }

  /** One cell of a constant. */
  public int constantAt(int offset) {
    return contents[offset];
  }

  @Override
  public String toString() {
    return name + "#" + Integer.toHexString(hashCode() & 0xFFF);
  }
}
