package oddsmith.engine.optimiser;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Storage;

/** The arguments of a call that are known before any trial, by parameter. */
record ConstantArguments(Map<Local, Expr> values, Map<Storage, Place> places) {
  static final ConstantArguments NOTHING = new ConstantArguments(Map.of(), Map.of());

  boolean isEmpty() {
    return values.isEmpty() && places.isEmpty();
  }

  /** Whether the routine has parameters, and these are all of them. */
  boolean areAllOf(Routine callee) {
    return !isEmpty()
        && values.size() == callee.parameters().size()
        && places.size() == callee.storageParameters().size();
  }

  static ConstantArguments among(Routine callee, List<Expr> values, List<Place> places) {
    ConstantArguments given = new ConstantArguments(new HashMap<>(), new HashMap<>());
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Expr.Const) {
        given.values.put(callee.parameters().get(i), values.get(i));
      }
    }
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      if (place.storage().kind() == Storage.Kind.CONSTANT && place.offset() instanceof Expr.Const) {
        given.places.put(callee.storageParameters().get(i), place);
      }
    }
    return given;
  }
}
