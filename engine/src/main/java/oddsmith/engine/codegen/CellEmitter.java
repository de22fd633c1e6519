package oddsmith.engine.codegen;

import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.source.Span;
import org.objectweb.asm.Opcodes;

/** Emits what writes to cells. */
record CellEmitter(
    ClassBuilder owner, Assembler asm, SlotAllocator slots, ExprEmitter exprs, Span span) {
  private static final int CELLS_IN_A_STEP = 64;

  void store(Stmt.Store store) {
    slots.pushMemory();
    exprs.pushAddress(store.target());
    exprs.push(store.value()).op(Opcodes.IASTORE);
  }

  void copy(Stmt.Copy copy) {
    spend(copy.size(), copy.target());
    slots.pushMemory();
    exprs.pushAddress(copy.source());
    slots.pushMemory();
    exprs.pushAddress(copy.target());
    exprs
        .push(copy.size())
        .callStatic("java/lang/System", "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V");
  }

  void clear(Stmt.Clear clear) {
    spend(clear.size(), clear.target());
    slots.pushMemory();
    exprs.pushAddress(clear.target());
    exprs.push(clear.size()).callStatic(Assembler.CELLS, "clear", "([III)V");
  }

  private void spend(Expr size, Place target) {
    int most = size instanceof Expr.Const constant ? constant.value() : target.storage().size();
    if (most >= 4 * CELLS_IN_A_STEP) {
      asm.machine();
      exprs
          .push(size)
          .push(CELLS_IN_A_STEP)
          .op(Opcodes.IDIV)
          .push(owner.site(span))
          .call("spend", "(II)V");
    }
  }
}
