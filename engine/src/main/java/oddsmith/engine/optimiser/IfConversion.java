package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.ControlVisitor;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.FoldingBuilder;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Op;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.SmallIntegers;
import oddsmith.engine.ir.Speculation;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Range;

/**
 * If-conversion: turns short branches into arithmetic (Allen, Kennedy, Porterfield and Warren,
 * "Conversion of Control Dependence to Data Dependence", 1983). Dice make branches unpredictable,
 * and a misprediction costs dozens of instructions, so it pays to evaluate both arms and keep one.
 *
 * <p>Each statement runs under a guard, which is 1 on the path really taken and 0 on the others.
 * Under a guard of 0 it is idle: it changes nothing that is read later, takes no dice and can't
 * fail.
 */
public final class IfConversion {
  private final RefillAnalysis hands;
  private final BranchCosts costs;
  private final Span span;
  private final Map<Local, Integer> timesSet;
  private final Set<Local> keptWhenIdle = new LinkedHashSet<>();
  private final Map<Label, Expr> atBreaks = new HashMap<>();
  private List<Stmt> out = new ArrayList<>();

  private IfConversion(Routine routine, RefillAnalysis hands) {
    this.hands = hands;
    this.costs = new BranchCosts(routine.body());
    this.span = routine.span();
    this.timesSet = Walk.timesSet(routine.body());
  }

  public static List<Stmt> apply(Routine routine, RefillAnalysis hands) {
    IfConversion conversion = new IfConversion(routine, hands);

    List<Stmt> body = conversion.search(routine.body());
    List<Stmt> all = new ArrayList<>();
    conversion.keptWhenIdle.forEach(local -> all.add(new Stmt.Assign(local, Expr.ZERO)));
    all.addAll(body);
    return all;
  }

  private List<Stmt> search(List<Stmt> body) {
    List<Stmt> changed = new ArrayList<>();
    for (Stmt statement : body) {
      if (costs.favourConverting(statement) && canConvert(statement)) {
        out = changed;
        convert(List.of(statement), Expr.ONE);
      } else {
        changed.add(Rewrite.bodies(statement, this::search));
      }
    }
    return changed;
  }

  private boolean canConvert(Stmt statement) {
    List<Stmt> whole = List.of(statement);
    return !Walk.any(whole, each -> !canGuard(each)) && ControlFlow.exits(whole).isEmpty();
  }

  /** Under a guard of 0, a range check is given its own lower bound, which must pass. */
  private static boolean mayRejectItsLowerBound(Expr expr) {
    return expr instanceof Expr.RangeCheck check
        && !(check.low() instanceof Expr.Const low
            && check.high() instanceof Expr.Const high
            && low.value() <= high.value());
  }

  /** A list of the statements that are safe to convert. Any other kind keeps its branch. */
  private boolean canGuard(Stmt statement) {

    if (statement instanceof Stmt.Roll roll) {
      return roll.term().isOneDie()
          && roll.term().sides() instanceof Expr.Const
          && !hands.isCounted(roll.hand())
          && isAssignedOnce(roll.target());
    }
    return Walk.operands(statement).stream()
            .noneMatch(operand -> Walk.anyPart(operand, IfConversion::mayRejectItsLowerBound))
        && (statement instanceof Stmt.Assign
            || statement instanceof Stmt.Store
            || statement instanceof Stmt.If
            || statement instanceof Stmt.Switch
            || statement instanceof Stmt.Block
            || statement instanceof Stmt.Break
            || statement instanceof Stmt.Fail
            || statement instanceof Stmt.NewHand
            || (statement instanceof Stmt.ReportValue report && report.key() == null));
  }

  private boolean isAssignedOnce(Local local) {
    return timesSet.getOrDefault(local, 0) == 1;
  }

  /** Gives the guard of whatever follows, which is 0 after a break. */
  private Expr convert(List<Stmt> body, Expr guard) {
    Expr current = guard;
    for (Stmt statement : body) {
      current = statement.accept(new Converter(current));
    }
    return current;
  }

  /** Converts one statement under a guard, and gives the guard of the next. */
  private final class Converter implements ControlVisitor<Expr> {
    private final Expr guard;

    Converter(Expr guard) {
      this.guard = guard;
    }

    @Override
    public Expr visitIf(Stmt.If s) {
      Expr taken = both(guard, guarded(s.condition(), guard));
      Expr other = hold(op(Op.SAFE_SUBTRACT, guard, taken));
      return rejoin(guard, List.of(taken, other), List.of(s.then(), s.otherwise()));
    }

    @Override
    public Expr visitSwitch(Stmt.Switch s) {
      return convertSwitch(s, guard);
    }

    @Override
    public Expr visitBlock(Stmt.Block s) {
      Expr atEnd = convert(s.body(), guard);
      return hold(op(Op.SAFE_ADD, atEnd, atBreaks.getOrDefault(s.label(), Expr.ZERO)));
    }

    @Override
    public Expr visitBreak(Stmt.Break s) {
      atBreaks.merge(s.label(), guard, (first, second) -> op(Op.SAFE_ADD, first, second));
      return Expr.ZERO;
    }

    @Override
    public Expr visitAssign(Stmt.Assign s) {
      Local target = s.target();
      boolean idleValueIsUnread = isAssignedOnce(target) || FoldingBuilder.is(guard, 1);
      if (!idleValueIsUnread) {
        keptWhenIdle.add(target);
      }
      Expr value =
          idleValueIsUnread ? guarded(s.value(), guard) : updated(target, target, s.value(), guard);
      out.add(new Stmt.Assign(target, value));
      return guard;
    }

    @Override
    public Expr visitStore(Stmt.Store s) {
      Place cell = guarded(s.target(), guard);
      Expr value = updated(new Expr.Load(s.target()), new Expr.Load(cell), s.value(), guard);
      out.add(new Stmt.Store(cell, value));
      return guard;
    }

    @Override
    public Expr visitNewHand(Stmt.NewHand s) {
      out.add(s);
      return guard;
    }

    @Override
    public Expr visitRoll(Stmt.Roll s) {
      return predicated(s);
    }

    @Override
    public Expr visitReportValue(Stmt.ReportValue s) {
      return predicated(
          new Stmt.ReportValue(s.report(), null, guarded(s.value(), guard), s.span()));
    }

    @Override
    public Expr visitFail(Stmt.Fail s) {
      out.add(new Stmt.If(copyOfGuard(), List.of(s), List.of()));
      return guard;
    }

    @Override
    public Expr visitSimple(Stmt s) {
      throw new IllegalStateException("can't be predicated: " + s);
    }

    @Override
    public Expr visitGuarded(Stmt.Guarded s) {
      return visitSimple(s);
    }

    @Override
    public Expr visitLoop(Stmt.Loop s) {
      return visitSimple(s);
    }

    @Override
    public Expr visitFor(Stmt.For s) {
      return visitSimple(s);
    }

    @Override
    public Expr visitLuck(Stmt.Luck s) {
      return visitSimple(s);
    }

    @Override
    public Expr visitTraced(Stmt.Traced s) {
      return visitSimple(s);
    }

    private Expr predicated(Stmt action) {
      Stmt converted =
          FoldingBuilder.is(guard, 1) ? action : new Stmt.Guarded(copyOfGuard(), List.of(action));
      out.add(converted);
      return guard;
    }

    private Local copyOfGuard() {
      Local copy = new Local("", Range.ALL);
      out.add(new Stmt.Assign(copy, guard));
      return copy;
    }
  }

  private Expr convertSwitch(Stmt.Switch choice, Expr guard) {
    Expr value = hold(guarded(choice.value(), guard));
    List<Expr> guards = new ArrayList<>();
    Expr rest = guard;
    for (Stmt.Case each : choice.cases()) {
      Expr holds = Expr.ZERO;
      for (Range range : each.ranges()) {
        Expr low = FoldingBuilder.number(range.low());
        Expr within =
            range.size() == 1
                ? op(Op.EQUAL, value, low)
                : FoldingBuilder.within(value, low, FoldingBuilder.number(range.high()), span);
        holds = op(Op.SAFE_ADD, holds, within);
      }
      guards.add(both(guard, holds));
      rest = op(Op.SAFE_SUBTRACT, rest, guards.get(guards.size() - 1));
    }
    guards.add(hold(rest));
    return rejoin(guard, guards, Walk.bodies(choice));
  }

  private Expr rejoin(Expr guard, List<Expr> guards, List<List<Stmt>> arms) {
    Expr after = Expr.ZERO;
    boolean noneBreaks = true;
    for (int i = 0; i < arms.size(); i++) {
      Expr atEnd = convert(arms.get(i), guards.get(i));
      noneBreaks &= atEnd.equals(guards.get(i));
      after = op(Op.SAFE_ADD, after, atEnd);
    }
    return noneBreaks ? guard : hold(after);
  }

  /** The new value of a variable or cell. Adding to it is common, and cheaper than replacing it. */
  private Expr updated(Expr asWritten, Expr old, Expr value, Expr guard) {
    if (value instanceof Expr.RangeCheck check && SmallIntegers.isGuard(check)) {
      return SmallIntegers.guard(updated(asWritten, old, check.value(), guard));
    }
    if (value instanceof Expr.Binary change
        && isSame(change.left(), asWritten)
        && isAddition(change.op())) {
      return op(change.op(), old, select(guard, guarded(change.right(), guard), Expr.ZERO));
    }
    return select(guard, guarded(value, guard), old);
  }

  private static boolean isSame(Expr first, Expr second) {
    return (first instanceof Expr.Load a && second instanceof Expr.Load b)
        ? a.place().equals(b.place())
        : first.equals(second);
  }

  private static boolean isAddition(Op op) {
    return op == Op.ADD || op == Op.SAFE_ADD || op == Op.SUBTRACT || op == Op.SAFE_SUBTRACT;
  }

  /** The expression with no branch in it, made safe to work out under a guard of 0. */
  private Expr guarded(Expr expr, Expr guard) {
    return expr.accept(new Speculator(guard));
  }

  private final class Speculator implements Expr.Visitor<Expr> {
    private final Expr guard;

    Speculator(Expr guard) {
      this.guard = guard;
    }

    @Override
    public Expr visitConst(Expr.Const e) {
      return e;
    }

    @Override
    public Expr visitLocal(Local e) {
      return e;
    }

    @Override
    public Expr visitLoad(Expr.Load e) {
      return new Expr.Load(guarded(e.place(), guard));
    }

    @Override
    public Expr visitBinary(Expr.Binary e) {
      return guardedBinary(e, guard);
    }

    @Override
    public Expr visitSelect(Expr.Select e) {
      Expr taken = both(guard, guarded(e.condition(), guard));
      Expr whenTrue = hold(guarded(e.whenTrue(), taken));
      return select(
          taken, whenTrue, hold(guarded(e.whenFalse(), op(Op.SAFE_SUBTRACT, guard, taken))));
    }

    @Override
    public Expr visitRangeCheck(Expr.RangeCheck e) {
      Expr value = select(guard, guarded(e.value(), guard), e.low());
      return new Expr.RangeCheck(value, e.low(), e.high(), e.fault());
    }
  }

  private Expr guardedBinary(Expr.Binary binary, Expr guard) {
    Op op = binary.op();
    Expr left = guarded(binary.left(), guard);
    if (op.shortCircuits()) {
      Expr decided = hold(left);
      Expr needed = both(guard, op == Op.AND ? decided : op(Op.SAFE_SUBTRACT, Expr.ONE, decided));
      // An idle right side may be any number at all, so it counts only where it was needed.
      Expr right = both(needed, guarded(binary.right(), needed));
      return op == Op.AND ? right : op(Op.SAFE_ADD, decided, right);
    }
    Expr right = guarded(binary.right(), guard);
    if (Speculation.canFail(
        new Expr.Binary(
            op, Expr.ZERO, binary.right() instanceof Expr.Const ? right : Expr.ZERO, span))) {
      right = select(guard, right, isAddition(op) || op == Op.MULTIPLY ? Expr.ZERO : Expr.ONE);
    }
    return new Expr.Binary(op, left, right, span);
  }

  private Place guarded(Place place, Expr guard) {
    return place.offset() instanceof Expr.Const
        ? place
        : new Place(
            place.storage(), hold(select(guard, guarded(place.offset(), guard), Expr.ZERO)));
  }

  private Expr both(Expr guard, Expr truth) {
    return hold(
        FoldingBuilder.is(guard, 1) ? truth : new Expr.Binary(Op.AND, guard, hold(truth), span));
  }

  /** Selects by multiplying. The difference may overflow, but wraps back when it is added. */
  private Expr select(Expr guard, Expr whenTaken, Expr whenIdle) {
    return FoldingBuilder.is(guard, 1)
        ? whenTaken
        : op(
            Op.SAFE_ADD,
            op(Op.SAFE_MULTIPLY, op(Op.SAFE_SUBTRACT, whenTaken, whenIdle), guard),
            whenIdle);
  }

  private Expr hold(Expr expr) {
    if (expr instanceof Expr.Const
        || (expr instanceof Local local && timesSet.getOrDefault(local, 0) <= 1)) {
      return expr;
    }
    Local held = new Local("", Range.ALL);
    out.add(new Stmt.Assign(held, expr));
    return held;
  }

  private Expr op(Op op, Expr left, Expr right) {
    return FoldingBuilder.binary(op, left, right, span);
  }
}
