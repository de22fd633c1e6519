package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;
import org.jspecify.annotations.Nullable;

/**
 * Redundant load elimination: a cell that has been read or written is kept in a variable until it
 * may change. HotSpot can't do this well, since to it all cells are one array. Range analysis then
 * follows the variable, and settles the checks and branches that repeat.
 */
final class LoadElimination extends ExprMapper {
  /** Beyond this many the oldest cells are forgotten, so that copying stays cheap. */
  private static final int MOST = 32;

  private record Address(Storage storage, LinearForm offset) {
    /** Whether the two are different cells of one storage, whatever their variables hold. */
    boolean isBeside(@Nullable Address other) {
      return other != null
          && storage.equals(other.storage)
          && offset.terms().equals(other.offset.terms())
          && offset.constant() != other.offset.constant();
    }
  }

  private final Map<Routine, Dependences> callees;
  private final Set<Local> variables;

  /** The immutable locals that are made from immutable ones. */
  private final Map<Local, LinearForm> definitions = new HashMap<>();

  private final Map<Label, Map<Address, Local>> atBreaks = new HashMap<>();

  /** The cells that are available, oldest first. */
  private Map<Address, Local> held = new LinkedHashMap<>();

  private boolean reachable = true;
  private List<Stmt> out = new ArrayList<>();

  private LoadElimination(Routine routine, Map<Routine, Dependences> callees) {
    this.callees = callees;
    this.variables = Mutability.variablesOf(routine);
  }

  static List<Stmt> apply(Routine routine, Map<Routine, Dependences> callees) {
    return new LoadElimination(routine, callees).statements(routine.body());
  }

  @Override
  public List<Stmt> statements(List<Stmt> body) {
    List<Stmt> outer = out;
    List<Stmt> inner = new ArrayList<>();
    out = inner;
    for (Stmt original : body) {
      Stmt statement = Rewrite.parts(original, this);
      inner.add(Walk.bodies(statement).isEmpty() ? simple(statement) : compound(statement));
    }
    out = outer;
    return inner;
  }

  private Stmt compound(Stmt statement) {
    boolean repeats = Effects.of(statement).repeats();
    if (repeats) {
      forget(statement, null);
    }
    Map<Address, Local> before = held;
    List<Map<Address, Local>> ends = new ArrayList<>();
    Stmt changed =
        Rewrite.bodies(
            statement,
            body -> {
              held = new LinkedHashMap<>(before);
              reachable = true;
              List<Stmt> arm = statements(body);
              if (reachable) {
                ends.add(held);
              }
              return arm;
            });
    if (statement instanceof Stmt.Block block && atBreaks.containsKey(block.label())) {
      ends.add(atBreaks.remove(block.label()));
    }
    reachable = repeats || !ends.isEmpty();
    held = repeats ? before : ends.stream().reduce(LoadElimination::common).orElse(before);
    return changed;
  }

  private static Map<Address, Local> common(Map<Address, Local> first, Map<Address, Local> second) {
    first.entrySet().retainAll(second.entrySet());
    return first;
  }

  private Stmt simple(Stmt statement) {
    if (statement instanceof Stmt.Break leave) {
      atBreaks.merge(leave.label(), new LinkedHashMap<>(held), LoadElimination::common);
      reachable = false;
    } else if (statement instanceof Stmt.Fail) {
      reachable = false;
    } else if (statement instanceof Stmt.Assign assign && !variables.contains(assign.target())) {
      LinearForm form = LinearForm.of(assign.value(), definitions);
      if (form != null && Collections.disjoint(variables, form.terms().keySet())) {
        definitions.put(assign.target(), form);
      }
    } else if (statement instanceof Stmt.Store store) {
      Address at = addressOf(store.target());
      forget(store, at);
      return at == null ? store : new Stmt.Store(store.target(), hold(at, store.value()));
    } else {
      forget(statement, null);
    }
    return statement;
  }

  /** Forgets what the statement may change. It may be known to write just one cell. */
  private void forget(Stmt statement, @Nullable Address written) {
    if (!held.isEmpty()) {
      Dependences changes = Dependences.of(List.of(statement), callees);
      held.keySet()
          .removeIf(
              at ->
                  (changes.mayChange(at.storage()) && !at.isBeside(written))
                      || !Collections.disjoint(
                          at.offset().terms().keySet(), changes.writes.keySet()));
    }
  }

  private @Nullable Address addressOf(Place place) {
    LinearForm offset = LinearForm.of(place.offset(), definitions);
    return offset == null ? null : new Address(place.storage(), offset);
  }

  private Local hold(Address at, Expr value) {
    Local local = new Local("", Range.ALL);
    out.add(new Stmt.Assign(local, value));
    held.put(at, local);
    if (held.size() > MOST) {
      held.remove(held.keySet().iterator().next());
    }
    return local;
  }

  @Override
  public Expr visitLoad(Expr.Load e) {
    Expr.Load load = new Expr.Load(place(e.place()), e.range());
    Address at = addressOf(load.place());
    if (at == null) {
      return load;
    }
    Local known = held.get(at);
    return known != null ? known : isCertain() ? hold(at, load) : load;
  }

  /** A check that is sure to be made becomes a statement, so that it is no part of an address. */
  @Override
  public Expr visitRangeCheck(Expr.RangeCheck e) {
    Expr check = super.visitRangeCheck(e);
    if (isCertain() && check instanceof Expr.RangeCheck kept && kept.value() instanceof Local) {
      out.add(new Stmt.Assign(new Local("", Range.ALL), check));
      return kept.value();
    }
    return check;
  }
}
