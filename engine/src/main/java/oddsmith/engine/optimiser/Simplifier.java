package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.ir.ControlVisitor;
import oddsmith.engine.ir.DiceTerm;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Hand;
import oddsmith.engine.ir.Label;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Rewrite;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Speculation;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.types.Range;

/**
 * An online partial evaluator (Jones, Gomard and Sestoft, "Partial Evaluation and Automatic Program
 * Generation", 1993). It copies a routine in one pass, following the range of each variable. On the
 * way it propagates constants and copies, drops unreachable branches, and turns dice into tables.
 * Loops, calls and writes to cells have a class each.
 */
final class Simplifier implements ControlVisitor<Void> {
  /** The statements that it may go through, beyond the routine's own, to inline and unroll. */
  private static final int MOST_EXTRA_STEPS = 50_000;

  private final Optimiser optimiser;
  private final Routine routine;
  private final boolean lastRound;
  private final Residual code;
  private final LoopSimplifier loops;
  private final CallSimplifier calls;
  private final CellSimplifier cells;
  private int stepsLeft;

  Simplifier(Optimiser optimiser, Routine routine, boolean lastRound) {
    this.optimiser = optimiser;
    this.routine = routine;
    this.lastRound = lastRound;
    int size = Optimiser.sizeWithoutTraces(routine.body());
    stepsLeft = size + MOST_EXTRA_STEPS;
    // Cells that may yet become variables are not guarded, so the guess waits for the last round.
    code =
        new Residual(
            routine,
            optimiser.namesFor(routine),
            GrowthLimits.roomIn(size),
            lastRound && optimiser.level == OptimisationLevel.SPECULATIVE);
    loops = new LoopSimplifier(optimiser, this, code);
    calls = new CallSimplifier(optimiser, this, code);
    cells = new CellSimplifier(code, routine.span());
  }

  /** Gives the version a simplified copy of the routine, whose result has the range found. */
  void simplifyInto(Routine version, ConstantArguments constants) {
    routine.parameters().forEach(parameter -> code.names.bind(parameter, parameter));
    constants.values().forEach(code.names::bind);
    constants.places().forEach(code.names::bind);
    statements(routine.body());
    Local result = routine.result();
    if (result != null && code.isReachable()) {
      Expr value = code.expr(result);
      result = new Local("", RangeAnalysis.meet(code.known().of(value), result.range()));
      code.add(new Stmt.Assign(result, value));
    }
    version.define(DeadCodeElimination.remove(code.statements(), result), result);
  }

  boolean isLastRound() {
    return lastRound;
  }

  /**
   * Whether inlining and unrolling must stop. Room alone doesn't bound them: nested loops or calls
   * that fold to nothing take no room, and exponential time.
   */
  boolean isOutOfSteps() {
    return stepsLeft < 0;
  }

  void statements(List<Stmt> body) {
    stepsLeft -= body.size();
    for (int i = 0; i < body.size() && code.isReachable(); i++) {
      body.get(i).accept(this);
    }
  }

  List<Stmt> nested(List<Stmt> body, RangeEnvironment atStart) {
    return code.apart(atStart, () -> statements(body));
  }

  @Override
  public Void visitAssign(Stmt.Assign s) {
    code.assign(s.target(), code.expr(s.value()));
    return null;
  }

  @Override
  public Void visitStore(Stmt.Store s) {
    cells.store(s);
    return null;
  }

  @Override
  public Void visitCopy(Stmt.Copy s) {
    if (optimiser.copyElision.isNeedless(s)) {
      code.names.bind(s.target().storage(), code.pinned(s.source()));
    } else {
      cells.copy(s);
    }
    return null;
  }

  @Override
  public Void visitClear(Stmt.Clear s) {
    cells.clear(s);
    return null;
  }

  @Override
  public Void visitCall(Stmt.Call s) {
    calls.call(s);
    return null;
  }

  @Override
  public Void visitLoop(Stmt.Loop s) {
    loops.loop(s);
    return null;
  }

  @Override
  public Void visitFor(Stmt.For s) {
    loops.countedLoop(s);
    return null;
  }

  @Override
  public Void visitBlock(Stmt.Block s) {
    Label label = code.names.open(s.label());
    code.addBlock(label, nested(s.body(), code.known()));
    return null;
  }

  @Override
  public Void visitBreak(Stmt.Break s) {
    code.leave(code.names.label(s.label()));
    return null;
  }

  @Override
  public Void visitLuck(Stmt.Luck s) {
    List<Expr> keys = s.keys().stream().map(code::expr).toList();
    List<Stmt> body = nested(s.body(), code.known());
    code.statements().add(new Stmt.Luck(s.name(), keys, body, s.span()));
    return null;
  }

  @Override
  public Void visitFail(Stmt.Fail s) {
    code.add(new Stmt.Fail(s.fault(), List.of()));
    code.ranges = null;
    return null;
  }

  @Override
  public Void visitTraced(Stmt.Traced s) {
    return null;
  }

  @Override
  public Void visitGuarded(Stmt.Guarded s) {
    throw new IllegalStateException("if-conversion comes after simplifying");
  }

  @Override
  public Void visitIf(Stmt.If choice) {
    Expr condition = code.expr(choice.condition());
    if (condition instanceof Expr.Const constant) {
      statements(constant.value() != 0 ? choice.then() : choice.otherwise());
      return null;
    }
    RangeEnvironment before = code.known();
    before.evaluated(condition);
    List<Stmt> then = nested(choice.then(), before.given(condition, true));
    RangeEnvironment afterThen = code.ranges;
    List<Stmt> otherwise = nested(choice.otherwise(), before.given(condition, false));
    code.ranges = RangeEnvironment.either(afterThen, code.ranges);
    if (!then.isEmpty() || !otherwise.isEmpty() || Speculation.canFail(condition)) {
      code.statements().add(new Stmt.If(condition, then, otherwise));
    }
    return null;
  }

  @Override
  public Void visitSwitch(Stmt.Switch choice) {
    Expr value = code.pinned(code.expr(choice.value()));
    RangeEnvironment before = code.known();
    Range possible = before.of(value);
    List<Stmt.Case> live = new ArrayList<>();
    long covered = 0;
    for (Stmt.Case each : choice.cases()) {
      List<Range> ranges = new ArrayList<>();
      for (Range range : each.ranges()) {
        if (range.low() <= possible.high() && possible.low() <= range.high()) {
          ranges.add(RangeAnalysis.meet(range, possible));
          covered += ranges.get(ranges.size() - 1).size();
        }
      }
      if (!ranges.isEmpty()) {
        live.add(new Stmt.Case(ranges, each.body()));
      }
    }
    // Where the cases cover every value, the last needs no test of its own.
    List<Stmt> defaultCase =
        covered == possible.size() ? live.remove(live.size() - 1).body() : choice.otherwise();
    if (live.isEmpty()) {
      statements(defaultCase);
      return null;
    }
    List<Stmt.Case> cases = new ArrayList<>();
    RangeEnvironment after = null;
    for (Stmt.Case each : live) {
      RangeEnvironment inCase = before.copy();
      Range hull = each.ranges().stream().reduce(RangeAnalysis::hull).orElseThrow();
      inCase.narrow(value, hull.low(), hull.high());
      cases.add(new Stmt.Case(each.ranges(), nested(each.body(), inCase)));
      after = RangeEnvironment.either(after, code.ranges);
    }
    code.statements().add(new Stmt.Switch(value, cases, nested(defaultCase, before.copy())));
    code.ranges = RangeEnvironment.either(after, code.ranges);
    return null;
  }

  @Override
  public Void visitRoll(Stmt.Roll s) {
    DiceTerm term = s.term().rewritten(code.exprs());
    Hand hand = code.names.hand(s.hand());
    List<Range> operands = term.operands().stream().map(code.known()::of).toList();
    Stmt.Roll roll = new Stmt.Roll(s.target(), term, hand, s.quiet(), s.span());
    Expr result = optimiser.diceTabulator.lookUp(roll, operands, code.statements());
    if (result != null) {
      code.assign(s.target(), result);
      return null;
    }
    if (!(term.count() instanceof Expr.Const)) {
      // From the count's declared range, the code generator picks a faster way with a small pool.
      Local count = code.immutableLocal(operands.get(0));
      code.add(new Stmt.Assign(count, term.count()));
      term = term.withCount(count);
    }
    term.operands().forEach(code.known()::evaluated);
    Local target = code.define(s.target(), new RangeAnalysis(code.known()).of(term));
    code.statements().add(new Stmt.Roll(target, term, hand, s.quiet(), s.span()));
    return null;
  }

  @Override
  public Void visitSimple(Stmt s) {
    Local target = Walk.target(s);
    if (target != null && code.names.isAssignedOnce(target)) {
      code.define(target, Range.ALL);
    }
    code.add(Rewrite.parts(s, code.exprs()));
    if (target != null) {
      code.known().forget(code.names.written(target));
    }
    return null;
  }
}
