package oddsmith.engine.exact.mdp;

import static oddsmith.engine.ir.FoldingBuilder.number;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.exact.cfg.CellOrigin;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.RoutineCopier;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;

/**
 * Makes a program show a policy its key at each choice, in ordinary IR, so that no optimisation can
 * change it. Each variable that a key needs is mirrored in state whenever it is set, where a callee
 * can read it. A choice then fills a slate: its own number, its list of options, and the key.
 */
final class PolicyKeys {
  /** Where the list of options starts on a slate, after the number of the choice. */
  static final int LIST = 1;

  /**
   * What one choice shows.
   *
   * @param shown the cells that follow its list
   */
  record Slate(int number, List<CellOrigin> shown) {}

  private final IdentityHashMap<Stmt.Choose, Slate> slates;

  /** By the identity of what they mirror. A routine's own storage is moved here, not mirrored. */
  private final IdentityHashMap<Object, Storage> mirrors = new IdentityHashMap<>();

  private final ExprMapper moved =
      new ExprMapper() {
        @Override
        public Place place(Place place) {
          return new Place(
              mirrors.getOrDefault(place.storage(), place.storage()), expr(place.offset()));
        }
      };

  private PolicyKeys(IdentityHashMap<Stmt.Choose, Slate> slates) {
    this.slates = slates;
    for (Slate slate : slates.values()) {
      slate.shown().forEach(cell -> mirrors.computeIfAbsent(cell.owner(), PolicyKeys::mirror));
    }
  }

  private static Storage mirror(Object owner) {
    if (owner instanceof Storage cells) {
      return cells.kind() == Storage.Kind.STATE
          ? cells
          : new Storage(cells.name(), Storage.Kind.STATE, cells.size());
    }
    return new Storage(owner instanceof Local local ? local.name() : "", Storage.Kind.STATE, 1);
  }

  /**
   * An entry that plays the same trials.
   *
   * @param slates by the identity of their choices
   */
  static Routine show(
      Routine entry, Set<Routine> choosing, IdentityHashMap<Stmt.Choose, Slate> slates) {
    PolicyKeys keys = new PolicyKeys(slates);
    return RoutineCopier.copy(
        entry, routine -> choosing.contains(routine) ? keys.body(routine) : routine.body());
  }

  /** How many cells a choice's list of options has. */
  static int listSize(Stmt.Choose choice) {
    return choice.options().storage().size();
  }

  private List<Stmt> body(Routine routine) {
    List<Stmt> body = new ArrayList<>();
    routine.parameters().forEach(parameter -> remember(parameter, parameter, body));
    body.addAll(statements(routine.body()));
    return body;
  }

  private List<Stmt> statements(List<Stmt> body) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      if (statement instanceof Stmt.Choose choice) {
        choose(choice, out);
      } else if (statement instanceof Stmt.For loop) {
        remember(loop, loop.to(), out);
        out.add(Rewrite.bodies(Rewrite.parts(loop, moved), turn -> turn(loop, turn)));
      } else {
        Walk.places(statement).forEach(place -> remember(place, place.offset(), out));
        remember(statement, Expr.ONE, out);
        out.add(Rewrite.bodies(Rewrite.parts(statement, moved), this::statements));
        remember(statement, Expr.ZERO, out);
        Local target = Walk.target(statement);
        if (target != null) {
          remember(target, target, out);
        }
      }
    }
    return out;
  }

  private List<Stmt> turn(Stmt.For loop, List<Stmt> body) {
    List<Stmt> out = new ArrayList<>();
    remember(loop.counter(), loop.counter(), out);
    out.addAll(statements(body));
    return out;
  }

  private void remember(Object owner, Expr value, List<Stmt> out) {
    Storage mirror = mirrors.get(owner);
    if (mirror != null) {
      out.add(new Stmt.Store(Place.startOf(mirror), moved.expr(value)));
    }
  }

  private void choose(Stmt.Choose written, List<Stmt> out) {
    Slate slate = Objects.requireNonNull(slates.get(written));
    Stmt.Choose choice = (Stmt.Choose) Rewrite.parts(written, moved);
    int at = LIST + listSize(written);
    Storage cells = new Storage("", Storage.Kind.STATE, at + slate.shown().size());
    Place list = new Place(cells, number(LIST));
    out.add(new Stmt.Store(Place.startOf(cells), number(slate.number())));
    out.add(new Stmt.Copy(list, choice.options(), number(listSize(written))));
    for (CellOrigin cell : slate.shown()) {
      Place source =
          new Place(Objects.requireNonNull(mirrors.get(cell.owner())), number(cell.offset()));
      out.add(new Stmt.Store(new Place(cells, number(at++)), new Expr.Load(source)));
    }
    out.add(new Stmt.Choose(choice.decision(), choice.seat(), list, choice.items(), choice.span()));
    out.add(new Stmt.Copy(choice.options(), list, number(listSize(written))));
  }
}
