package oddsmith.engine.codegen;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.LibraryRule;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.library.IntList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Emits calls: of routines, of the exact evaluator, of a chooser, and of Java libraries. */
record CallEmitter(ClassBuilder owner, Assembler asm, SlotAllocator slots, ExprEmitter exprs) {
  /** A library call that rolls dice does real work, such as laying out a map. */
  private static final int STEPS_OF_A_RANDOM_CALL = 200;

  void call(Stmt.Call call) {
    asm.machine();
    call.values().forEach(exprs::push);
    call.places().forEach(exprs::pushAddress);
    if (owner.isDebug()) {
      asm.machine().push(owner.site(call)).call("calling", "(I)V");
    }
    Routine callee = call.routine();
    owner.profiled(
        asm,
        callee.name(),
        callee.span(),
        () -> asm.call(owner.methodOf(callee), ClassBuilder.descriptorOf(callee)));
    if (owner.isDebug()) {
      asm.machine().call("returned", "()V");
    }
    keep(call.target(), call.routine().result() != null);
  }

  void solve(Stmt.Solve solve) {
    if (solve.values().size() == 1
        && solve.places().isEmpty()
        && solve.scale() instanceof Expr.Const scale) {
      asm.machine();
      exprs
          .push(solve.values().get(0))
          .push(scale.value())
          .push(owner.site(solve))
          .call("solve", "(III)I");
      slots.set(solve.target());
      return;
    }
    exprs.handOver(solve.values(), 0);
    int at = solve.values().size();
    for (int i = 0; i < solve.places().size(); i++) {
      int size = solve.routine().storageParameters().get(i).size();
      slots.pushMemory();
      exprs.pushAddress(solve.places().get(i)).get("operands", "[I").push(at).push(size);
      asm.callStatic("java/lang/System", "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V");
      at += size;
    }
    exprs.handOver(List.of(solve.scale()), at);
    asm.machine().push(owner.site(solve)).call("solve", "(I)I");
    slots.set(solve.target());
  }

  void choose(Stmt.Choose choice) {
    asm.machine();
    exprs.push(choice.seat());
    exprs.pushAddress(choice.options());
    exprs.pushAddress(choice.items() == null ? choice.options() : choice.items());
    asm.push(owner.site(choice)).call("choose", "(IIII)V");
  }

  void library(Stmt.LibraryCall call) {
    LibraryRule rule = call.rule();
    if (owner.isDebug()) {
      asm.machine().push(owner.site(call.span())).put("librarySite", "I");
    }
    if (rule.rolls()) {
      asm.machine()
          .push(STEPS_OF_A_RANDOM_CALL)
          .push(owner.site(call.span()))
          .call("spend", "(II)V");
    }
    Place listTarget = call.listTarget();
    if (listTarget != null) {
      asm.machine();
    }
    owner.libraries.pushLibrary(asm, rule.library());
    pushArguments(call);
    Method method = rule.method();
    asm.out.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        LibraryFields.internalName(rule.library()),
        method.getName(),
        MethodType.methodType(method.getReturnType(), method.getParameterTypes())
            .toMethodDescriptorString(),
        false);
    if (listTarget != null) {
      exprs
          .pushAddress(listTarget)
          .push(rule.offer().capacity())
          .push(slots.areOnStack() ? 0 : 1)
          .call("receive", "(L" + LibraryFields.INT_LIST + ";IIZ)V");
    } else {
      keep(call.target(), method.getReturnType() != void.class);
    }
  }

  private void pushArguments(Stmt.LibraryCall call) {
    Iterator<Expr> values = call.values().iterator();
    Iterator<String> texts = call.texts().iterator();
    int lists = 0;
    for (Class<?> type : call.rule().method().getParameterTypes()) {
      if (type == long.class) {
        // A stream's words have 63 bits, and a library is promised all 64.
        owner.streams.pushNextWord(asm, call.rule().name());
        asm.callStatic(Assembler.MIXING, "mix", "(J)J");
      } else if (type == String.class) {
        asm.get("sites", "[Ljava/lang/Object;").push(owner.site(texts.next())).op(Opcodes.AALOAD);
        asm.out.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/String");
      } else if (type == IntList.class) {
        asm.machine();
        exprs.pushAddress(call.lists().get(lists));
        owner.libraries.pushHolder(asm, lists++);
        asm.call("send", "(IL" + LibraryFields.INT_LIST + ";)L" + LibraryFields.INT_LIST + ";");
      } else {
        exprs.push(values.next());
      }
    }
  }

  private void keep(@Nullable Local target, boolean hasResult) {
    if (target != null) {
      slots.set(target);
    } else if (hasResult) {
      asm.op(Opcodes.POP);
    }
  }
}
