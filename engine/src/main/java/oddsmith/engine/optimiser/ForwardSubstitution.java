package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oddsmith.engine.ir.CodeSize;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.ExprMapper;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;

/**
 * Puts a value that is used once back into the statement that uses it, and makes an {@code and} or
 * an {@code or} again of a branch that inlining has emptied. A condition then compiles to plain
 * jumps, and HotSpot's first tiers, which optimise little, have less to do.
 */
final class ForwardSubstitution extends ExprMapper {
  /** In estimated bytes. A statement can't be cut into parts, so it must stay short. */
  private static final int LONGEST = 300;

  private final Map<Local, Integer> uses = new HashMap<>();
  private final Map<Local, Integer> timesSet;
  private final Span span;

  /** What has been written of the statements around the one in hand. */
  private List<Stmt> out = new ArrayList<>();

  private int room;

  private ForwardSubstitution(Routine routine) {
    span = routine.span();
    timesSet = Walk.timesSet(routine.body());
    Walk.expressions(routine.body(), this::count);
    if (routine.result() != null) {
      count(routine.result());
    }
  }

  static List<Stmt> apply(Routine routine) {
    return new ForwardSubstitution(routine).statements(routine.body());
  }

  private void count(Expr part) {
    if (part instanceof Local local) {
      uses.merge(local, 1, Integer::sum);
    }
  }

  @Override
  public List<Stmt> statements(List<Stmt> body) {
    List<Stmt> outer = out;
    List<Stmt> inner = new ArrayList<>();
    out = inner;
    for (Stmt original : body) {
      // Other statements have their operands evaluated twice, or go by a variable's range.
      boolean takesAny =
          original instanceof Stmt.Assign
              || original instanceof Stmt.Store
              || original instanceof Stmt.If
              || original instanceof Stmt.ReportValue
              || original instanceof Stmt.Call;
      room = takesAny ? LONGEST - CodeSize.ofItself(original) : 0;
      Stmt statement = statement(original);
      inner.add(statement instanceof Stmt.If choice ? asLogic(choice) : statement);
    }
    out = outer;
    return inner;
  }

  /** The value can pass only other working values on its way, since they change nothing. */
  @Override
  public Expr visitLocal(Local e) {
    if (room <= 0 || !isCertain() || uses.getOrDefault(e, 0) != 1) {
      return e;
    }
    for (int i = out.size() - 1;
        i >= 0 && out.get(i) instanceof Stmt.Assign earlier && isSetOnce(earlier.target());
        i--) {
      if (earlier.target().equals(e) && CodeSize.of(earlier.value()) <= room) {
        room -= CodeSize.of(earlier.value());
        out.remove(i);
        return earlier.value();
      }
    }
    return e;
  }

  private boolean isSetOnce(Local local) {
    return timesSet.getOrDefault(local, 0) == 1;
  }

  private Stmt asLogic(Stmt.If choice) {
    if (choice.then().size() == 1
        && choice.otherwise().size() == 1
        && choice.then().get(0) instanceof Stmt.Assign yes
        && choice.otherwise().get(0) instanceof Stmt.Assign no
        && yes.target().equals(no.target())
        && yes.target().range().equals(new Range(0, 1))
        && CodeSize.isWithin(choice, LONGEST)) {
      boolean isOr = FoldingBuilder.is(yes.value(), 1);
      if (isOr || FoldingBuilder.is(no.value(), 0)) {
        timesSet.merge(yes.target(), -1, Integer::sum);
        Expr rest = isOr ? no.value() : yes.value();
        Expr logic = FoldingBuilder.binary(isOr ? Op.OR : Op.AND, choice.condition(), rest, span);
        return new Stmt.Assign(yes.target(), logic);
      }
    }
    return choice;
  }
}
