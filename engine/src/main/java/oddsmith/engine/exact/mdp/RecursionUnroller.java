package oddsmith.engine.exact.mdp;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.RecursiveRoutines;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.types.Type;

/**
 * Gives a recursive routine that chooses a copy for each depth, so that it can be inlined: the best
 * option depends on every call under way. A call that goes deeper is a fault. Any other routine
 * that chooses is copied once, so that each of its statements has an identity of its own.
 */
final class RecursionUnroller {
  private record Level(Routine routine, int depth) {}

  private final Set<Routine> choosing;
  private final Set<Routine> recursive;
  private final int deepest;
  private final Map<Level, Routine> copies = new HashMap<>();
  private final Set<Diagnostic> limits = new HashSet<>();
  final Routine entry;

  RecursionUnroller(Routine original, int deepest) {
    this.deepest = deepest;
    List<Routine> routines = ControlFlow.reachableFrom(original);
    choosing = ControlFlow.choosingAmong(routines);
    recursive = RecursiveRoutines.among(routines);
    entry = copy(original, 0);
  }

  /** Whether a fault is that of going too deep. */
  boolean isLimit(Diagnostic fault) {
    return limits.contains(fault);
  }

  private Routine copy(Routine routine, int depth) {
    Routine copy = copies.get(new Level(routine, depth));
    if (copy != null) {
      return copy;
    }
    Renamer renamer = new Renamer(depth);
    List<Storage> storages = routine.storageParameters().stream().map(renamer::storage).toList();
    int passed = storages.size() - (routine.givesBackCells() ? 1 : 0);
    List<Local> parameters = routine.parameters().stream().map(renamer::target).toList();
    copy = new Routine(routine.name(), routine.span(), parameters, storages.subList(0, passed));
    storages.subList(passed, storages.size()).forEach(copy::giveBackThrough);
    Local result = routine.result();
    copy.define(renamer.statements(routine.body()), result == null ? null : renamer.target(result));
    copies.put(new Level(routine, depth), copy);
    return copy;
  }

  /** Gives one copy its own variables, storages and labels. */
  private final class Renamer extends ExprMapper {
    private final int depth;
    private final Map<Local, Local> locals = new HashMap<>();
    private final Map<Storage, Storage> storages = new HashMap<>();
    private final Map<Label, Label> labels = new HashMap<>();

    private Renamer(int depth) {
      this.depth = depth;
    }

    @Override
    public Stmt statement(Stmt original) {
      Stmt renamed = super.statement(original);
      if (renamed instanceof Stmt.Block block) {
        return new Stmt.Block(label(block.label()), block.body());
      } else if (renamed instanceof Stmt.Break leave) {
        return new Stmt.Break(label(leave.label()));
      }
      return renamed instanceof Stmt.Call call && choosing.contains(call.routine())
          ? relinked(call)
          : renamed;
    }

    private Stmt relinked(Stmt.Call call) {
      int next = depth + (recursive.contains(call.routine()) ? 1 : 0);
      if (next <= deepest) {
        Routine callee = copy(call.routine(), next);
        return new Stmt.Call(call.target(), callee, call.values(), call.places(), call.span());
      }
      Diagnostic limit =
          Diagnostic.error(
                  call.span(),
                  "best play can't be found where a rule with a choice calls itself over "
                      + deepest
                      + " deep")
              .help("write it as a loop; or use `--set plays=think`");
      limits.add(limit);
      return new Stmt.Fail(values -> limit, List.of());
    }

    private Label label(Label original) {
      return labels.computeIfAbsent(original, key -> new Label());
    }

    private Storage storage(Storage original) {
      if (original.kind() != Storage.Kind.LOCAL && !original.isParameter()) {
        return original;
      }
      Type type = original.type();
      return storages.computeIfAbsent(
          original,
          key ->
              type == null
                  ? new Storage(key.name(), key.kind(), key.size())
                  : new Storage(key.name(), key.kind(), type));
    }

    @Override
    public Place place(Place place) {
      return new Place(storage(place.storage()), expr(place.offset()));
    }

    @Override
    public Local target(Local target) {
      return locals.computeIfAbsent(target, key -> new Local(key.name(), key.range(), key.type()));
    }

    @Override
    public Expr visitLocal(Local local) {
      return target(local);
    }
  }
}
