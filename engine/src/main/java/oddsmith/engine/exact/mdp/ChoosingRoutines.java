package oddsmith.engine.exact.mdp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import oddsmith.engine.exact.cfg.CellOrigin;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;

/**
 * The routines that may be under way at a choice, and so the cells that can hold anything there.
 */
final class ChoosingRoutines {
  final Routine entry;
  final Set<Routine> routines;
  final List<Stmt.Choose> choices = new ArrayList<>();

  /** The state, and what those routines own. */
  private final Set<Object> visible = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Set<Object> counters = Collections.newSetFromMap(new IdentityHashMap<>());

  ChoosingRoutines(Routine entry) {
    this.entry = entry;
    List<Routine> all = ControlFlow.reachableFrom(entry);
    routines = ControlFlow.choosingAmong(all);
    for (Routine routine : all) {
      boolean chooses = routines.contains(routine);
      Walk.storages(
          routine.body(),
          storage -> {
            if (chooses || storage.kind() == Storage.Kind.STATE) {
              visible.add(storage);
            }
          });
      if (chooses) {
        visible.addAll(routine.parameters());
        Walk.statements(routine.body(), this::note);
      }
    }
  }

  private void note(Stmt statement) {
    visible.add(statement);
    visible.add(Walk.target(statement));
    visible.addAll(Walk.places(statement));
    if (statement instanceof Stmt.For loop) {
      counters.add(loop.counter());
    } else if (statement instanceof Stmt.Choose choice) {
      choices.add(choice);
    }
  }

  /** Whether the sampler has the cell too. */
  boolean isVisible(CellOrigin cell) {
    return visible.contains(cell.owner());
  }

  /** Whether it belongs to a call that is over by the time of any choice. */
  boolean isStale(CellOrigin cell) {
    boolean recordsReports =
        cell.owner() instanceof List
            || (cell.owner() instanceof Storage own && own.kind() == Storage.Kind.STATE);
    return !isVisible(cell) && !recordsReports;
  }

  boolean isCounter(CellOrigin cell) {
    return counters.contains(cell.owner());
  }
}
