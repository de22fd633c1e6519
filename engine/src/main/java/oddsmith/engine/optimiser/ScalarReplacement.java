package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;

/**
 * Scalar replacement of aggregates: a small record or array whose offsets are all constants becomes
 * one variable for each cell (Muchnick, "Advanced Compiler Design and Implementation", 1997).
 */
final class ScalarReplacement extends ExprMapper {

  private final Map<Storage, Local[]> promoted = new LinkedHashMap<>();

  private ScalarReplacement() {}

  /**
   * The statements with such cells as variables.
   *
   * @param wholeTrial whether they are all that a trial does, so that state can be replaced too
   */
  static List<Stmt> promote(List<Stmt> body, boolean wholeTrial) {
    Set<Storage> candidates = new LinkedHashSet<>();
    Walk.storages(
        body,
        storage -> {
          if (storage.size() <= CellSimplifier.FEW
              && (storage.kind() == Storage.Kind.LOCAL
                  || (wholeTrial && storage.kind() == Storage.Kind.STATE))) {
            candidates.add(storage);
          }
        });
    if (candidates.isEmpty()) {
      return body;
    }
    Walk.statements(
        body,
        statement -> {
          for (Place place : Walk.places(statement)) {
            if (!(place.offset() instanceof Expr.Const && statement instanceof Stmt.Store)) {
              candidates.remove(place.storage());
            }
          }
        });
    Walk.expressions(
        body,
        part -> {
          if (part instanceof Expr.Load load && !(load.place().offset() instanceof Expr.Const)) {
            candidates.remove(load.place().storage());
          }
        });
    if (candidates.isEmpty()) {
      return body;
    }
    ScalarReplacement pass = new ScalarReplacement();
    List<Stmt> all = new ArrayList<>();
    for (Storage storage : candidates) {
      Local[] cells = new Local[storage.size()];
      Arrays.setAll(cells, cell -> new Local(storage.name(), Range.ALL));
      Arrays.stream(cells).forEach(cell -> all.add(new Stmt.Assign(cell, Expr.ZERO)));
      pass.promoted.put(storage, cells);
    }
    all.addAll(pass.statements(body));
    return all;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = super.statement(original);
    return statement instanceof Stmt.Store store && read(store.target()) instanceof Local variable
        ? new Stmt.Assign(variable, store.value())
        : statement;
  }

  /** An offset can be out of range only in code that is never reached, where any cell will do. */
  private Expr read(Place place) {
    Local[] cells = promoted.get(place.storage());
    return cells == null
        ? FoldingBuilder.load(place)
        : cells[Math.floorMod(((Expr.Const) place.offset()).value(), cells.length)];
  }

  @Override
  public Expr visitLoad(Expr.Load e) {
    Expr cell = read(place(e.place()));
    return cell instanceof Expr.Load kept ? new Expr.Load(kept.place(), e.range()) : cell;
  }
}
