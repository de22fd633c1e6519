package oddsmith.engine.exact.cfg;

import java.util.OptionalInt;
import oddsmith.engine.exact.circuit.Gate;
import oddsmith.engine.exact.weights.PathFault;
import oddsmith.engine.ir.Faults;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.StridedInterval;
import oddsmith.engine.program.Figure;

/**
 * Reports a value. The value leaves the state, which keeps only enough to detect a second report of
 * it.
 */
public final class ReportInstruction extends Instruction {
  /** Stands for the record of a report that can never be made twice. */
  static final int NO_RECORD = -1;

  private final Stmt.ReportValue written;
  private final CellExpr key;
  final CellExpr value;
  private final int record;
  private final boolean oneKey;
  private final Assumptions assumptions;

  /**
   * Makes the instruction.
   *
   * @param record the cell that remembers what has been reported, which starts at zero
   * @param oneKey whether that cell serves just one key
   */
  ReportInstruction(
      Stmt.ReportValue written,
      CellExpr key,
      CellExpr value,
      int record,
      boolean oneKey,
      Assumptions assumptions) {
    super(false);
    this.written = written;
    this.key = key;
    this.value = value;
    this.record = record;
    this.oneKey = oneKey;
    this.assumptions = assumptions;
    dependsOn(key);
    passesOn(value);
    if (record != NO_RECORD) {
      dependsOn(new CellExpr.Cell(record, StridedInterval.ANY));
      writesTo(CellRange.at(record), true);
    }
  }

  public Report report() {
    return written.report();
  }

  /** Its key, if that is always the same. */
  public OptionalInt fixedKey() {
    return key instanceof CellExpr.Fixed fixed ? OptionalInt.of(fixed.value) : OptionalInt.empty();
  }

  /** Writes what is reported to the {@link CellAllocator#REPORT_ROW} cells. */
  @Override
  public int take(int[] memory, int here) {
    int index = written.report().index();
    int number = key.value(memory);
    memory[CellAllocator.REPORT] = index;
    memory[CellAllocator.KEY] = number;
    memory[CellAllocator.VALUE] = value.value(memory);
    if (record == NO_RECORD) {
      return here + 1;
    }
    int before = memory[record];
    memory[record] = oneKey ? 1 : assumptions.withKey(index, before, number);
    if (memory[record] == before) {
      String name = new Figure(written.report(), number).name();
      throw PathFault.of(Faults.reportedTwice(written.span(), name));
    }
    return here + 1;
  }

  @Override
  void follow(SymbolicPath path, int here) {
    int index = written.report().index();
    Gate number = key.gate(path);
    path.run.report(path, index, number, value.gate(path));
    if (record != NO_RECORD) {
      Gate before = path.load(record);
      if (!oneKey && !(before.isConstant() && number.isConstant())) {
        throw new SymbolicRun.Unsuited();
      }
      Gate after =
          path.circuit.constant(
              oneKey
                  ? 1
                  : assumptions.withKey(
                      index, Math.toIntExact(before.low()), Math.toIntExact(number.low())));
      path.require(path.circuit.not(path.circuit.equal(before, after)));
      path.store(record, after);
    }
    path.goTo(here + 1);
  }
}
