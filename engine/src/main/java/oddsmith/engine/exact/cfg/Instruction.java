package oddsmith.engine.exact.cfg;

import java.util.BitSet;

/** One node of a {@link Cfg}. */
public abstract class Instruction {
  /** Where a jump goes. It is filled in once that instruction is added. */
  static final class JumpTarget {
    int step = -1;
    boolean used;

    static JumpTarget at(int step) {
      JumpTarget target = new JumpTarget();
      target.step = step;
      return target;
    }
  }

  /** The cells that it may read, may write, and is sure to write. */
  final BitSet reads = new BitSet();

  final BitSet writes = new BitSet();
  final BitSet overwrites = new BitSet();

  /** The cells that decide what it does, as against those whose values it only stores. */
  final BitSet controlInputs = new BitSet();

  private final boolean deterministic;
  private int cost = 2;

  Instruction(boolean deterministic) {
    this.deterministic = deterministic;
  }

  /** Whether {@link #take} is all that it does, with no outcomes, report or loop to handle. */
  public final boolean isDeterministic() {
    return deterministic;
  }

  public final int cost() {
    return cost;
  }

  /** Whether every state has the same outcomes. */
  public final boolean isFixed() {
    return reads.isEmpty();
  }

  /** Whether it may read or write any of some cells. */
  public final boolean touches(BitSet cells) {
    return reads.intersects(cells) || writes.intersects(cells);
  }

  /** Changes the memory, and gives the index of the next instruction. */
  public int take(int[] memory, int here) {
    return here + 1;
  }

  /** Does the same to a path's gates, and sends it on. */
  void follow(SymbolicPath path, int here) {
    throw new SymbolicRun.Unsuited();
  }

  /** Whether states wait here, so that equal ones merge. */
  boolean isMergePoint() {
    return false;
  }

  /** The instructions that may come next. */
  int[] successors(int here) {
    return new int[] {here + 1};
  }

  /** Whether it only chooses the next instruction, and can't fail. */
  boolean onlyBranches() {
    return false;
  }

  /**
   * The transfer function of liveness: turns the cells that are live after it into those live
   * before it.
   */
  void liveBefore(BitSet live) {
    live.andNot(overwrites);
    live.or(reads);
  }

  /** What is left to do, given the cells that are live afterwards. */
  Instruction simplified(BitSet liveAfter) {
    return this;
  }

  final void passesOn(CellExpr expr) {
    expr.markReads(reads);
    cost += expr.size();
  }

  final void dependsOn(CellExpr... exprs) {
    for (CellExpr expr : exprs) {
      passesOn(expr);
      expr.markReads(controlInputs);
    }
  }

  final void readsAll(CellRange cells) {
    dependsOn(cells.address());
    cells.markPossible(reads);
    cost += cells.longest() / 4;
  }

  /** Notes a write, which is {@code whole} if it always has its longest length. */
  final void writesTo(CellRange cells, boolean whole) {
    dependsOn(cells.address());
    cells.markPossible(writes);
    if (whole && cells.fixedStart() >= 0) {
      cells.markPossible(overwrites);
    }
    cost += cells.longest() / 4;
  }
}
