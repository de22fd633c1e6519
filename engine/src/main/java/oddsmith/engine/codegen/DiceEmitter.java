package oddsmith.engine.codegen;

import java.util.List;
import oddsmith.engine.SplitMix64;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.optimiser.RefillAnalysis;
import oddsmith.engine.runtime.FlatDiceTerm;
import oddsmith.engine.runtime.RandomWords;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Emits rolls and tie-breaks. A hand is two longs: what is left of its random word, and the product
 * of the sides of the dice taken from that word. Where a choice can be made while it is in use, a
 * third holds the machine's salt when the word was taken: a rollout must not roll the rest of a
 * word that the real game holds.
 */
final class DiceEmitter {
  private static final int WORD = 0;
  private static final int USED = 2;
  private static final int SALT = 4;

  private final ClassBuilder owner;
  private final Assembler asm;
  private final SlotAllocator slots;
  private final ExprEmitter exprs;
  private final RefillAnalysis plan;
  private final boolean spansChoice;
  private int outcomesSlot = -1;

  DiceEmitter(
      ClassBuilder owner,
      Assembler asm,
      SlotAllocator slots,
      ExprEmitter exprs,
      FrameLayout frame) {
    this.owner = owner;
    this.asm = asm;
    this.slots = slots;
    this.exprs = exprs;
    this.plan = frame.hands;
    this.spansChoice = frame.spansChoice;
  }

  void newHand(Hand hand) {
    int first = slots.openHand(hand);
    asm.op(Opcodes.LCONST_0).storeLong(first + WORD);
    if (plan.isCounted(hand)) {
      asm.pushLong(RandomWords.SPENT).storeLong(first + USED);
    }
    noteSalt(first);
    slots.closeHand(hand);
  }

  private void noteSalt(int hand) {
    if (spansChoice) {
      asm.get("salt", "J").storeLong(hand + SALT);
    }
  }

  /** Replaces what is left of the hand's word, if a rollout has begun since it was taken. */
  private void freshen(int hand) {
    if (spansChoice) {
      asm.machine().loadLong(hand + WORD).loadLong(hand + SALT).call("freshen", "(JJ)J");
      asm.storeLong(hand + WORD);
      noteSalt(hand);
    }
  }

  void roll(Stmt.Roll roll) {
    DiceTerm term = roll.term();
    int hand = slots.openHand(roll.hand());
    long fixed = RandomWords.fixedOutcomes(term);
    if (fixed == 0) {
      outcomesSlot = outcomesSlot < 0 ? asm.newSlot(2) : outcomesSlot;
      if (FoldingBuilder.is(term.count(), 1)) {
        exprs.push(term.sides()).op(Opcodes.I2L);
      } else {
        exprs.push(term.count());
        exprs.push(term.sides()).callStatic(Assembler.DICE, "outcomes", "(II)J");
      }
      asm.storeLong(outcomesSlot);
    }
    refill(roll, hand, fixed);
    read(roll, hand);
    slots.set(roll.target());
    pushOutcomes(asm.loadLong(hand + WORD), fixed)
        .callStatic(Assembler.DICE, "rest", "(JJ)J")
        .storeLong(hand + WORD);
    slots.closeHand(roll.hand());
  }

  /**
   * Rolls one fixed die, with no branch. If the guard is 0, its hand and stream stay as they were.
   */
  void rollIf(Expr guard, Stmt.Roll roll) {
    int hand = slots.openHand(roll.hand());
    int sides = ((Expr.Const) roll.term().sides()).value();
    int word = asm.newSlot(2);
    freshen(hand);
    if (plan.refillFor(roll) == RefillAnalysis.Refill.ALWAYS) {
      // The next word is mixed whatever the guard, so the processor needn't wait for that.
      String stream = roll.hand().stream();
      owner.streams.pushPosition(asm, stream, () -> asm.push(0));
      asm.pushLong(SplitMix64.GOLDEN).op(Opcodes.LADD).callStatic(Assembler.DICE, "word", "(J)J");
      owner.streams.pushPosition(asm, stream, () -> exprs.push(guard)).op(Opcodes.POP2);
    } else {
      asm.loadLong(hand + WORD);
    }
    asm.storeLong(word)
        .loadLong(word)
        .push(sides)
        .callStatic(Assembler.DICE, "nextFace", "(JI)I")
        .push(1)
        .op(Opcodes.IADD);
    slots.set(roll.target());
    exprs
        .push(guard)
        .loadLong(word)
        .pushLong(sides)
        .callStatic(Assembler.DICE, "rest", "(JJ)J")
        .loadLong(hand + WORD);
    asm.callStatic(Assembler.ARITHMETIC, "select", "(IJJ)J").storeLong(hand + WORD);
    slots.closeHand(roll.hand());
  }

  private void refill(Stmt.Roll roll, int hand, long fixed) {
    RefillAnalysis.Refill refill = plan.refillFor(roll);
    boolean counted = plan.isCounted(roll.hand());
    Label ready = new Label();
    if (refill == RefillAnalysis.Refill.ALWAYS) {
      noteSalt(hand);
    } else {
      freshen(hand);
    }
    if (counted && refill != RefillAnalysis.Refill.ALWAYS) {
      pushOutcomes(asm.loadLong(hand + USED), fixed).op(Opcodes.LMUL).storeLong(hand + USED);
    }
    if (refill == RefillAnalysis.Refill.WHEN_SPENT) {
      asm.loadLong(hand + USED)
          .pushLong(RandomWords.OUTCOMES_IN_A_WORD)
          .op(Opcodes.LCMP)
          .jump(Opcodes.IFLE, ready);
    }
    if (refill != RefillAnalysis.Refill.NEVER) {
      owner.streams.pushNextWord(asm, roll.hand().stream());
      asm.storeLong(hand + WORD);
      if (counted) {
        pushOutcomes(asm, fixed).storeLong(hand + USED);
      }
    }
    asm.mark(ready);
  }

  private Assembler pushOutcomes(Assembler onto, long fixed) {
    return fixed == 0 ? onto.loadLong(outcomesSlot) : onto.pushLong(fixed);
  }

  /** Pushes the term's result. Ordinary dice have short cuts; the rest go through the pool. */
  private void read(Stmt.Roll roll, int hand) {
    DiceTerm term = roll.term();
    boolean ordinary = !owner.isDebug() && term.faces().isEmpty() && term.suffixes().isEmpty();
    if (ordinary && term.isOneDie()) {
      asm.loadLong(hand + WORD);
      exprs
          .push(term.sides())
          .callStatic(Assembler.DICE, "nextFace", "(JI)I")
          .push(1)
          .op(Opcodes.IADD);
    } else if (ordinary && term.reading() instanceof DiceTerm.Sum) {
      pushPool(roll, hand).call("sum", "(JII)I");
    } else if (ordinary
        && term.reading() instanceof DiceTerm.Count count
        && count.test().bands().size() == 1) {
      if (count.test().negated()) {
        exprs.push(term.count());
      }
      count(roll, count.test().bands().get(0), hand);
      if (count.test().negated()) {
        asm.op(Opcodes.ISUB);
      }
    } else {
      exprs.handOver(term.operands(), 0);
      asm.machine().loadLong(hand + WORD);
      if (term.reading() instanceof DiceTerm.Sorted sorted) {
        exprs.pushAddress(sorted.items());
      } else {
        asm.push(0);
      }
      asm.push(owner.site(new FlatDiceTerm(roll))).call("roll", "(JII)I");
    }
  }

  private void count(Stmt.Roll roll, DiceTerm.Band band, int hand) {
    Expr dice = roll.term().count();
    int most =
        dice instanceof Expr.Const number
            ? number.value()
            : dice instanceof Local local ? local.range().high() : Integer.MAX_VALUE;
    if (FoldingBuilder.is(roll.term().sides(), 6)
        && RandomWords.outcomes(most, 6) != RandomWords.SPENT) {
      asm.loadLong(hand + WORD);
      List.of(dice, band.low(), band.high()).forEach(exprs::push);
      asm.push(most).callStatic(Assembler.COUNTING, "fewD6", "(JIIII)I");
    } else {
      pushPool(roll, hand);
      exprs.push(band.low());
      exprs.push(band.high()).call("count", "(JIIII)I");
    }
  }

  private Assembler pushPool(Stmt.Roll roll, int hand) {
    asm.machine().loadLong(hand + WORD);
    exprs.push(roll.term().count());
    return exprs.push(roll.term().sides());
  }

  /** Takes a position in the stream. It is mixed into a word only if there is a tie. */
  void newLots(Stmt.NewLots fresh) {
    int lots = slots.openHand(fresh.lots());
    owner.streams.pushNextPosition(asm, fresh.hand().stream());
    asm.storeLong(lots + WORD).op(Opcodes.LCONST_0).storeLong(lots + USED);
    noteSalt(lots);
    slots.closeHand(fresh.lots());
  }

  void drawLot(Stmt.DrawLot draw) {
    int lots = slots.openHand(draw.lots());
    if (spansChoice) {
      asm.machine().loadLong(lots + WORD).loadLong(lots + SALT);
      Walk.operands(draw).forEach(exprs::push);
      asm.call("drawLot", "(JJIII)I");
    } else {
      asm.loadLong(lots + WORD);
      Walk.operands(draw).forEach(exprs::push);
      asm.callStatic(Assembler.DICE, "takesTheLead", "(JIII)I");
    }
    slots.set(draw.target());
  }
}
