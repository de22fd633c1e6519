package oddsmith.engine.exact.mdp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import oddsmith.engine.exact.cfg.CellOrigin;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Local;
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

  /** Of the loops that don't name their turns, each before those that run inside it. */
  private final List<Local> counters = new ArrayList<>();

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
        counters.addAll(0, unnamedCounters(routine));
      }
    }
  }

  private void note(Stmt statement) {
    visible.add(statement);
    visible.add(Walk.target(statement));
    visible.addAll(Walk.places(statement));
    if (statement instanceof Stmt.Choose choice) {
      choices.add(choice);
    }
  }

  private static List<Local> unnamedCounters(Routine routine) {
    List<Local> found = new ArrayList<>();
    Walk.statements(
        routine.body(),
        statement -> {
          if (statement instanceof Stmt.For loop && loop.counter().name().isEmpty()) {
            found.add(loop.counter());
          }
        });
    return found;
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

  /** A word for each unnamed counter among these owners. None is a name of the pack's own. */
  Map<Local, String> wordsForCounters(List<Object> owners) {
    Iterator<String> words =
        Stream.concat(
                Stream.of("round", "turn", "step"),
                Stream.iterate(2, n -> n + 1).limit(counters.size() + 1L).map(n -> "step " + n))
            .filter(word -> !isNamed(word))
            .iterator();
    Map<Local, String> named = new HashMap<>();
    for (Local counter : counters) {
      if (owners.contains(counter)) {
        named.computeIfAbsent(counter, unused -> words.next());
      }
    }
    return named;
  }

  private boolean isNamed(String word) {
    return visible.stream()
        .anyMatch(
            owner ->
                (owner instanceof Local local && local.name().equals(word))
                    || (owner instanceof Storage own && own.name().equals(word)));
  }
}
