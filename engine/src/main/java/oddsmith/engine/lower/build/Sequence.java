package oddsmith.engine.lower.build;

import java.util.Objects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** An array or list, seen as items numbered from 1. */
public final class Sequence {
  private final Type type;
  private final Place start;
  private final Span span;

  /** Pins the cells' place, since it is used more than once. */
  public Sequence(Value.Cells cells, IrBuilder code, Span span) {
    this.type = cells.type();
    this.start = code.pin(cells.place());
    this.span = span;
  }

  public Type itemType() {
    return Objects.requireNonNull(Types.itemOf(type));
  }

  public boolean isList() {
    return type instanceof Type.ListType;
  }

  public int capacity() {
    return Types.capacityOf(type);
  }

  /** How many cells it takes. */
  public int cells() {
    return type.size();
  }

  public Place start() {
    return start;
  }

  public Expr size() {
    return isList()
        ? FoldingBuilder.load(start, new Range(0, capacity()))
        : FoldingBuilder.number(capacity());
  }

  /** The place of an item whose number is known to be in range. */
  public Place placeOf(Expr number) {
    return FoldingBuilder.item(
        isList() ? FoldingBuilder.after(start, Expr.ONE, span) : start,
        number,
        1,
        itemType().size(),
        span);
  }

  public Value item(Expr number) {
    return Value.at(itemType(), placeOf(number), false);
  }

  public Expr cellsOf(Expr items) {
    return FoldingBuilder.binary(
        Op.SAFE_MULTIPLY, items, FoldingBuilder.number(itemType().size()), span);
  }

  /** The number, which fails unless there is such an item. */
  public Expr checked(Expr number, String name, Span where) {
    return FoldingBuilder.rangeCheck(number, Expr.ONE, size(), outOfRange(name, where));
  }

  public static Fault outOfRange(String name, Span where) {
    return v ->
        Diagnostic.error(
            where,
            "index "
                + v[0]
                + " is out of range: `"
                + name
                + "` "
                + (v[2] == 0 ? "is empty" : "has items 1 to " + v[2]));
  }
}
