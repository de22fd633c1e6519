package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * The code that a {@link Simplifier} has written so far, which partial evaluators call residual,
 * and what is known at its end.
 */
final class Residual {
  /** A point to which an attempt can go back. */
  record Checkpoint(RangeEnvironment ranges, Map<Label, RangeEnvironment> atBreaks, int room) {}

  Substitution names;

  /** Null where the code can't be reached. */
  @Nullable RangeEnvironment ranges = new RangeEnvironment();

  /** The estimated bytes that inlining and unrolling may still add. */
  int room;

  private final boolean speculative;

  /** The variables that never change once they are set. */
  private final Set<Local> immutable = new HashSet<>();

  private Map<Label, RangeEnvironment> atBreaks = new HashMap<>();
  private List<Stmt> out = new ArrayList<>();

  Residual(Routine routine, Substitution names, int room, boolean speculative) {
    this.names = names;
    this.room = room;
    this.speculative = speculative;
    immutable.addAll(routine.parameters());
  }

  List<Stmt> statements() {
    return out;
  }

  boolean isReachable() {
    return ranges != null;
  }

  RangeEnvironment known() {
    return Objects.requireNonNull(ranges);
  }

  ExprSimplifier exprs() {
    return new ExprSimplifier(names, known(), speculative);
  }

  Expr expr(Expr original) {
    return exprs().expr(original);
  }

  /** Adds a statement that holds no others. */
  void add(Stmt statement) {
    Walk.operands(statement).forEach(known()::evaluated);
    out.add(statement);
  }

  /** Gives what is written, from these ranges on, instead of adding it. */
  List<Stmt> apart(RangeEnvironment atStart, Runnable writing) {
    List<Stmt> outer = out;
    out = new ArrayList<>();
    ranges = atStart;
    writing.run();
    List<Stmt> inner = out;
    out = outer;
    return inner;
  }

  void leave(Label label) {
    atBreaks.put(
        label, Objects.requireNonNull(RangeEnvironment.either(atBreaks.get(label), ranges)));
    out.add(new Stmt.Break(label));
    ranges = null;
  }

  /** Adds a block whose body has just been written apart. */
  void addBlock(Label label, List<Stmt> body) {
    out.addAll(ControlFlow.labelled(label, body));
    ranges = RangeEnvironment.either(ranges, atBreaks.remove(label));
  }

  Checkpoint checkpoint() {
    return new Checkpoint(known().copy(), new HashMap<>(atBreaks), room);
  }

  void restore(Checkpoint earlier) {
    ranges = earlier.ranges();
    atBreaks = earlier.atBreaks();
    room = earlier.room();
  }

  /** Sets a variable of the original to a value that is already simplified. */
  void assign(Local original, Expr value) {
    boolean once = names.isAssignedOnce(original);
    if (once && isPinned(value)) {
      names.bind(original, value);
    } else if (once || !value.equals(names.read(original))) {
      Range range = known().of(value);
      known().evaluated(value);
      out.add(new Stmt.Assign(define(original, range), value));
    }
  }

  /** The variable that a statement is about to set, to a value in this range. */
  Local define(Local original, Range range) {
    Range values = RangeAnalysis.meet(range, original.range());
    if (!names.isAssignedOnce(original)) {
      known().set(names.written(original), values);
      return names.written(original);
    }
    Local local = new Local(original.name(), values);
    immutable.add(local);
    names.bind(original, local);
    return local;
  }

  /** The value as a constant or an immutable variable, which can be read again cheaply. */
  Expr pinned(Expr value) {
    if (isPinned(value)) {
      return value;
    }
    Local held = immutableLocal(known().of(value));
    add(new Stmt.Assign(held, value));
    return held;
  }

  Place pinned(Place original) {
    Place place = exprs().place(original);
    return new Place(place.storage(), pinned(place.offset()));
  }

  Local immutableLocal(Range range) {
    Local local = new Local("", range);
    immutable.add(local);
    return local;
  }

  private boolean isPinned(Expr value) {
    return value instanceof Expr.Const
        || (value instanceof Local local && immutable.contains(local));
  }
}
