package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.types.Datum;

/** Copies routines with their settings made constants, for the exact evaluator, which has none. */
public final class SettingBinder extends ExprMapper {
  private final Map<Storage, Storage> constants = new HashMap<>();
  private final Map<Routine, Routine> copies = new HashMap<>();

  private SettingBinder(Map<Storage, Datum> values) {
    values.forEach(
        (setting, value) ->
            constants.put(setting, Storage.constant(setting.name(), value.cells())));
  }

  /** The routine as it is under these values of all the settings that it reads. */
  public static Routine bind(Routine routine, Map<Storage, Datum> values) {
    return values.isEmpty() ? routine : new SettingBinder(values).copy(routine);
  }

  /** The settings that the statements read, through the routines that they call or solve too. */
  public static Set<Storage> readBy(List<Stmt> body) {
    Set<Storage> read = new HashSet<>();
    collect(body, read, new HashSet<>());
    read.removeIf(storage -> storage.kind() != Storage.Kind.SETTING);
    return read;
  }

  private static void collect(List<Stmt> body, Set<Storage> read, Set<Routine> seen) {
    Walk.storages(body, read::add);
    Walk.statements(
        body,
        statement -> {
          List<Routine> used =
              statement instanceof Stmt.Solve solve
                  ? List.of(solve.routine())
                  : Effects.of(statement).callees();
          for (Routine routine : used) {
            if (seen.add(routine)) {
              collect(routine.body(), read, seen);
            }
          }
        });
  }

  private Routine copy(Routine routine) {
    Routine copy = copies.get(routine);
    if (copy == null) {
      copy = RoutineCopier.heading(routine);
      copies.put(routine, copy);
      copy.define(statements(routine.body()), routine.result());
    }
    return copy;
  }

  @Override
  public List<Stmt> statements(List<Stmt> body) {
    List<Stmt> bound = new ArrayList<>();
    for (Stmt original : body) {
      Stmt statement = Rewrite.parts(original, this);
      if (statement instanceof Stmt.If s && s.condition() instanceof Expr.Const known) {
        bound.addAll(statements(known.value() != 0 ? s.then() : s.otherwise()));
      } else if (statement instanceof Stmt.Call s) {
        bound.add(new Stmt.Call(s.target(), copy(s.routine()), s.values(), s.places(), s.span()));
      } else if (statement instanceof Stmt.Solve s) {
        bound.add(
            new Stmt.Solve(
                s.target(), copy(s.routine()), s.values(), s.places(), s.scale(), s.span()));
      } else {
        bound.add(Rewrite.bodies(statement, this::statements));
      }
    }
    return bound;
  }

  @Override
  public Place place(Place place) {
    return new Place(
        constants.getOrDefault(place.storage(), place.storage()), expr(place.offset()));
  }
}
