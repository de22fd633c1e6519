package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.Limits;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;

/**
 * Where a program's cells lie: constant tables and settings, then state, then frames, then a stack
 * of frames.
 */
final class MemoryLayout {
  private final Map<Storage, Integer> addresses = new HashMap<>();
  private final List<Storage> tables = new ArrayList<>();
  private final int stateStart;
  private final int stateEnd;
  private int next;
  private int largestFrame;

  MemoryLayout(List<Routine> routines) {
    Set<Storage> storages = new LinkedHashSet<>();
    routines.forEach(routine -> Walk.storages(routine.body(), storages::add));
    for (Storage storage : storages) {
      if (storage.isReadOnly()) {
        addresses.put(storage, reserve(storage.size()));
        tables.add(storage);
      }
    }
    stateStart = next;
    for (Storage storage : storages) {
      if (storage.kind() == Storage.Kind.STATE) {
        addresses.put(storage, reserve(storage.size()));
      }
    }
    stateEnd = next;
  }

  /** The fixed address of a table or a piece of state. */
  int addressOf(Storage storage) {
    return Objects.requireNonNull(addresses.get(storage));
  }

  /** Sets cells aside for good, and gives their address. */
  int reserve(int cells) {
    next += cells;
    return next - cells;
  }

  /** Notes the size of a frame that goes on the stack. */
  void allowFor(int frameSize) {
    largestFrame = Math.max(largestFrame, frameSize);
  }

  List<Storage> tables() {
    return tables;
  }

  int stateStart() {
    return stateStart;
  }

  int stateEnd() {
    return stateEnd;
  }

  int stackStart() {
    return next;
  }

  int memorySize() {
    return next + (int) Math.min((long) largestFrame * Limits.CALL_DEPTH, Limits.MEMORY_SIZE);
  }
}
