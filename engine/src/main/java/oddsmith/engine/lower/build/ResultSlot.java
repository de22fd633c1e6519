package oddsmith.engine.lower.build;

import java.util.Objects;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** What a routine gives back. Where it isn't declared, the first value given settles its type. */
public final class ResultSlot {
  private final Label exit = new Label();
  private final IrBuilder code;
  private final String name;
  private @Nullable Routine routine;
  private @Nullable Value slot;
  private boolean settled = true;

  public ResultSlot(IrBuilder code, String name) {
    this.code = code;
    this.name = name;
  }

  /** The label that a {@code return} breaks to. */
  public Label exit() {
    return exit;
  }

  /** Lets this routine give a value, of a type not yet known. */
  public void open(Routine owner) {
    routine = owner;
    settled = false;
  }

  /** Fixes the type; null means that there is no value. */
  public void settle(@Nullable Type type) {
    settled = true;
    if (type != null && type.isScalar()) {
      slot = new Value.Scalar(type, new Local("", Types.rangeOf(type)));
    } else if (type != null) {
      Storage cells = new Storage("", Storage.Kind.REFERENCE, type.size());
      Objects.requireNonNull(routine).giveBackThrough(cells);
      slot = new Value.Cells(type, Place.startOf(cells), false);
    }
  }

  public boolean isSettled() {
    return settled;
  }

  public @Nullable Type type() {
    return slot == null ? null : Value.typeOf(slot);
  }

  /** Where the result is; null if there is none. */
  public @Nullable Value value() {
    return slot;
  }

  public @Nullable Local local() {
    return slot instanceof Value.Scalar scalar ? (Local) scalar.expr() : null;
  }

  public ExpectedType want() {
    return slot != null
        ? ExpectedType.of(type())
        : settled ? ExpectedType.NOTHING : ExpectedType.EITHER;
  }

  /** Makes the value the result. Leaving the routine is up to the caller. */
  public void give(Value value, Span span) {
    if (value.equals(Value.Absent.NEVER)) {
      return;
    }
    if (value.equals(Value.Absent.NOTHING)) {
      Type type = type();
      if (type != null) {
        throw new DiagnosticException(
            span,
            "`" + name + "` gives " + TypeErrors.describe(type) + ", but can end here without one",
            "end every way through it with `return` and a value");
      }
      settled = true;
      return;
    }
    if (!settled) {
      settle(Value.typeOf(Conversions.settled(value, span)));
    }
    if (slot == null) {
      throw routine == null
          ? new DiagnosticException(
              span, "a scenario gives no value", "use `report name = ...` to record one")
          : new DiagnosticException(
              span, "`" + name + "` gives no value elsewhere, so it can't give one here");
    }
    code.fill(slot, Conversions.convert(code, value, Objects.requireNonNull(type()), span));
  }
}
