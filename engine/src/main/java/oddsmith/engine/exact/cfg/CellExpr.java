package oddsmith.engine.exact.cfg;

import java.util.BitSet;
import java.util.Map;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Fault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.source.Diagnostic;

/** An executable expression tree over numbered cells, with the interval of its values. */
public abstract class CellExpr {
  private static final int CONSTANT = -1;
  private static final int COMPOUND = -2;

  private final StridedInterval interval;
  private final CellExpr[] parts;
  private final boolean mayFail;
  private final int size;

  /** Where it is just a cell, the address; where it is a constant, CONSTANT; otherwise COMPOUND. */
  private final int cell;

  private final int constant;

  private CellExpr(StridedInterval interval, boolean failsItself, CellExpr... parts) {
    this(COMPOUND, interval, failsItself, parts);
  }

  private CellExpr(int cell, StridedInterval interval, boolean failsItself, CellExpr... parts) {
    this.cell = cell;
    constant = (int) interval.low();
    this.interval = interval;
    this.parts = parts;
    boolean fails = failsItself;
    int nodes = 1;
    for (CellExpr part : parts) {
      fails |= part.mayFail;
      nodes += part.size;
    }
    mayFail = fails;
    size = nodes;
  }

  /** Most expressions are a cell or a constant, and are read without a virtual call. */
  public final int value(int[] memory) {
    return cell >= 0 ? memory[cell] : cell == CONSTANT ? constant : evaluate(memory);
  }

  abstract int evaluate(int[] memory);

  /** Its value on a path, in terms of the dice. */
  abstract Gate gate(SymbolicPath path);

  final StridedInterval interval() {
    return interval;
  }

  final boolean mayFail() {
    return mayFail;
  }

  final int size() {
    return size;
  }

  /** Marks every cell that it may read. */
  void markReads(BitSet cells) {
    for (CellExpr part : parts) {
      part.markReads(cells);
    }
  }

  /** Lets a path learn from a condition, before it branches on it. */
  void tighten(SymbolicPath path) {}

  /** Whether it is one of some cells, plus or minus what reads none of them. */
  boolean isOffsetOf(BitSet cells) {
    return cell >= 0 && cells.get(cell);
  }

  final boolean readsAny(BitSet cells) {
    BitSet read = new BitSet();
    markReads(read);
    return read.intersects(cells);
  }

  /**
   * Splits a multiple of it into a weighted sum of cells, and a rest.
   *
   * @param weights gains each cell's weight
   * @param others gains the cells that the rest reads
   */
  void linearise(long times, Map<Integer, Long> weights, BitSet others) {
    if (cell >= 0 && times == (int) times) {
      weights.merge(cell, times, Long::sum);
    } else {
      markReads(others);
    }
  }

  static final class Fixed extends CellExpr {
    final int value;

    Fixed(int value) {
      super(CONSTANT, StridedInterval.of(value), false);
      this.value = value;
    }

    @Override
    int evaluate(int[] memory) {
      return value;
    }

    @Override
    Gate gate(SymbolicPath path) {
      return path.circuit.constant(value);
    }
  }

  static final class Cell extends CellExpr {
    final int address;

    Cell(int address, StridedInterval interval) {
      super(address, interval, false);
      this.address = address;
    }

    @Override
    int evaluate(int[] memory) {
      return memory[address];
    }

    @Override
    Gate gate(SymbolicPath path) {
      return path.load(address);
    }

    @Override
    void markReads(BitSet cells) {
      cells.set(address);
    }
  }

  static final class Lookup extends CellExpr {
    private final CellRange source;
    private final CellExpr address;

    Lookup(CellRange source) {
      super(StridedInterval.ANY, false, source.address());
      this.source = source;
      address = source.address();
    }

    @Override
    int evaluate(int[] memory) {
      return memory[address.value(memory)];
    }

    @Override
    Gate gate(SymbolicPath path) {
      BitSet possible = new BitSet();
      source.markPossible(possible);
      return path.load(address.gate(path), possible);
    }

    @Override
    void markReads(BitSet cells) {
      super.markReads(cells);
      source.markPossible(cells);
    }
  }

  static final class Operation extends CellExpr {
    private final Expr.Binary written;
    private final Op op;
    private final CellExpr left;
    private final CellExpr right;

    Operation(Expr.Binary written, CellExpr left, CellExpr right) {
      super(
          StridedInterval.of(written.op(), left.interval(), right.interval())
              .within(Integer.MIN_VALUE, Integer.MAX_VALUE),
          StridedInterval.mayFail(written.op(), left.interval(), right.interval()),
          left,
          right);
      this.written = written;
      this.op = written.op();
      this.left = left;
      this.right = right;
    }

    CellExpr right() {
      return right;
    }

    @Override
    boolean isOffsetOf(BitSet cells) {
      boolean adds = op.unchecked() == Op.SAFE_ADD;
      return left.readsAny(cells)
          ? (adds || op.unchecked() == Op.SAFE_SUBTRACT)
              && left.isOffsetOf(cells)
              && !right.readsAny(cells)
          : adds && right.isOffsetOf(cells);
    }

    @Override
    void linearise(long times, Map<Integer, Long> weights, BitSet others) {
      Op plain = times == (int) times ? op.unchecked() : null;
      if (plain == Op.SAFE_ADD || plain == Op.SAFE_SUBTRACT) {
        left.linearise(times, weights, others);
        right.linearise(plain == Op.SAFE_ADD ? times : -times, weights, others);
      } else if (plain == Op.SAFE_MULTIPLY && left instanceof Fixed factor) {
        right.linearise(times * factor.value, weights, others);
      } else if (plain == Op.SAFE_MULTIPLY && right instanceof Fixed factor) {
        left.linearise(times * factor.value, weights, others);
      } else {
        markReads(others);
      }
    }

    @Override
    int evaluate(int[] memory) {
      int a = left.value(memory);
      int b = right.value(memory);
      long result = op.apply(a, b);
      if (!Op.fits(result)) {
        Diagnostic fault = Faults.arithmetic(written, a, b);
        throw b == 0 ? PathFault.of(fault) : PathFault.overflow(fault);
      }
      return (int) result;
    }

    @Override
    Gate gate(SymbolicPath path) {
      return path.apply(op, left.gate(path), right.gate(path));
    }

    @Override
    void tighten(SymbolicPath path) {
      if (op == Op.LESS && left instanceof Cell place && right instanceof Cell size) {
        path.tighten(place.address, size.address);
      }
    }
  }

  /** A cell's address: the start of some storage, plus an offset that is known to lie within it. */
  static final class Offset extends CellExpr {
    private final CellExpr start;
    private final CellExpr offset;

    Offset(CellExpr start, CellExpr offset, int room) {
      super(
          StridedInterval.of(
              Op.ADD, start.interval(), offset.interval().within(0, Math.max(0, room - 1))),
          false,
          start,
          offset);
      this.start = start;
      this.offset = offset;
    }

    @Override
    int evaluate(int[] memory) {
      return start.value(memory) + offset.value(memory);
    }

    @Override
    Gate gate(SymbolicPath path) {
      return path.circuit.plus(start.gate(path), offset.gate(path));
    }
  }

  static final class Select extends CellExpr {
    private final CellExpr condition;
    private final CellExpr whenTrue;
    private final CellExpr whenFalse;

    Select(CellExpr condition, CellExpr whenTrue, CellExpr whenFalse) {
      super(whenTrue.interval().join(whenFalse.interval()), false, condition, whenTrue, whenFalse);
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
    }

    @Override
    int evaluate(int[] memory) {
      return condition.value(memory) != 0 ? whenTrue.value(memory) : whenFalse.value(memory);
    }

    @Override
    Gate gate(SymbolicPath path) {
      return path.either(condition.gate(path), whenTrue::gate, whenFalse::gate);
    }
  }

  static final class RangeCheck extends CellExpr {
    private final CellExpr checked;
    private final CellExpr low;
    private final CellExpr high;
    private final Fault fault;

    RangeCheck(CellExpr checked, CellExpr low, CellExpr high, Fault fault) {
      super(
          checked.interval().within(low.interval().low(), high.interval().high()),
          true,
          checked,
          low,
          high);
      this.checked = checked;
      this.low = low;
      this.high = high;
      this.fault = fault;
    }

    @Override
    int evaluate(int[] memory) {
      int value = checked.value(memory);
      int least = low.value(memory);
      int most = high.value(memory);
      if (value < least || value > most) {
        throw PathFault.of(fault.describe(value, least, most));
      }
      return value;
    }

    @Override
    Gate gate(SymbolicPath path) {
      Gate value = checked.gate(path);
      path.requireWithin(value, low.gate(path), high.gate(path));
      return value;
    }
  }
}
