package oddsmith.engine.rollout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.ControlVisitor;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;

/**
 * Strong liveness in one routine: after each call and choice, the {@link Local}s and {@link
 * Storage}s whose values can still matter. One that only feeds itself, as a count does, is dead.
 */
final class LiveValues {
  private final IdentityHashMap<Stmt, Set<Object>> liveAfter = new IdentityHashMap<>();
  private final Map<Label, Set<Object>> atEnds = new HashMap<>();

  /** What is live at each loop's head so far, so that nested loops needn't start again. */
  private final IdentityHashMap<Stmt, Set<Object>> atHeads = new IdentityHashMap<>();

  /** A routine's own storage is written before it is read, so its first mention declares it. */
  private final IdentityHashMap<Stmt, List<Storage>> declarations = new IdentityHashMap<>();

  LiveValues(Routine routine) {
    Set<Storage> seen = new HashSet<>();
    Walk.statements(
        routine.body(),
        statement -> {
          List<Storage> fresh = new ArrayList<>(Walk.storagesOf(statement));
          fresh.removeIf(each -> each.kind() != Storage.Kind.LOCAL || !seen.add(each));
          declarations.putIfAbsent(statement, fresh);
        });
    Set<Object> atEnd = new LinkedHashSet<>();
    if (routine.result() != null) {
      atEnd.add(routine.result());
    }
    routine.storageParameters().stream()
        .filter(each -> each.kind() == Storage.Kind.REFERENCE)
        .forEach(atEnd::add);
    before(routine.body(), atEnd);
  }

  /** In an order that depends only on the routine. */
  Set<Object> after(Stmt callOrChoice) {
    return liveAfter.getOrDefault(callOrChoice, Set.of());
  }

  private Set<Object> before(List<Stmt> body, Set<Object> atEnd) {
    Set<Object> live = new LinkedHashSet<>(atEnd);
    for (int i = body.size() - 1; i >= 0; i--) {
      live = body.get(i).accept(new Backward(live));
    }
    return live;
  }

  /** Gives what is live before a statement. It may change the set that it starts with. */
  private final class Backward implements ControlVisitor<Set<Object>> {
    private final Set<Object> live;

    Backward(Set<Object> live) {
      this.live = live;
    }

    @Override
    public Set<Object> visitSimple(Stmt s) {
      boolean wasLive = live.remove(Walk.target(s));
      if (s instanceof Stmt.Call || s instanceof Stmt.Choose) {
        liveAfter.put(s, new LinkedHashSet<>(live));
      }
      boolean onlyWrites =
          s instanceof Stmt.Assign || s instanceof Stmt.Store || s instanceof Stmt.Copy;
      if (wasLive
          || !onlyWrites
          || Effects.of(s).writes().stream().anyMatch(place -> matters(place.storage()))) {
        addUses(s, live);
      }
      declarations.getOrDefault(s, List.of()).forEach(live::remove);
      return live;
    }

    private boolean matters(Storage storage) {
      return storage.kind() != Storage.Kind.LOCAL || live.contains(storage);
    }

    @Override
    public Set<Object> visitIf(Stmt.If s) {
      return anyBodyOf(s);
    }

    @Override
    public Set<Object> visitSwitch(Stmt.Switch s) {
      return anyBodyOf(s);
    }

    @Override
    public Set<Object> visitLuck(Stmt.Luck s) {
      return anyBodyOf(s);
    }

    @Override
    public Set<Object> visitGuarded(Stmt.Guarded s) {
      live.addAll(anyBodyOf(s));
      return live;
    }

    @Override
    public Set<Object> visitTraced(Stmt.Traced s) {
      return live;
    }

    @Override
    public Set<Object> visitBlock(Stmt.Block s) {
      atEnds.put(s.label(), live);
      return before(s.body(), live);
    }

    @Override
    public Set<Object> visitBreak(Stmt.Break s) {
      return new LinkedHashSet<>(atEnds.getOrDefault(s.label(), Set.of()));
    }

    @Override
    public Set<Object> visitFail(Stmt.Fail s) {
      return new LinkedHashSet<>();
    }

    @Override
    public Set<Object> visitLoop(Stmt.Loop s) {
      return atHeadOf(s, s.body(), Set.of());
    }

    @Override
    public Set<Object> visitFor(Stmt.For s) {
      live.add(s.counter());
      Set<Object> atStart = atHeadOf(s, s.body(), live);
      atStart.remove(s.counter());
      return addUses(s, atStart);
    }

    private Set<Object> atHeadOf(Stmt loop, List<Stmt> body, Set<Object> always) {
      Set<Object> atHead = atHeads.computeIfAbsent(loop, absent -> new LinkedHashSet<>());
      atHead.addAll(always);
      for (boolean grew = true; grew; ) {
        grew = atHead.addAll(before(body, atHead));
      }
      return new LinkedHashSet<>(atHead);
    }

    private Set<Object> anyBodyOf(Stmt statement) {
      Set<Object> any = new LinkedHashSet<>();
      Walk.bodies(statement).forEach(body -> any.addAll(before(body, live)));
      return addUses(statement, any);
    }
  }

  private static Set<Object> addUses(Stmt statement, Set<Object> live) {
    Walk.operands(statement)
        .forEach(
            operand ->
                Walk.parts(
                    operand,
                    part -> {
                      if (part instanceof Local) {
                        live.add(part);
                      }
                    }));
    Walk.storagesOf(statement).stream()
        .filter(each -> each.kind() == Storage.Kind.LOCAL || each.isParameter())
        .forEach(live::add);
    return live;
  }
}
