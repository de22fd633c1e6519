package oddsmith.engine.codegen;

import java.util.List;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.SmallIntegers;
import oddsmith.engine.ir.Speculation;
import oddsmith.engine.types.Range;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Emits expressions. */
record ExprEmitter(ClassBuilder owner, Assembler asm, SlotAllocator slots)
    implements Expr.Visitor<Assembler> {
  /** The most code that is evaluated speculatively, to save an unpredictable branch. */
  private static final int WORTH_A_BRANCH = 70;

  Assembler push(Expr expr) {
    return expr.accept(this);
  }

  @Override
  public Assembler visitConst(Expr.Const e) {
    return asm.push(e.value());
  }

  @Override
  public Assembler visitLocal(Local e) {
    slots.push(e);
    return asm;
  }

  @Override
  public Assembler visitLoad(Expr.Load e) {
    slots.pushMemory();
    return pushAddress(e.place()).op(Opcodes.IALOAD);
  }

  @Override
  public Assembler visitBinary(Expr.Binary e) {
    Op op = e.op();
    if (op.shortCircuits() && !isHarmless(e.right())) {
      return branch(e, Expr.ONE, Expr.ZERO);
    }
    boolean explained = op.canFail() && owner.isDebug();
    if (explained) {
      asm.machine();
    }
    push(e.left());
    if (!explained
        && e.right() instanceof Expr.Const by
        && by.value() > 0
        && (op == Op.DIVIDE || op == Op.MOD)) {
      return op == Op.MOD ? arithmetic().modBy(by.value()) : arithmetic().divideBy(by.value());
    }
    push(e.right());
    return explained ? asm.push(owner.site(e)).call("operate", "(III)I") : arithmetic().operate(op);
  }

  @Override
  public Assembler visitSelect(Expr.Select e) {
    if (!isHarmless(e.whenTrue()) || !isHarmless(e.whenFalse())) {
      return branch(e.condition(), e.whenTrue(), e.whenFalse());
    }
    push(e.condition());
    push(e.whenTrue());
    push(e.whenFalse());
    return arithmetic().select();
  }

  @Override
  public Assembler visitRangeCheck(Expr.RangeCheck e) {
    if (!owner.isDebug()
        && e.low() instanceof Expr.Const low
        && e.high() instanceof Expr.Const high
        && low.value() <= high.value()) {
      push(e.value());
      return arithmetic()
          .check(
              new Range(low.value(), high.value()),
              SmallIntegers.isGuard(e) ? "wrongGuess" : "failure");
    }
    if (owner.isDebug()) {
      asm.machine();
    }
    push(e.value());
    push(e.low());
    push(e.high());
    return owner.isDebug()
        ? asm.push(owner.site(e.fault())).call("checkRange", "(IIII)I")
        : asm.callStatic(Assembler.ARITHMETIC, "checkRange", "(III)I");
  }

  Assembler pushAddress(Place place) {
    Expr offset = place.offset();
    if (offset instanceof Expr.Const constant) {
      slots.pushStart(place.storage(), constant.value());
      return asm;
    }
    if (offset instanceof Expr.Binary sum
        && sum.op() == Op.SAFE_ADD
        && sum.right() instanceof Expr.Const distance) {
      push(sum.left());
      slots.pushStart(place.storage(), distance.value());
    } else {
      push(offset);
      slots.pushStart(place.storage(), 0);
    }
    return asm.op(Opcodes.IADD);
  }

  /** Stores the values in the machine's operand array, from index {@code first} on. */
  void handOver(List<Expr> values, int first) {
    owner.needOperands(first + values.size());
    for (int i = 0; i < values.size(); i++) {
      asm.get("operands", "[I").push(first + i);
      push(values.get(i)).op(Opcodes.IASTORE);
    }
  }

  /** Jumps if the condition is as given. */
  void jump(Expr condition, boolean when, Label target) {
    if (condition instanceof Expr.Binary all && all.op() == Op.AND && areEqualities(all)) {
      pushDifferences(all).jump(when ? Opcodes.IFEQ : Opcodes.IFNE, target);
    } else if (!(condition instanceof Expr.Binary test)
        || !(test.op().isComparison() || test.op().shortCircuits())
        || isOneOfSeveral(test)) {
      push(condition).jump(when ? Opcodes.IFNE : Opcodes.IFEQ, target);
    } else if (test.op() == Op.EQUAL
        && FoldingBuilder.is(test.right(), 0)
        && test.left() instanceof Expr.Binary inner
        && inner.op().shortCircuits()) {
      jump(inner, !when, target);
    } else if (test.op().isComparison()) {
      int opcode = comparison(when ? test.op() : test.op().negated());
      push(test.left());
      if (FoldingBuilder.is(test.right(), 0)) {
        asm.jump(opcode, target);
      } else {
        push(test.right()).jump(opcode + Opcodes.IF_ICMPEQ - Opcodes.IFEQ, target);
      }
    } else if (when == (test.op() == Op.OR)) {
      jump(test.left(), when, target);
      jump(test.right(), when, target);
    } else {
      Label decided = new Label();
      jump(test.left(), !when, decided);
      jump(test.right(), when, target);
      asm.mark(decided);
    }
  }

  /**
   * As in {@code roll in (7, 11)}: one branch on all the tests is mispredicted less than one on
   * each.
   */
  private static boolean isOneOfSeveral(Expr.Binary test) {
    return test.op() == Op.OR
        && test.right() instanceof Expr.Binary last
        && last.op() == Op.EQUAL
        && isHarmless(test);
  }

  /** As when records are compared: one field is often equal, but all of them seldom are. */
  private static boolean areEqualities(Expr expr) {
    return expr instanceof Expr.Binary e
        && (e.op() == Op.AND
            ? areEqualities(e.left()) && areEqualities(e.right()) && isHarmless(e.right())
            : e.op() == Op.EQUAL);
  }

  /** Pushes 0 if all the equalities hold. */
  private Assembler pushDifferences(Expr.Binary e) {
    if (e.op() == Op.EQUAL) {
      push(e.left());
      return push(e.right()).op(Opcodes.IXOR);
    }
    pushDifferences((Expr.Binary) e.left());
    return pushDifferences((Expr.Binary) e.right()).op(Opcodes.IOR);
  }

  private static int comparison(Op op) {
    return switch (op) {
      case EQUAL -> Opcodes.IFEQ;
      case NOT_EQUAL -> Opcodes.IFNE;
      case LESS -> Opcodes.IFLT;
      case AT_MOST -> Opcodes.IFLE;
      case GREATER -> Opcodes.IFGT;
      default -> Opcodes.IFGE;
    };
  }

  private ArithmeticEmitter arithmetic() {
    return new ArithmeticEmitter(asm);
  }

  /** Whether it is cheap and safe enough to evaluate speculatively. */
  private static boolean isHarmless(Expr expr) {
    return CodeSize.of(expr) <= WORTH_A_BRANCH && Speculation.isSafe(expr);
  }

  private Assembler branch(Expr condition, Expr whenTrue, Expr whenFalse) {
    Label otherwise = new Label();
    Label done = new Label();
    jump(condition, false, otherwise);
    push(whenTrue).jump(Opcodes.GOTO, done).mark(otherwise);
    return push(whenFalse).mark(done);
  }
}
