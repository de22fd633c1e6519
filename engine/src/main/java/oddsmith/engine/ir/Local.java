package oddsmith.engine.ir;

import java.util.List;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** A variable that holds one number, for one call of a routine. It is set before it is read. */
public final class Local implements Expr {
  private final String name;
  private final Range range;
  private final @Nullable Type type;

  /**
   * Makes a variable.
   *
   * @param name the designer's name for it, or empty for a working value
   * @param range what its type allows
   */
  public Local(String name, Range range) {
    this(name, range, null);
  }

  public Local(String name, Range range, @Nullable Type type) {
    this.type = type;
    this.name = name;
    this.range = range;
  }

  public String name() {
    return name;
  }

  /** Its type in the pack, to word its value by. Every named variable has one, as lowered. */
  public @Nullable Type type() {
    return type;
  }

  public Range range() {
    return range;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visitLocal(this);
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public String toString() {
    return name + "@" + Integer.toHexString(hashCode() & 0xFFF);
  }
}
