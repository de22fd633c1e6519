package oddsmith.engine.exact.cfg;

import java.util.List;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Calls a routine that is summarised instead of inlined: either for its outcomes or, as {@code
 * odds} and {@code average} do, for its mean.
 */
public final class CallInstruction extends Instruction {
  /**
   * Where the caller keeps one of {@link RoutineEffects#shared}. One that isn't read is wholly
   * written.
   */
  record Shared(CellRange cells, boolean read, boolean changed) {}

  private final Routine routine;
  private final CellExpr[] values;
  private final List<Shared> shared;
  private final int target;
  private final @Nullable CellExpr scale;
  private final Span span;

  /**
   * Makes the instruction.
   *
   * @param scale null unless it is the mean that is wanted
   */
  CallInstruction(
      Routine routine,
      CellExpr[] values,
      List<Shared> shared,
      int target,
      @Nullable CellExpr scale,
      Span span) {
    super(false);
    this.routine = routine;
    this.values = values;
    this.shared = shared;
    this.target = target;
    this.scale = scale;
    this.span = span;
    dependsOn(values);
    if (scale != null) {
      dependsOn(scale);
    }
    for (Shared each : shared) {
      if (each.read()) {
        readsAll(each.cells());
      }
      if (each.changed()) {
        writesTo(each.cells(), !each.read());
      }
    }
    writesTo(CellRange.at(target), true);
    controlInputs.or(reads);
  }

  public Routine routine() {
    return routine;
  }

  public Span span() {
    return span;
  }

  public int target() {
    return target;
  }

  public @Nullable CellExpr scale() {
    return scale;
  }

  public int[] values(int[] memory) {
    int[] numbers = new int[values.length];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = values[i].value(memory);
    }
    return numbers;
  }

  /** Where each shared run of cells starts. */
  public int[] addresses(int[] memory) {
    int[] addresses = new int[shared.size()];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = shared.get(i).cells().address().value(memory);
    }
    return addresses;
  }

  /** Whether all that it does is give a result, whose odds depend only on its values. */
  boolean isPlain() {
    return shared.isEmpty() && scale == null;
  }

  @Override
  void follow(SymbolicPath path, int here) {
    Gate[] outputs = path.run.rolls.call(path, this, values);
    if (routine.result() != null) {
      path.store(target, outputs[0]);
    }
    path.goTo(here + 1);
  }

  @Override
  boolean isMergePoint() {
    return true;
  }
}
