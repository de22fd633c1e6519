package oddsmith.engine.optimiser;

import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;

/**
 * Simplifies what writes to cells. A short run is written cell by cell, which is quicker than a
 * call of the JVM's copying routine, and lets {@link ScalarReplacement} make variables of it.
 */
record CellSimplifier(Residual code, Span span) {
  static final int FEW = 16;

  void store(Stmt.Store store) {
    store(code.exprs().place(store.target()), code.expr(store.value()));
  }

  void copy(Stmt.Copy copy) {
    if (!(code.expr(copy.size()) instanceof Expr.Const size) || size.value() > FEW) {
      code.add(Rewrite.parts(copy, code.exprs()));
      return;
    }
    Place target = code.pinned(copy.target());
    Place source = code.pinned(copy.source());
    // Upwards is safe, since cells that overlap are only ever moved down.
    for (int cell = 0; cell < size.value(); cell++) {
      store(at(target, cell), code.exprs().load(at(source, cell), Range.ALL));
    }
  }

  void clear(Stmt.Clear clear) {
    if (!(code.expr(clear.size()) instanceof Expr.Const size) || size.value() > FEW) {
      code.add(Rewrite.parts(clear, code.exprs()));
      return;
    }
    Place target = code.pinned(clear.target());
    for (int cell = 0; cell < size.value(); cell++) {
      store(at(target, cell), Expr.ZERO);
    }
  }

  private void store(Place target, Expr value) {
    code.add(new Stmt.Store(target, code.exprs().storable(value)));
  }

  private Place at(Place start, int cell) {
    return FoldingBuilder.after(start, FoldingBuilder.number(cell), span);
  }
}
