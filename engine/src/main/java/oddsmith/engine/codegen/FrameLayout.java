package oddsmith.engine.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.optimiser.RefillAnalysis;

/**
 * The cells of one routine's frame: its records, arrays and lists, and the variables that its
 * outlined parts share. Only a recursive routine needs a new frame for each call.
 */
final class FrameLayout {
  final Routine routine;
  final MethodOutliner outliner = new MethodOutliner();
  final List<Stmt> body;
  final RefillAnalysis hands;
  final boolean onStack;

  /** Whether a choice can be made while its hands are in use. */
  final boolean spansChoice;

  private final Map<Object, Integer> offsets = new HashMap<>();
  private int size;
  private int start;

  /** Lays out a routine, whose statements are given in their final form. */
  FrameLayout(
      Routine routine,
      List<Stmt> statements,
      RefillAnalysis hands,
      CallGraph graph,
      MemoryLayout layout) {
    this.routine = routine;
    this.onStack = graph.isRecursive(routine);
    this.spansChoice = graph.spansChoice(routine);
    this.hands = hands;
    this.body = outliner.outline(statements);
    Walk.storages(
        body,
        storage -> {
          if (storage.kind() == Storage.Kind.LOCAL) {
            reserve(storage, storage.size());
          }
        });
    if (outliner.hasOutlined()) {
      Map<Object, Object> homes = new HashMap<>();
      routine.parameters().forEach(parameter -> homes.put(parameter, routine));
      routine.storageParameters().forEach(parameter -> homes.put(parameter, routine));
      if (routine.result() != null) {
        homes.put(routine.result(), routine);
      }
      findShared(body, routine, homes);
    }
    if (onStack) {
      layout.allowFor(size);
    } else {
      start = layout.reserve(size);
    }
  }

  /** Two longs, or three where it spans a choice: see {@link DiceEmitter}. */
  int cellsInAHand() {
    return spansChoice ? 6 : 4;
  }

  int size() {
    return size;
  }

  /** Whether a variable, hand or storage parameter is kept in the frame rather than in a slot. */
  boolean holds(Object thing) {
    return offsets.containsKey(thing);
  }

  /** Its address, or for a frame on the stack its distance from the frame's start. */
  int offsetOf(Object thing) {
    return start + Objects.requireNonNull(offsets.get(thing));
  }

  private void reserve(Object thing, int cells) {
    if (offsets.putIfAbsent(thing, size) == null) {
      size += cells;
    }
  }

  private void findShared(List<Stmt> statements, Object method, Map<Object, Object> homes) {
    for (Stmt statement : statements) {
      for (Object thing : mentionedBy(statement)) {
        if (!homes.computeIfAbsent(thing, absent -> method).equals(method)) {
          reserve(thing, thing instanceof Hand ? cellsInAHand() : 1);
        }
      }
      Object inner = outliner.isOutlined(statement) ? ((Stmt.Block) statement).label() : method;
      Walk.bodies(statement).forEach(nested -> findShared(nested, inner, homes));
    }
  }

  private static List<Object> mentionedBy(Stmt statement) {
    List<Object> things = new ArrayList<>();
    for (Expr operand : Walk.operands(statement)) {
      Walk.parts(operand, things::add);
    }
    things.removeIf(part -> !(part instanceof Local));
    Walk.storagesOf(statement).stream().filter(Storage::isParameter).forEach(things::add);
    Local target = Walk.target(statement);
    if (target != null) {
      things.add(target);
    }
    Hand hand = Effects.of(statement).hand();
    if (hand != null) {
      things.add(hand);
    }
    return things;
  }
}
