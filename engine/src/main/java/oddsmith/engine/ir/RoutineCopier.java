package oddsmith.engine.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Copies an entry and all that it calls, with new bodies. The originals are left as they are. */
public final class RoutineCopier {
  private final Map<Routine, Routine> copies = new HashMap<>();

  private RoutineCopier() {}

  /** The new bodies call the original routines, and are pointed at the copies here. */
  public static Routine copy(Routine entry, Function<Routine, List<Stmt>> newBody) {
    RoutineCopier copier = new RoutineCopier();
    List<Routine> routines = ControlFlow.reachableFrom(entry);
    routines.forEach(routine -> copier.copies.put(routine, heading(routine)));
    for (Routine routine : routines) {
      copier.copyOf(routine).define(copier.relinked(newBody.apply(routine)), routine.result());
    }
    return copier.copyOf(entry);
  }

  /** A routine of the same name and parameters, with no body yet. */
  static Routine heading(Routine routine) {
    List<Storage> storages = routine.storageParameters();
    int passed = storages.size() - (routine.givesBackCells() ? 1 : 0);
    Routine copy =
        new Routine(
            routine.name(), routine.span(), routine.parameters(), storages.subList(0, passed));
    storages.subList(passed, storages.size()).forEach(copy::giveBackThrough);
    return copy;
  }

  private Routine copyOf(Routine routine) {
    return Objects.requireNonNull(copies.get(routine));
  }

  private List<Stmt> relinked(List<Stmt> body) {
    return body.stream()
        .map(
            each ->
                each instanceof Stmt.Call call
                    ? new Stmt.Call(
                        call.target(),
                        copyOf(call.routine()),
                        call.values(),
                        call.places(),
                        call.span())
                    : Rewrite.bodies(each, this::relinked))
        .toList();
  }
}
