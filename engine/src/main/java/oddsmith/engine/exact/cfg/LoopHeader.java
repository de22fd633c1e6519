package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import oddsmith.engine.exact.weights.Budget;
import oddsmith.engine.source.Span;
import org.jspecify.annotations.Nullable;

/** The start of each iteration of a loop, whose other instructions follow it up to {@link #end}. */
public final class LoopHeader extends Instruction {
  private final Span span;

  /** For a counted loop, its counter and its last value; otherwise empty. */
  private final CellExpr[] ends;

  int end;
  boolean diceFree;
  private @Nullable BitSet controlCells;

  LoopHeader(Span span, CellExpr... ends) {
    super(false);
    this.span = span;
    this.ends = ends;
  }

  public Span span() {
    return span;
  }

  /** Whether it is a {@code for} loop, which always ends and never meets a state again. */
  public boolean isCounted() {
    return ends.length > 0;
  }

  /** How many turns a counted loop has after the one that starts with this memory. */
  public long turnsToCome(int[] memory) {
    return Math.abs((long) ends[0].value(memory) - ends[1].value(memory));
  }

  /** Whether it rolls nothing, so that each state can simply be run through it. */
  public boolean isDiceFree() {
    return diceFree;
  }

  public int end() {
    return end;
  }

  @Override
  boolean isMergePoint() {
    return !diceFree;
  }

  /** The backward slice of the loop's branches: the cells that can affect which way it goes. */
  BitSet controlCells(Instruction[] instructions, int here, Budget budget) {
    if (controlCells != null) {
      return controlCells;
    }
    BitSet cells = new BitSet();
    int known = -1;
    while (cells.cardinality() > known) {
      known = cells.cardinality();
      budget.spend(end - here, 4 + cells.length() / 64);
      for (int i = end - 1; i > here; i--) {
        boolean passesOnToThem =
            instructions[i].isDeterministic() && instructions[i].writes.intersects(cells);
        cells.or(passesOnToThem ? instructions[i].reads : instructions[i].controlInputs);
      }
    }
    controlCells = cells;
    return cells;
  }
}
