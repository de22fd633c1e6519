package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;

/**
 * Finds the locals of a routine that may change while they are in use: those that several
 * statements set, and those that are read after the counted loop that sets them, since unrolling it
 * would make several.
 */
final class Mutability {
  private final Set<Local> set = new HashSet<>();
  private final Set<Local> setInEarlierLoops = new HashSet<>();
  private final Set<Local> variables = new HashSet<>();

  private Mutability() {}

  static Set<Local> variablesOf(Routine routine) {
    Mutability found = new Mutability();
    found.survey(routine.body(), new ArrayList<>());
    if (routine.result() != null) {
      found.read(routine.result());
    }
    return found.variables;
  }

  private void survey(List<Stmt> body, List<Local> setInLoop) {
    for (Stmt statement : body) {
      if (!setInEarlierLoops.isEmpty()) {
        Walk.operands(statement).forEach(operand -> Walk.parts(operand, this::read));
      }
      List<Local> inner = statement instanceof Stmt.For ? new ArrayList<>() : setInLoop;
      Local target = Walk.target(statement);
      if (target != null) {
        inner.add(target);
        if (!set.add(target)) {
          variables.add(target);
        }
      }
      Walk.bodies(statement).forEach(nested -> survey(nested, inner));
      if (statement instanceof Stmt.For) {
        setInEarlierLoops.addAll(inner);
      }
    }
  }

  private void read(Expr part) {
    if (part instanceof Local local && setInEarlierLoops.contains(local)) {
      variables.add(local);
    }
  }
}
