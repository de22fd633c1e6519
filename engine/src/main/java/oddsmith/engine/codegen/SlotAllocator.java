package oddsmith.engine.codegen;

import java.util.HashMap;
import java.util.Map;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Storage;
import org.objectweb.asm.Opcodes;

/**
 * Gives each variable and hand of one method a JVM local slot, or finds its cell in the frame if
 * outlined parts share it.
 */
final class SlotAllocator {
  private final Assembler asm;
  private final FrameLayout frame;
  private final MemoryLayout layout;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final int memorySlot;
  private final int frameSlot;

  /** Starts the method. A frame on the stack has its start in {@code frameSlot}. */
  SlotAllocator(Assembler asm, FrameLayout frame, MemoryLayout layout, int frameSlot) {
    this.asm = asm;
    this.frame = frame;
    this.layout = layout;
    this.frameSlot = frameSlot;
    this.memorySlot = asm.newSlot(1);
    asm.get("memory", "[I").slot(Opcodes.ASTORE, memorySlot);
  }

  /** Takes in a parameter that arrives in this slot. */
  void receive(Object parameter, int slot) {
    if (frame.holds(parameter)) {
      pushCell(parameter, 0).load(slot).op(Opcodes.IASTORE);
    } else {
      numbers.put(parameter, slot);
    }
  }

  Assembler pushMemory() {
    return asm.slot(Opcodes.ALOAD, memorySlot);
  }

  /** Whether the routine's own cells may hold what another call left there. */
  boolean areOnStack() {
    return frame.onStack;
  }

  Assembler pushFrame() {
    return frame.onStack ? asm.load(frameSlot) : asm.push(0);
  }

  /** Pushes a variable's value, or a storage parameter's address. */
  void push(Object variable) {
    if (frame.holds(variable)) {
      pushCell(variable, 0).op(Opcodes.IALOAD);
    } else {
      asm.load(slotOf(variable, 1));
    }
  }

  /** Sets a variable to the number on the stack. */
  void set(Local variable) {
    if (frame.holds(variable)) {
      int held = slotOf(this, 1);
      asm.store(held);
      pushCell(variable, 0).load(held).op(Opcodes.IASTORE);
    } else {
      asm.store(slotOf(variable, 1));
    }
  }

  /** The slot of a variable that only this method uses; else -1. */
  int ownSlot(Local variable) {
    return frame.holds(variable) ? -1 : slotOf(variable, 1);
  }

  /** Pushes the address of a storage's first cell, plus a fixed distance. */
  void pushStart(Storage storage, int distance) {
    if (storage.isParameter()) {
      push(storage);
      add(distance);
    } else if (storage.kind() != Storage.Kind.LOCAL) {
      asm.push(layout.addressOf(storage) + distance);
    } else if (frame.onStack) {
      asm.load(frameSlot);
      add(frame.offsetOf(storage) + distance);
    } else {
      asm.push(frame.offsetOf(storage) + distance);
    }
  }

  /** Gives the first of the slots that hold a hand's longs, fetching them if it is shared. */
  int openHand(Hand hand) {
    int slot = slotOf(hand, frame.cellsInAHand());
    for (int half = 0; frame.holds(hand) && half < frame.cellsInAHand(); half += 2) {
      pushCell(hand, half).callStatic(Assembler.CELLS, "longAt", "([II)J").storeLong(slot + half);
    }
    return slot;
  }

  /** Puts a shared hand back. */
  void closeHand(Hand hand) {
    for (int half = 0; frame.holds(hand) && half < frame.cellsInAHand(); half += 2) {
      pushCell(hand, half)
          .loadLong(slotOf(hand, frame.cellsInAHand()) + half)
          .callStatic(Assembler.CELLS, "setLong", "([IIJ)V");
    }
  }

  private Assembler pushCell(Object thing, int distance) {
    pushMemory().push(frame.offsetOf(thing) + distance);
    return frame.onStack ? asm.load(frameSlot).op(Opcodes.IADD) : asm;
  }

  private void add(int distance) {
    if (distance != 0) {
      asm.push(distance).op(Opcodes.IADD);
    }
  }

  private int slotOf(Object thing, int width) {
    return numbers.computeIfAbsent(thing, absent -> asm.newSlot(width));
  }
}
