package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;

/**
 * Simplifies loops. A short one is unrolled, so that its counter folds into tables and offsets.
 * That is tried, and given up if the result is too long, since only folding tells how long it will
 * be.
 */
record LoopSimplifier(Optimiser optimiser, Simplifier simplifier, Residual code) {
  private static final int MOST_TURNS = 16;

  void loop(Stmt.Loop loop) {
    forgetWhatChangesIn(loop.body());
    code.statements().add(new Stmt.Loop(simplifier.nested(loop.body(), code.known()), loop.span()));
    code.ranges = null;
  }

  void countedLoop(Stmt.For loop) {
    Expr from = code.pinned(code.expr(loop.from()));
    Expr to = code.pinned(code.expr(loop.to()));
    Range values = new Range(code.known().of(from).low(), code.known().of(to).high());
    if (values.size() == 0) {
      return;
    }
    values = RangeAnalysis.meet(values, loop.counter().range());
    if (FoldingBuilder.is(from, values.low())
        && mayUnroll(loop, values, to)
        && unroll(loop, values, to)) {
      return;
    }
    Local counter = code.immutableLocal(values);
    code.names.bind(loop.counter(), counter);
    forgetWhatChangesIn(loop.body());
    RangeEnvironment atHead = code.known();
    List<Stmt> body = simplifier.nested(loop.body(), atHead.copy());
    code.statements().add(new Stmt.For(counter, from, to, body, loop.span()));
    code.ranges = atHead;
  }

  /** A loop over a list waits for the last round, after what is invariant in it has been found. */
  private boolean mayUnroll(Stmt.For loop, Range values, Expr to) {
    int turns =
        simplifier.isLastRound()
            ? optimiser.limits.listTurns()
            : to instanceof Expr.Const ? MOST_TURNS : 0;
    return values.size() <= turns && !optimiser.keptLoops.contains(loop);
  }

  private boolean unroll(Stmt.For loop, Range values, Expr to) {
    Residual.Checkpoint before = code.checkpoint();
    int most = Math.min(optimiser.limits.longestUnrolled(), code.room);
    Label exit = new Label();
    Label done = code.names.open(exit);
    Local last = new Local("", Range.ALL);
    code.names.bind(last, to);
    Expr isPast = new Expr.Binary(Op.GREATER, loop.counter(), last, loop.span());
    List<Stmt> turn = new ArrayList<>(loop.body());
    turn.add(0, new Stmt.If(isPast, List.of(new Stmt.Break(exit)), List.of()));
    List<Stmt> unrolled = new ArrayList<>();
    int size = 0;
    for (long counter = values.low(); counter <= values.high() && code.isReachable(); counter++) {
      code.names.bind(loop.counter(), FoldingBuilder.number((int) counter));
      List<Stmt> copy = simplifier.nested(turn, code.known());
      unrolled.addAll(copy);
      size += CodeSize.of(copy);
      // Beside a call, a loop's own cost is nothing.
      if (size > most || simplifier.isOutOfSteps() || Walk.any(copy, Stmt.Call.class::isInstance)) {
        // Trying it again for each try of the loops around it would take exponential time.
        optimiser.keptLoops.add(loop);
        code.restore(before);
        return false;
      }
    }
    code.room = before.room() - size;
    code.addBlock(done, unrolled);
    return true;
  }

  private void forgetWhatChangesIn(List<Stmt> body) {
    Walk.statements(
        body,
        statement -> {
          Local target = Walk.target(statement);
          if (target != null && !code.names.isAssignedOnce(target)) {
            code.known().forget(code.names.written(target));
          }
        });
  }
}
