package oddsmith.engine.optimiser;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;

/**
 * A taint analysis: finds the values that depend on dice which the routine has just rolled. A
 * processor can't predict a branch on those, where it mostly can one on the state of the game.
 */
final class DiceTaint {
  /** Variables, and the storages of pools. */
  private final Set<Object> tainted = new HashSet<>();

  DiceTaint(List<Stmt> body) {
    // The second pass finds what a loop carries back to its start.
    propagate(body, false);
    propagate(body, false);
  }

  /** Whether the dice decide anything that the statement, or one inside it, chooses between. */
  boolean steers(Stmt statement) {
    return Walk.any(
        List.of(statement),
        each ->
            (each instanceof Stmt.If
                    || each instanceof Stmt.Switch
                    || statement instanceof Stmt.Assign)
                && readsTaint(each));
  }

  private void propagate(List<Stmt> body, boolean underTaintedBranch) {
    for (Stmt statement : body) {
      boolean rolls = Effects.of(statement).rolls();
      boolean reads = readsTaint(statement);
      Local target = Walk.target(statement);
      if (target != null
          && (rolls || ((reads || underTaintedBranch) && statement instanceof Stmt.Assign))) {
        tainted.add(target);
      }
      if (rolls || (reads && isFromATable(statement))) {
        Walk.places(statement).stream().limit(1).forEach(place -> tainted.add(place.storage()));
      }
      boolean chooses = statement instanceof Stmt.If || statement instanceof Stmt.Switch;
      Walk.bodies(statement).forEach(nested -> propagate(nested, chooses && reads));
    }
  }

  private static boolean isFromATable(Stmt statement) {
    return statement instanceof Stmt.Store store
        && store.value() instanceof Expr.Load load
        && load.place().storage().kind() == Storage.Kind.CONSTANT;
  }

  private boolean readsTaint(Stmt statement) {
    return !tainted.isEmpty() && Walk.operands(statement).stream().anyMatch(this::isTainted);
  }

  private boolean isTainted(Expr expr) {
    if (expr instanceof Expr.Load load) {
      // A random index taints a lookup in a constant table, but not one in the game's state: most
      // items there look alike, so a branch on one is predictable whichever was picked.
      Storage storage = load.place().storage();
      return tainted.contains(storage)
          || (storage.kind() == Storage.Kind.CONSTANT && isTainted(load.place().offset()));
    } else if (expr instanceof Expr.RangeCheck check) {
      return isTainted(check.value());
    }
    return expr instanceof Local
        ? tainted.contains(expr)
        : expr.operands().stream().anyMatch(this::isTainted);
  }
}
