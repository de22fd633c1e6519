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
    push(e.right());
    return explained ? asm.push(owner.site(e)).call("operate", "(III)I") : operate(op, e.right());
  }

  @Override
  public Assembler visitSelect(Expr.Select e) {
    if (!isHarmless(e.whenTrue()) || !isHarmless(e.whenFalse())) {
      return branch(e.condition(), e.whenTrue(), e.whenFalse());
    }
    push(e.condition());
    push(e.whenTrue());
    return push(e.whenFalse()).callStatic(Assembler.ARITHMETIC, "select", "(III)I");
  }

  @Override
  public Assembler visitRangeCheck(Expr.RangeCheck e) {
    if (SmallIntegers.isGuard(e)) {
      return push(e.value()).callStatic(Assembler.ARITHMETIC, "small", "(I)I");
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
            ? areEqualities(e.left()) && areEqualities(e.right())
            : e.op() == Op.EQUAL && isHarmless(e));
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

  /** Applies an operator to the two numbers on the stack, without a branch unless it fails. */
  private Assembler operate(Op op, Expr right) {
    int divisor = right instanceof Expr.Const constant ? constant.value() : 0;
    boolean powerOfTwo = divisor > 0 && Integer.bitCount(divisor) == 1;
    switch (op) {
      case SAFE_ADD -> asm.op(Opcodes.IADD);
      case SAFE_SUBTRACT -> asm.op(Opcodes.ISUB);
      case SAFE_MULTIPLY -> asm.op(Opcodes.IMUL);
      case AND -> asm.op(Opcodes.IAND);
      case OR -> asm.op(Opcodes.IOR);
      case ADD -> asm.callStatic(Assembler.MATH, "addExact", "(II)I");
      case SUBTRACT -> asm.callStatic(Assembler.MATH, "subtractExact", "(II)I");
      case MULTIPLY -> asm.callStatic(Assembler.MATH, "multiplyExact", "(II)I");
      case MIN -> asm.callStatic(Assembler.MATH, "min", "(II)I");
      case MAX -> asm.callStatic(Assembler.MATH, "max", "(II)I");
      case DIVIDE -> {
        if (powerOfTwo) {
          asm.op(Opcodes.POP).push(Integer.numberOfTrailingZeros(divisor)).op(Opcodes.ISHR);
        } else if (divisor > 0) {
          byReciprocal(asm.op(Opcodes.POP), divisor, "divideBy", "(IJI)I");
        } else {
          asm.callStatic(Assembler.ARITHMETIC, "divide", "(II)I");
        }
      }
      case MOD -> {
        if (powerOfTwo) {
          asm.op(Opcodes.POP).push(divisor - 1).op(Opcodes.IAND);
        } else if (divisor > 0) {
          byReciprocal(asm, divisor, "modBy", "(IIJI)I");
        } else {
          asm.callStatic(Assembler.MATH, "floorMod", "(II)I");
        }
      }
      case DIVIDE_UP -> asm.callStatic(Assembler.ARITHMETIC, "divideUp", "(II)I");
      case LESS, AT_LEAST -> asm.callStatic(Assembler.ARITHMETIC, "less", "(II)I");
      case GREATER, AT_MOST ->
          asm.op(Opcodes.SWAP).callStatic(Assembler.ARITHMETIC, "less", "(II)I");
      case EQUAL, NOT_EQUAL -> asm.callStatic(Assembler.ARITHMETIC, "differ", "(II)I");
    }
    if (op == Op.AT_LEAST || op == Op.AT_MOST || op == Op.EQUAL) {
      asm.push(1).op(Opcodes.IXOR);
    }
    return asm;
  }

  /**
   * Divides by multiplying (Granlund and Montgomery, "Division by Invariant Integers using
   * Multiplication", 1994). The reciprocal has enough bits for every quotient to be exact, and too
   * few for a product to overflow.
   */
  private static void byReciprocal(Assembler asm, int divisor, String method, String descriptor) {
    int shift = Long.SIZE - 1 - Integer.numberOfLeadingZeros(divisor);
    asm.pushLong(((1L << shift) + divisor / 2) / divisor).push(shift);
    asm.callStatic(Assembler.ARITHMETIC, method, descriptor);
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
