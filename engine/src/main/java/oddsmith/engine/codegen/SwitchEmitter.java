package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.types.Range;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Emits the jump to one of a switch's cases: a binary search, with jump tables where the cases are
 * dense. A few cases with scattered small values are told apart by bit tests.
 */
final class SwitchEmitter {
  private static final int ENTRIES_FOR_EACH_RANGE = 5;
  private static final int FEWEST_FOR_A_TABLE = 4;
  private static final int MOST_BIT_TESTS = 3;

  private record Stretch(Range range, Label target) {}

  private SwitchEmitter() {}

  /** Jumps on the value in a slot. */
  static void dispatch(
      Assembler asm, int value, List<Stmt.Case> cases, List<Label> targets, Label otherwise) {
    List<Stretch> stretches = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      for (Range range : cases.get(i).ranges()) {
        stretches.add(new Stretch(range, targets.get(i)));
      }
    }
    if (cases.size() <= MOST_BIT_TESTS
        && stretches.size() > cases.size()
        && stretches.stream().map(Stretch::range).allMatch(SwitchEmitter::fitsInBits)) {
      testBits(asm, value, cases.stream().map(SwitchEmitter::bitsOf).toList(), targets, otherwise);
    } else {
      stretches.sort(Comparator.comparingInt(stretch -> stretch.range().low()));
      search(asm, value, stretches, Range.ALL, otherwise);
    }
  }

  private static boolean fitsInBits(Range range) {
    return range.low() >= 0 && range.high() < Long.SIZE;
  }

  private static long bitsOf(Stmt.Case each) {
    long bits = 0;
    for (Range range : each.ranges()) {
      bits |= (2L << range.high()) - (1L << range.low());
    }
    return bits;
  }

  /** One branch for each case, where a search would mispredict one for each of its ranges. */
  private static void testBits(
      Assembler asm, int value, List<Long> cases, List<Label> targets, Label otherwise) {
    asm.load(value).push(-Long.SIZE).op(Opcodes.IAND).jump(Opcodes.IFNE, otherwise);
    jumpIfAmong(asm, value, ~cases.stream().reduce(0L, (a, b) -> a | b), otherwise);
    int last = cases.size() - 1;
    for (int i = 0; i < last; i++) {
      jumpIfAmong(asm, value, cases.get(i), targets.get(i));
    }
    asm.jump(Opcodes.GOTO, targets.get(last));
  }

  private static void jumpIfAmong(Assembler asm, int value, long bits, Label target) {
    asm.pushLong(bits).load(value).op(Opcodes.LUSHR).op(Opcodes.L2I).push(1).op(Opcodes.IAND);
    asm.jump(Opcodes.IFNE, target);
  }

  private static void search(
      Assembler asm, int value, List<Stretch> stretches, Range possible, Label otherwise) {
    if (stretches.isEmpty()) {
      asm.jump(Opcodes.GOTO, otherwise);
      return;
    }
    Range whole =
        new Range(
            stretches.get(0).range().low(), stretches.get(stretches.size() - 1).range().high());
    if (stretches.size() == 1) {
      if (whole.low() > possible.low()) {
        asm.load(value).push(whole.low()).jump(Opcodes.IF_ICMPLT, otherwise);
      }
      if (whole.high() < possible.high()) {
        asm.load(value).push(whole.high()).jump(Opcodes.IF_ICMPGT, otherwise);
      }
      asm.jump(Opcodes.GOTO, stretches.get(0).target());
    } else if (stretches.size() >= FEWEST_FOR_A_TABLE
        && whole.size() <= (long) ENTRIES_FOR_EACH_RANGE * stretches.size()) {
      Label[] table = new Label[(int) whole.size()];
      Arrays.fill(table, otherwise);
      for (Stretch stretch : stretches) {
        int from = stretch.range().low() - whole.low();
        Arrays.fill(table, from, from + (int) stretch.range().size(), stretch.target());
      }
      asm.load(value).out.visitTableSwitchInsn(whole.low(), whole.high(), otherwise, table);
    } else {
      int half = stretches.size() / 2;
      int pivot = stretches.get(half).range().low();
      Label upper = new Label();
      asm.load(value).push(pivot).jump(Opcodes.IF_ICMPGE, upper);
      search(
          asm, value, stretches.subList(0, half), new Range(possible.low(), pivot - 1), otherwise);
      asm.mark(upper);
      search(
          asm,
          value,
          stretches.subList(half, stretches.size()),
          new Range(pivot, possible.high()),
          otherwise);
    }
  }
}
