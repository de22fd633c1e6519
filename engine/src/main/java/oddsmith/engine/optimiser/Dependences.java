package oddsmith.engine.optimiser;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.ir.WriteSet;

/**
 * What some statements read and write, through their calls too. Each is a {@link Local}, a {@link
 * Storage}, or the class of a library, which stands for its state.
 */
final class Dependences {
  /** With the number of mentions of each, as the writes are. */
  final Map<Object, Integer> reads = new HashMap<>();

  final Map<Object, Integer> writes = new HashMap<>();

  /** Cleared by anything that shows outside the routine, but for a write by reference. */
  private boolean pure = true;

  private final WriteSet cells = new WriteSet();

  private Dependences() {}

  /** Looks through statements, given what is known of the routines that they call. */
  static Dependences of(List<Stmt> body, Map<Routine, Dependences> callees) {
    Dependences found = new Dependences();
    Walk.statements(body, statement -> found.add(statement, callees));
    return found;
  }

  /** Whether the statements may change it, under its own name or another. */
  boolean mayChange(Object thing) {
    return thing instanceof Storage storage
        ? cells.mayChange(storage)
        : writes.containsKey(thing) || (isShared(thing) && cells.hasAllState());
  }

  private static boolean isShared(Object thing) {
    return thing instanceof Class<?>
        || (thing instanceof Storage storage && storage.kind() == Storage.Kind.STATE);
  }

  private void add(Stmt statement, Map<Routine, Dependences> callees) {
    Effects effects = Effects.of(statement);
    Walk.operands(statement).forEach(operand -> Walk.parts(operand, this::read));
    Walk.places(statement).forEach(place -> count(place.storage()));
    effects.writes().forEach(place -> write(place.storage()));
    Local target = Walk.target(statement);
    if (target != null) {
      write(target);
    }
    if (statement instanceof Stmt.LibraryCall call) {
      count(call.rule().library());
      if (call.rule().offer().changesState()) {
        write(call.rule().library());
      }
    }
    pure &= !effects.isObservable();
    for (Routine routine : effects.callees()) {
      Dependences callee = callees.get(routine);
      if (callee == null || callee.cells.hasAllState()) {
        cells.addAllState();
      }
      pure &= callee != null && callee.pure;
      if (callee != null) {
        callee.reads.keySet().forEach(this::count);
        callee.writes.keySet().forEach(this::write);
      }
    }
  }

  /** As a caller sees the body of a routine, whose writes by reference are the call's own. */
  Dependences seenFromOutside() {
    reads.keySet().removeIf(thing -> !isShared(thing));
    writes.keySet().removeIf(thing -> !isShared(thing));
    return this;
  }

  /** Whether they do nothing but write locals and local storage, or fail. */
  boolean isPure() {
    return pure && !cells.hasReference();
  }

  private void read(Expr part) {
    if (part instanceof Local) {
      count(part);
    } else if (part instanceof Expr.Load load) {
      count(load.place().storage());
    }
  }

  private void count(Object read) {
    reads.merge(read, 1, Integer::sum);
  }

  private void write(Object thing) {
    writes.merge(thing, 1, Integer::sum);
    pure &= !isShared(thing);
    if (thing instanceof Storage storage) {
      cells.add(storage);
    }
  }
}
