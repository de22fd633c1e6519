package oddsmith.engine.ir;

/** A cell of some storage, and the start of whatever lies there. The offset is always in range. */
public record Place(Storage storage, Expr offset) {
  public static Place startOf(Storage storage) {
    return new Place(storage, Expr.ZERO);
  }
}
