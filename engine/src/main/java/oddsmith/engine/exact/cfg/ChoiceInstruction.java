package oddsmith.engine.exact.cfg;

import java.util.List;
import oddsmith.engine.ir.Stmt;

/** Lets a policy remove options from a list. */
public final class ChoiceInstruction extends Instruction {
  /** Makes the choices. It may read any cell of the storage that the list lies in. */
  public interface Policy {
    void narrow(int seat, int[] memory, int list);
  }

  /** Leaves every choice to the habit. */
  public static final Policy HABIT = (seat, memory, list) -> {};

  /** The same, in a graph that is to be searched for a policy, and so marks where habits end. */
  public static final Policy UNKNOWN = (seat, memory, list) -> {};

  /**
   * Something that holds wherever an instruction is reached, and tells it from other copies of its
   * statement.
   *
   * @param owner the counter of an unrolled loop, or an inlined call, whose value is 1
   */
  public record Context(Object owner, int value) {}

  /** Where a habit has settled on an option. It does nothing. */
  public static final class Settled extends Instruction {
    private final CellExpr[] chosen;

    Settled(CellExpr[] chosen) {
      super(true);
      this.chosen = chosen;
      dependsOn(chosen);
    }

    /** The cells of what was chosen; none if it is a very large value. */
    public int[] chosen(int[] memory) {
      int[] cells = new int[chosen.length];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = chosen[i].value(memory);
      }
      return cells;
    }
  }

  private final Stmt.Choose written;
  private final List<Context> context;
  private final CellExpr seat;
  private final CellExpr list;
  private final Policy policy;

  ChoiceInstruction(
      Stmt.Choose written,
      List<Context> context,
      CellExpr seat,
      CellRange list,
      CellRange storage,
      Policy policy) {
    super(true);
    this.written = written;
    this.context = context;
    this.seat = seat;
    this.list = list.address();
    this.policy = policy;
    dependsOn(seat);
    readsAll(storage);
    writesTo(list, false);
    controlInputs.or(reads);
  }

  public Stmt.Choose written() {
    return written;
  }

  public List<Context> context() {
    return context;
  }

  public int seat(int[] memory) {
    return seat.value(memory);
  }

  /** The address of the list of options. */
  public int list(int[] memory) {
    return list.value(memory);
  }

  @Override
  public int take(int[] memory, int here) {
    int address = list(memory);
    if (memory[address] > 1) {
      policy.narrow(seat(memory), memory, address);
    }
    return here + 1;
  }
}
