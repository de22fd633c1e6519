package oddsmith.engine.codegen;

import oddsmith.engine.ir.Op;
import oddsmith.engine.types.Range;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Emits arithmetic on the numbers on the stack, with no branch unless it fails. What is common is
 * written out, because HotSpot counts every call of a helper until it has compiled the caller in
 * full.
 */
record ArithmeticEmitter(Assembler asm) {
  /** Applies an operator to two numbers. */
  Assembler operate(Op op) {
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
      case DIVIDE -> asm.callStatic(Assembler.ARITHMETIC, "divide", "(II)I");
      case MOD -> asm.callStatic(Assembler.MATH, "floorMod", "(II)I");
      case DIVIDE_UP -> asm.callStatic(Assembler.ARITHMETIC, "divideUp", "(II)I");
      case GREATER, AT_MOST -> greater();
      case LESS, AT_LEAST -> {
        asm.op(Opcodes.SWAP);
        greater();
      }
      case EQUAL, NOT_EQUAL ->
          asm.op(Opcodes.IXOR)
              .op(Opcodes.DUP)
              .op(Opcodes.INEG)
              .op(Opcodes.IOR)
              .push(31)
              .op(Opcodes.IUSHR);
    }
    if (op == Op.AT_LEAST || op == Op.AT_MOST || op == Op.EQUAL) {
      asm.push(1).op(Opcodes.IXOR);
    }
    return asm;
  }

  /** The sign of the second less the first, as longs, so that it can't overflow. */
  private void greater() {
    asm.op(Opcodes.I2L).op(Opcodes.DUP2_X1).op(Opcodes.POP2).op(Opcodes.I2L).op(Opcodes.LSUB);
    asm.push(63).op(Opcodes.LUSHR).op(Opcodes.L2I);
  }

  /**
   * Divides one number by a positive constant, rounding down, by multiplying (Granlund and
   * Montgomery, "Division by Invariant Integers using Multiplication", 1994). The reciprocal has
   * enough bits for every quotient to be exact, and too few for a product to overflow. Adding a
   * half to the dividend leaves room for the reciprocal's own rounding.
   */
  Assembler divideBy(int divisor) {
    if (Integer.bitCount(divisor) == 1) {
      return asm.push(Integer.numberOfTrailingZeros(divisor)).op(Opcodes.ISHR);
    }
    int shift = Long.SIZE - 1 - Integer.numberOfLeadingZeros(divisor);
    long reciprocal = ((1L << shift) + divisor / 2) / divisor;
    asm.op(Opcodes.I2L).pushLong(reciprocal).op(Opcodes.LMUL);
    return asm.pushLong(reciprocal >> 1)
        .op(Opcodes.LADD)
        .push(shift)
        .op(Opcodes.LSHR)
        .op(Opcodes.L2I);
  }

  Assembler modBy(int divisor) {
    if (Integer.bitCount(divisor) == 1) {
      return asm.push(divisor - 1).op(Opcodes.IAND);
    }
    asm.op(Opcodes.DUP);
    return divideBy(divisor).push(divisor).op(Opcodes.IMUL).op(Opcodes.ISUB);
  }

  /** Of a truth and two numbers, leaves the first number if it is 1, and else the second. */
  Assembler select() {
    asm.op(Opcodes.DUP_X2).op(Opcodes.IXOR).op(Opcodes.SWAP);
    return asm.op(Opcodes.INEG).op(Opcodes.IAND).op(Opcodes.IXOR);
  }

  /**
   * Leaves the number, or throws what a method of {@code Arithmetic} gives if it is out of a range,
   * which isn't empty. Moving the range to the bottom of the ints makes one test do for both ends.
   */
  Assembler check(Range range, String failure) {
    Label passed = new Label();
    int shift = Integer.MIN_VALUE - range.low();
    asm.op(Opcodes.DUP).push(shift).op(Opcodes.IADD).push(range.high() + shift);
    asm.jump(Opcodes.IF_ICMPLE, passed);
    asm.callStatic(Assembler.ARITHMETIC, failure, "()Ljava/lang/RuntimeException;");
    return asm.op(Opcodes.ATHROW).mark(passed);
  }
}
